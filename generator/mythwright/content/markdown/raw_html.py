"""Raw HTML: made safe by nh3, with its addresses then treated as Markdown's are."""

import re
from collections import Counter
from functools import cache
from html import escape, unescape
from typing import Any

from mythwright.content import limits
from mythwright.content.markdown import addresses
from mythwright.content.markdown.inline import Reading
from mythwright.content.markdown.parser import Blocks
from mythwright.content.model import SLOT, SLOT_END
from mythwright.problems import Spot

THE_SITES_IDS = ("_main", "search-input", "search-results")
_TAGS = """a abbr audio b bdi blockquote br caption center cite code col colgroup dd del details dfn div dl dt em
figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp section small source span
strike strong sub summary sup table tbody td tfoot th thead time tr u ul var video wbr"""
_ATTRIBUTES = {
    "*": {"class", "id", "title", "lang", "dir", "style", "align", "hidden", "role", "aria-label", "tabindex"},
    "a": {"href", "name"},
    "img": {"src", "alt", "width"},
    "audio": {"src"},
    "video": {"src"},
    "source": {"src"},
    "details": {"open"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
}
_STYLES = {"text-align", "font-weight", "font-style", "font-variant", "text-decoration", "display"}
_OWN_CLASSES = re.compile(r"(callout|footnote|task|secret|outside|scrolls|language-)[\w-]*")
_MARKER_ENTITIES = re.compile(r"&#(?:0*[1-4](?!\d)|[xX]0*[1-4](?![\da-fA-F]));?")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)")
_NEED_NO_END = frozenset(("br", "hr", "img", "p", "li", "td", "th", "tr", "col", "wbr", "source", "input", "dd", "dt"))
_ADDRESSED = re.compile(r"<(a|img|audio|video|source)\b([^<>]*)>|</a>|</audio>|</video>")
_BARE_TAG = re.compile(r"<([a-zA-Z][\w-]*+)(?: [\w ]*+)?>")
_TYPED_ADDRESS = re.compile(r"""(?i)\b(?:href|src)=["']?([^"'<>\n]*)""")
_ID = re.compile(r'<\w[^<>]* id="([\w-]+)"')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


def _attribute(tag: str, name: str, value: str) -> str | None:
    # A slot is filled in after this, which must never happen inside an attribute.
    if SLOT in value or SLOT_END in value:
        return None
    if name in ("id", "name") and value in THE_SITES_IDS:
        return None
    if name == "class":
        return " ".join(word for word in value.split() if _OWN_CLASSES.fullmatch(word)) or None
    # Later steps find attributes by their `="`, which a value's last sign and its closing quote must not mimic.
    return re.sub("[<>\x03\x04]", "", value).rstrip("" if name in ("href", "src") else "=")


@cache
def _cleaner() -> Any:
    import nh3

    return nh3.Cleaner(
        tags=set(_TAGS.split()),
        clean_content_tags={"script", "style", "template", "iframe", "noscript", "svg", "math", "title", "textarea"},
        attributes=_ATTRIBUTES,
        attribute_filter=_attribute,
        filter_style_properties=_STYLES,
        url_schemes={"http", "https", "mailto", "tel"},
        link_rel=None,
    )


def balanced(html: str) -> str:
    return str(_cleaner().clean(html))


def ids_in(html: str) -> list[str]:
    return _ID.findall(html)


def sanitised(html: str, reading: Reading, text: Blocks) -> str:
    html = _with_words_in_brackets(_MARKER_ENTITIES.sub("\ufffd", html))
    _check_depth(html, text.start)
    html = balanced(html)
    own_ids, lines = set(ids_in(html)), _lines_of_addresses(text)
    closers: list[str] = []

    def readdress(tag: re.Match[str]) -> str:
        if not tag[1]:
            return closers.pop() if closers and tag[0] == "</a>" else ""
        attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag[2])}
        reading.line = lines.get(attributes.get("href", attributes.get("src", "")), text.start.line)
        if tag[1] != "a":
            caption = f"{attributes.get('alt', '')}|{attributes.get('width', '')}".rstrip("|")
            return addresses.embed(attributes["src"], caption, reading, bool(closers)) if "src" in attributes else ""
        address = attributes.get("href", "")
        own_id = attributes.get("id", attributes.get("name"))
        identity = f' id="{escape(own_id)}"' if own_id else ""
        if not address:
            before, after = f"<a{identity}>", "</a>"
        elif address[0] == "#" and address[1:] in own_ids:
            role = ' class="footnote-backref"' * (attributes.get("class") == "footnote-backref")
            before, after = f'<a href="{address}"{identity}{role}>', "</a>"
        else:
            before, after = addresses.link_tags(address, reading, attributes.get("title", ""))
            before = f"<a{identity}></a>" * bool(identity) + before
        closers.append(after)
        return before

    return _ADDRESSED.sub(readdress, html)


def _with_words_in_brackets(html: str) -> str:
    """`<Your Name>` is text. Taken for a tag it would vanish, and `<title>` would take the rest of the page with it."""
    known = {*_TAGS.split(), *_NEED_NO_END, *(name.lower() for closes, name in _TAG.findall(html) if closes)}
    return _BARE_TAG.sub(lambda tag: tag[0] if tag[1].lower().partition("-")[0] in known else escape(tag[0]), html)


def _lines_of_addresses(text: Blocks) -> dict[str, int]:
    lines: dict[str, int] = {}
    for number, line in enumerate(text.source.split("\n"), text.start.line):
        for address in _TYPED_ADDRESS.findall(line):
            lines.setdefault(unescape(address), number)
    return lines


def _check_depth(html: str, spot: Spot) -> None:
    still_open: Counter[str] = Counter()
    depth = 0
    for closes, name in _TAG.findall(html.lower()):
        if name not in _NEED_NO_END and (still_open[name] or not closes):
            step = -1 if closes else 1
            still_open[name] += step
            depth += step
            if depth > limits.HTML_DEPTH:
                message = f"HTML tags on this page are nested more than {limits.HTML_DEPTH} deep."
                raise limits.exceeded(spot, message, f"close each `<{name}>` with `</{name}>`.")
