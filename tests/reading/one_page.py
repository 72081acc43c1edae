"""Shorthand for tests that look at one page."""

import re

from built_site import dead_links, words_of

OTHER = (
    "# Other\n\nOpening.\n\n## Part\nIn the part.[^1] ^line\n\n## Next\n| a |\n|-|\n| cell |\n\n^table\n\n[^1]: Foot.\n"
)


def built(vault, text, *options):
    """The bytes of a page with this text, in a site that has no dead link and no marker left in it."""
    site = vault.write({"Page.md": text, "Other.md": OTHER}).site(*options)
    assert dead_links(site) == []
    assert not re.search(b"[\x00-\x08]", site["notes/page.html"])
    return site["notes/page.html"]


def html_of(vault, text):
    return re.search(r"</h1>(.*)</main>", built(vault, text).decode(), re.DOTALL)[1]


def text_of(vault, text):
    return words_of(built(vault, text))


def only_problem(project):
    (problem,) = project.problems()
    return problem
