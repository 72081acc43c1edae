"""Paragraphs and items that begin with a secret label: `**DM note:** …`, `GM: …`, `[DM only] …`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mythwright.content.audience import Secret
from mythwright.content.fields.values import FLAGS
from mythwright.content.files.front_matter import STRAY_SECRECY
from mythwright.content.secrets.labels import INLINE_FIELD, LEAD_IN, SecretWords
from mythwright.content.secrets.passages import reach
from mythwright.content.secrets.passages.cuts import Cut, lines_cut
from mythwright.content.secrets.passages.layout import Code, Layout
from mythwright.content.secrets.passages.sections import judge_title
from mythwright.content.secrets.vocabulary import families, is_only_a_label, stands_alone, words_of

MOST_WORDS = 4  # before a colon; more are a sentence

_DECORATION = r"(?::[a-z_]+: |[^\w*\[({【<=`\"“'|#]|<(?:p|span|font|mark|u|small)\b[^<>]*>){0,8}"
_BOLD = r"(?P<mark>\*\*\*?|___?|==)(?P<bold>[^*_\n](?:(?!(?P=mark)).){0,100}+)(?P=mark)"
_TAGGED = r"<(?:b|strong)>(?P<tagged>.{1,100}?)</(?:b|strong)>"
_BRACKETED = r"[*_]?\\?[\[({【](?P<bracketed>[^\[\](){!^:/.%<\n][^\[\]()}】:\n]{0,60})(?:[\])}】](?![(\[\]])|:(?!:))"
_BEFORE_A_COLON = (
    r"(?P<short>(?:[^\s:：`|]++[ \t]++){0,7}?[^\s:：`|]++)[ \t\xa0]?(?:::|:[*_~]*(?=\s|$)|:(?=[^\W\d])|：)"
)
_BEFORE_A_DASH = r"(?P<dashed>(?:\S+ ){0,3}?\S+) [-–—] "
_LEAD_IN = re.compile(f"{_DECORATION}(?:{_BOLD}|{_TAGGED}|{_BRACKETED}|{_BEFORE_A_COLON}|{_BEFORE_A_DASH})")
_ANOTHER_LABEL_OPENS = re.compile(r"[(\[][^)\]]*$|[.!?] +\*\*|<br")
_ABOUT_THE_PAGE = re.compile(rf"(?i)[\w-]+(?: [\w-]+){{0,3}}::? *(?:{'|'.join(FLAGS)})|{STRAY_SECRECY}")
_BARE = re.compile(r"(?:[^\w#\[<|`{!?:])*(?P<label>[^\W_][\w'’ -]{1,40}?)[^\w.?>|`\]]*")
_SENTENCE_AFTER_A_COLON = re.compile(r":.*\w\.$")
_HTML_TAG = re.compile(r"</?\w+/?>")


class LeadIn(NamedTuple):
    secret: Secret
    is_alone: bool  # on its line
    is_field: bool  # as Dataview has them: `key:: value`


def secret_lead_in(text: str, position: int, words: SecretWords) -> LeadIn | None:
    found = _LEAD_IN.match(text, position)
    if not found or not (label := _label_of(found)):
        return None
    is_field = found[0].endswith("::")
    secret = judge_title(label.strip(": "), INLINE_FIELD if is_field else LEAD_IN, words)
    if not secret and found["bold"]:  # `**Tactics** (DM only): …`
        found = _LEAD_IN.match(text, found.end())
        secret = judge_title(found["bracketed"], LEAD_IN, words) if found and found["bracketed"] else None
    if not secret or not found:
        return None
    has_words_after = any(map(str.isalnum, _HTML_TAG.sub("", text[found.end() :])))
    has_words_after |= bool(_SENTENCE_AFTER_A_COLON.search(label))  # `**Secret: he is dead.**` is no title
    return LeadIn(secret, not is_field and not has_words_after, is_field)


def _label_of(found: re.Match[str]) -> str | None:
    if short := found["short"]:
        count = sum(any(map(str.isalnum, word)) for word in short.split())
        is_a_sentence = count > MOST_WORDS and not is_only_a_label(short)
        return None if is_a_sentence or _ANOTHER_LABEL_OPENS.search(short) else short
    if dashed := found["dashed"]:
        return dashed if "game_master" in families(own := words_of(dashed)) or stands_alone(own) else None
    return found["bold"] or found["tagged"] or found["bracketed"]


def _bare_label(layout: Layout, line: int, start: int, words: SecretWords) -> LeadIn | None:
    """A line of secret words and no others, with more to come: `GM NOTES`, or Notion's toggle `- Secrets`."""
    found = _BARE.fullmatch(layout.lines[line], start)
    if not found or not is_only_a_label(found["label"]):
        return None
    block = layout.innermost[line]
    if block.sort != "paragraph" or block.first != line:
        return None
    secret = judge_title(found["label"], LEAD_IN, words)
    later = layout.lines[line + 1 : reach.end_of_lead_in(layout, line, is_alone=True, is_field=False)]
    return LeadIn(secret, is_alone=True, is_field=False) if secret and any(map(str.strip, later)) else None


def is_about_the_page(row: str) -> bool:
    """`secret: true` labels no passage."""
    return bool(_ABOUT_THE_PAGE.fullmatch(row.rstrip()))


def on_line(layout: Layout, code: Code, line: int, words: SecretWords) -> Iterator[Cut]:
    start = reach.text_start(layout.lines[line])
    found = secret_lead_in(layout.lines[line], start, words) or _bare_label(layout, line, start, words)
    if found and not _has_closing_tag(layout, line, found):
        yield from passage_after(layout, code, line, found)


def passage_after(layout: Layout, code: Code, line: int, found: LeadIn) -> Iterator[Cut]:
    block, start = layout.innermost[line], reach.text_start(layout.lines[line])
    if not layout.is_fenced(line) and not code.holds(layout.line_starts[line] + start):
        end = reach.end_of_lead_in(layout, line, found.is_alone, found.is_field)
        if block.sort == "paragraph" and line > block.first and end <= block.end:
            yield Cut(layout.line_starts[line] + start, layout.end_of(end - 1), found.secret, (0, 0))
        else:
            yield lines_cut(layout, line, end, found.secret)


def _has_closing_tag(layout: Layout, line: int, found: LeadIn) -> bool:
    """`[spoiler]` ends at its `[/spoiler]`."""
    name = re.escape(found.secret.label.partition("=")[0])
    is_tag = re.search(rf"\[{name}[\]=]", layout.lines[line])
    return bool(is_tag and re.compile(rf"(?i)\[/{name}\]").search(layout.text, layout.line_starts[line]))
