"""Raw HTML: made safe by nh3, with its addresses then treated as Markdown's are."""

import re
from collections import Counter
from functools import cache
from html import unescape
from typing import Any

from mythwright.content import limits
from mythwright.content.markdown import addresses
from mythwright.content.markdown.inline import Reading
from mythwright.content.model import SLOT, SLOT_END
from mythwright.problems import Spot

_TAGS = """a abbr audio b bdi blockquote br caption center cite code col colgroup dd del details dfn div dl dt em
figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp section small source span
strike strong sub summary sup table tbody td tfoot th thead time tr u ul var video wbr"""
_ATTRIBUTES = {
    "*": {"class", "id", "title", "lang", "dir", "style", "align", "hidden", "role", "aria-label", "tabindex"},
    "a": {"href"},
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
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


def _attribute(tag: str, name: str, value: str) -> str | None:
    # A slot is filled in after this, which must never happen inside an attribute.
    if SLOT in value or SLOT_END in value:
        return None
    if name == "class":
        return " ".join(word for word in value.split() if _OWN_CLASSES.fullmatch(word)) or None
    return re.sub("[<>\x03\x04]", "", value)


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


def sanitised(html: str, reading: Reading, own_ids: set[str], spot: Spot) -> str:
    _check_depth(html, spot)
    closers: list[str] = []

    def readdress(tag: re.Match[str]) -> str:
        if not tag[1]:
            return closers.pop() if closers and tag[0] == "</a>" else ""
        attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag[2])}
        if tag[1] != "a":
            caption = f"{attributes.get('alt', '')}|{attributes.get('width', '')}".rstrip("|")
            return addresses.embed(attributes["src"], caption, reading, bool(closers)) if "src" in attributes else ""
        address = attributes.get("href", "")
        if not address or (address[0] == "#" and address[1:] in own_ids):
            before, after = tag[0], "</a>"
        else:
            before, after = addresses.link_tags(address, reading, attributes.get("title", ""))
        closers.append(after)
        return before

    html = balanced(_MARKER_ENTITIES.sub("", html))
    own_ids = own_ids | set(re.findall(r'<\w[^<>]* id="([^"]+)"', html))
    return _ADDRESSED.sub(readdress, html)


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
