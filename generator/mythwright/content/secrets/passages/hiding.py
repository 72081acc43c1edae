"""All that a text withholds. Prose, fields and events' text go through this alike."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mythwright.content import limits
from mythwright.content.audience import Secret
from mythwright.content.files.front_matter import STRAY_SECRECY
from mythwright.content.secrets.keys import value_mark
from mythwright.content.secrets.labels import TAG, SecretWords, is_listed, judge_path, surest
from mythwright.content.secrets.passages import (
    asides,
    attribute_lists,
    banners,
    boxes,
    columns,
    comments,
    elements,
    lead_ins,
    markers,
    plugin_blocks,
    reach,
    sections,
    signs,
    spoilers,
)
from mythwright.content.secrets.passages.cuts import Cut, Remainder, outermost
from mythwright.content.secrets.passages.layout import Code, Layout
from mythwright.content.secrets.passages.suspects import has_suspects, suspect_lines
from mythwright.content.secrets.vocabulary import families, sign_in, words_of
from mythwright.problems import Spot

# Wider than a tag that is shown, since a mark must count wherever its writer put it.
_TAG = re.compile(r"#(?<![^\s*_=~>|\]]#)([^\s#,.;:!?*|<\[\]()]+)")
_FLAG = re.compile(
    r"(?m)^(?:[> \t]*[*_]*)(?P<key>[\w-]+(?: [\w-]+){0,2})[*_]*(?P<colons>::?)[*_]* *(?P<value>.{1,200}?)[ *_]*$"
)
_SIGNS = re.compile(r"[%<|>:\[(*_=#!?`~\n–—：]| - |\{")
_MARKER_SIGNS = re.compile(r"%|<|\|\||>!|\]: |\[/")
_SAYS_WHO_SEES = ("visibility", "audience", "access")
_NOTIONS_PROPERTIES = ("Status", "Visibility")  # it exports them as plain lines under the title


class Hidden(NamedTuple):
    public: str
    cuts: list[Cut]  # of the source
    page_mark: Secret | None = None  # a `secret: true` in the text, which is about all of it
    secret_tags: tuple[str, ...] = ()  # they mark the page, though they stand in what is cut


def may_hide(text: str, words: SecretWords) -> bool:
    """A quick test for a field's text, of which there is much, and little of it secret."""
    found = _SIGNS.search(text) or sign_in(text)
    return bool(found) and (bool(_MARKER_SIGNS.search(text)) or has_suspects(text, words))


def secret_tag_in(text: str, words: SecretWords) -> Secret | None:
    """The mark of a tag, such as `#secret`, that would withhold a page."""
    return surest(judge_path(tag, TAG, words) for tag in _TAG.findall(text))


def comments_in(text: str) -> list[Cut]:
    """With what lies between a pair of markers."""
    layout = Layout(text, Spot(""))
    found = comments.find(layout, SecretWords())
    return [*found, *markers.find(layout, found, SecretWords())]


def hide(source: str, start: Spot, words: SecretWords, is_seen: Callable[[Secret], bool] | None = None) -> Hidden:
    """`is_seen` spares what this one audience may read."""
    cuts: list[Cut] = []
    between_markers: list[Cut] = []
    rest = None
    # Taking a secret out can join what stood around it into another, so this goes on until none is left.
    for _ in range(2 * limits.SECRET_LAYERS):
        layout = Layout(rest.text if rest else source, start)
        suspects: list[int] = []
        if found := comments.find(layout, words):
            marked = markers.find(layout, found, words)
            between_markers += map(rest.in_source, marked) if rest else marked
        else:
            suspects = suspect_lines(layout.text, words)
            found = [cut for cut in _labelled(layout, suspects, words) if not (is_seen and is_seen(cut.secret))]
            found += banners.find(layout, [*found], words) if found else ()
            if not found and not between_markers:
                return _with_page_marks(source, layout, suspects, cuts, words)
            # Only now, so that a secret heading between two markers still hides all of its section.
            cuts += between_markers
            between_markers = []
        cuts += map(rest.in_source, found) if rest else found
        rest = Remainder(source, cuts)
    message = f"Comment markers are typed inside one another more than {limits.SECRET_LAYERS} deep on this page."
    raise limits.exceeded(start, message, "write each comment by itself.")


