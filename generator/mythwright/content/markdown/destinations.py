"""Link addresses that CommonMark does not know: Jekyll's and Hugo's, and a file name with spaces in it."""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import helpers

_FORMS = re.compile(
    r"""\{\{[<%] *(?:rel)?ref +["']?([^"'\n{}]{1,300}?)["']? *[>%]\}\}"""
    r"""|\{% *(?:link|post_url) +([^\n{}]{1,300}?) *%\}"""
    r"""|\{\{ *["']([^"'\n]{1,300})["'] *\| *(?:relative_url|absolute_url|prepend: *site\.\w+) *\}\}"""
    r"""|((?:[^\s<>(){}"]{1,100}+ ){1,20}[^\s<>(){}"]{1,100}\.(?i:md|png|jpe?g|gif|webp|svg|pdf)(?=[)#]))"""
)
_SITE_ROOT = re.compile(r"(?:\{\{ *site\.(?:base)?url *\}\})+")
_FRAGMENT = re.compile(r"#[^\s()]{1,200}")


def _destination(source: str, position: int, end: int) -> Any:
    """Nothing is run: the path is only taken out of what surrounds it."""
    if root := _SITE_ROOT.match(source, position, end):
        position = root.end()
    found = _FORMS.match(source, position, end)
    if not found:
        return helpers.parseLinkDestination(source, position, end)
    fragment = _FRAGMENT.match(source, found.end(), end)
    address = "".join(found.groups("")) + (fragment[0] if fragment else "")
    return SimpleNamespace(ok=True, pos=(fragment or found).end(), str=address)


HELPERS: Any = SimpleNamespace(
    parseLinkDestination=_destination, parseLinkLabel=helpers.parseLinkLabel, parseLinkTitle=helpers.parseLinkTitle
)
