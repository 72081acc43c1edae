"""A note whose name is only a file's, such as `oric_valdes`, is titled by its opening heading."""

import re
from html import unescape

from mythwright.text import fold, slug, unaccented

# The likeliest home page comes first.
HOME_NAMES = ("index", "home", "home page", "homepage", "main page", "start here", "welcome", "readme")

# A heading with a link, a tag or other markup stays in the text, where those work.
_WORDS = r"([^\n#<\[\]`$\\{}=~^|\x00-\x08]{1,120}?)"
_OPENING = re.compile(rf"(?:[ \t\r]*\n)* ?(?:#[ \t]+{_WORDS}[ \t\r]*(?:\n|\Z)|{_WORDS}[ \t\r]*\n=+[ \t\r]*(?:\n|\Z))")
_TOP_HEADING = re.compile(r"\n# ")
_LEADING = re.compile(r"\A[\W\d_]+|\Az+_")  # a sort prefix or an emoji
_WORD = re.compile(r"[^\W\d_]{3,}")
_RUN_TOGETHER = re.compile(r"-|[a-z][A-Z\d]")


def title_heading(stem: str, public_text: str) -> str:
    """The opening heading as it is typed, if it makes a better title than the file's name does."""
    opening = _OPENING.match(public_text)
    heading = (opening[1] or opening[2]).strip() if opening else ""
    title = as_a_title(heading)
    if not opening or not title or title == stem or "*" in title or "::" in title:
        return ""
    name = _LEADING.sub("", stem)
    if fold(name) in HOME_NAMES or (name != stem and fold(name) == fold(title)):
        return heading
    if " " in name:
        return ""
    is_file_like = "_" in name or name.islower() or not name
    # Among others of its level it may only head the first section, as `# Description` does.
    if is_file_like and not _TOP_HEADING.search(public_text, opening.end() - 1):
        return heading
    is_about_it = any(word in unaccented(name) for word in _WORD.findall(unaccented(title)) if word != "the")
    return heading if is_about_it and (is_file_like or _RUN_TOGETHER.search(name)) else ""


def title_over_sections(stem: str, text: str) -> str:
    """An opening heading that is about the whole page, though others of its level follow: `# Duke (secret)`."""
    opening = _OPENING.match(text)
    if not opening or not _TOP_HEADING.search(text, opening.end() - 1):
        return ""
    title = as_a_title(opening[1] or opening[2])
    return title if f"-{slug(stem)}-" in f"-{slug(title)}-" or title_heading(stem, text) else ""


def as_a_title(heading: str) -> str:
    return " ".join(unescape(heading).strip("*_ ").split())