def _labelled(layout: Layout, suspects: list[int], words: SecretWords) -> Iterator[Cut]:
    outline = sections.Outline(layout)
    yield from sections.find(outline, words)
    yield from boxes.find(layout, words)
    yield from (marked := list(spoilers.find(layout, bool(suspects), words)))
    yield from plugin_blocks.find(layout, bool(suspects), words)
    if suspects:
        yield from columns.find(layout, suspects, words)
        yield from signs.find(layout, suspects, words) if sign_in(layout.text) else ()
        yield from attribute_lists.find(outline, words) if "{" in layout.text else ()
        yield from (in_html := list(elements.find(layout, words)) if "<" in layout.text else [])
        # A spoiler's bars would be taken for cells, and an element for its whole block, so these lines are read later.
        with_bars = (layout.line_of(cut.start) for cut in marked if layout.text.startswith("||", cut.start))
        waiting = {line for line in with_bars if layout.innermost[line].sort == "table"}
        waiting.update(
            line for cut in in_html for line in _lines_of(layout, cut) if layout.innermost[line].sort == "html"
        )
        yield from _in_lines(layout, [line for line in suspects if line not in waiting], words)


def _lines_of(layout: Layout, cut: Cut) -> range:
    return range(layout.line_of(cut.start), layout.line_of(cut.end) + 1)


def _in_lines(layout: Layout, suspects: list[int], words: SecretWords) -> Iterator[Cut]:
    """Each line is read both as a table's row and as text, so that only a line with a label needs the page parsed."""
    code_in_rows, code = Code(layout), Code(layout)
    hidden_to = 0
    for line in suspects:
        row = layout.lines[line]
        if layout.line_starts[line] < hidden_to or reach.is_title(row):
            continue
        if lead_ins.is_about_the_page(row):
            continue
        as_row = list(asides.in_row(layout, code_in_rows, line, words)) if "|" in row else []
        found = list(lead_ins.on_line(layout, code, line, words)) or list(asides.in_line(layout, code, line, words))
        if (as_row or found) and (table := columns.table_at(layout, line)):
            as_text = [] if table is layout.innermost[line] else found
            found = as_text + as_row * (line > table.first)
        hidden_to = max((cut.end for cut in found if not cut.markers), default=0)
        yield from found


def _with_page_marks(source: str, public: Layout, suspects: list[int], cuts: list[Cut], words: SecretWords) -> Hidden:
    if not suspects and not cuts:
        return Hidden(source, cuts)
    flags = [(line, _FLAG.match(public.lines[line])) for line in suspects]
    marks = [mark for line, flag in flags if flag and (mark := _mark(flag, words)) and not public.is_fenced(line)]
    sealed = outermost(cut for cut in cuts if cut.is_sealed)

    def is_sealed(position: int) -> bool:
        at = bisect_right(sealed, position, key=lambda cut: cut.start) - 1
        return at >= 0 and position < sealed[at].end

    tags = []
    for cut in outermost(cut for cut in cuts if not cut.is_sealed):
        tags += [tag[1] for tag in _TAG.finditer(source, cut.start, cut.end) if not is_sealed(tag.start())]
        flags_inside = (flag for flag in _FLAG.finditer(source, cut.start, cut.end) if not is_sealed(flag.start()))
        marks += filter(None, (_mark(flag, words) for flag in flags_inside))
    secret_tags = tuple(tag for tag in tags if (secret := judge_path(tag, TAG, words)) and not secret.is_doubtful)
    return Hidden(public.text, cuts, surest(marks), secret_tags)


def _mark(flag: re.Match[str], words: SecretWords) -> Secret | None:
    """An inline field is a key like any other. A line of prose that only looks like one is at most doubtful."""
    key, value = flag["key"], flag["value"]
    if key.lower() in ("tag", "tags"):
        is_stray = re.fullmatch(f"(?i){STRAY_SECRECY}", flag[0].strip()) and not is_listed(flag[0], words.public)
        return Secret(f"it says `{flag[0].strip()}`", flag[0].strip(), "keys", True) if is_stray else None
    secret = value_mark(key, value, words)
    if not secret or flag["colons"] == "::":
        return secret
    is_typed_as_yaml = value.lower() in ("true", "false") or (
        value == "yes" and flag[0].lstrip().startswith(key.lower())
    )
    names_the_gm = key.lower() in _SAYS_WHO_SEES and "game_master" in families(words_of(value))
    is_notions = flag[0].startswith(f"{key}: ") and key in _NOTIONS_PROPERTIES and not secret.is_doubtful
    if is_typed_as_yaml or names_the_gm or is_notions:
        return (
            None if is_listed(label := f"{key}: {value}", words.public) else Secret(secret.reason, label, "keys", True)
        )
    return None
