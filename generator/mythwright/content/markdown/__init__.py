"""From Markdown to HTML with slots where the links go."""

from html import escape

from mythwright.content.markdown.reading import Reading
from mythwright.content.model import SLOT, SLOTS, Prose, Writing


def read_value(text: str, line: int, secret: bool) -> Prose:
    """Plain text in which only `[[links]]` mean anything. Those in a key that the format does not know go unchecked."""
    if "[[" not in text:
        return Prose(escape(text))
    reading = Reading("", lambda offset: (line, offset + 1))
    html = escape(reading.with_wikilinks(text))
    return Prose(html, tuple(link._replace(hidden="comment") if secret else link for link in reading.links))


def joined(first: Writing, second: Writing) -> Writing:
    if not second.prose.html and not second.passages:
        return first
    whole = _joined(first.prose, second.prose) if first.whole or second.whole else None
    return Writing(
        _joined(first.public, second.public),
        whole,
        first.passages + second.passages,
        first.page_mark or second.page_mark,
        first.secret_tags + second.secret_tags,
        (*(first.parts or [first.public]), *(second.parts or [second.public])) if first.parts or second.parts else (),
    )


def _joined(first: Prose, second: Prose) -> Prose:
    html = SLOTS.sub(lambda slot: f"{SLOT}{int(slot[1]) + len(first.links)}{SLOT}", second.html)
    return Prose(
        first.html + html,
        first.links + second.links,
        first.headings + second.headings,
        first.tags + second.tags,
        first.has_raw_html or second.has_raw_html,
        first.opening or second.opening,
        first.has_queries or second.has_queries,
        f"{first.source}\n\n{second.source}".strip("\n"),
        first.rows + second.rows,
    )
