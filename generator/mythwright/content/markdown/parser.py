"""markdown-it, set up for each text with only the rules that the text could trigger."""

import re
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from mythwright.content import limits
from mythwright.content.markdown import inline
from mythwright.problems import Spot

CONTROLS = re.compile("[\x00-\x08\r]")
NO_CONTROLS = dict.fromkeys([*range(9), 13])

# A rule is switched on by any of its signs.
_BLOCK_SIGNS = {
    "table": ("|",),
    "fence": ("```", "~~~"),
    "blockquote": (">",),
    "hr": ("--", "- -", "-\t", "-  ", "***", "* *", "*\t", "*  ", "__", "_ _", "_\t", "_  "),
    "reference": ("]:",),
    "html_block": ("<",),
    "lheading": ("=\n", "= ", "=\t", "-\n", "- \n", "-  ", "--", "-\t", "- \t"),
    "footnote": ("[^", "^["),
}
# The characters at which each inline rule can begin.
_INLINE_STARTS = {
    "newline": "\n",
    "escape": "\\",
    "backticks": "`",
    "strikethrough": "~",
    "emphasis": "*_",
    "link": "[]",
    "image": "![]",
    "autolink": "<",
    "html_inline": "<",
    "entity": "&",
    "wikilink": "![",
    "tag": "#",
    "highlight": "=",
    "bare_url": "w:@",
    "footnote": "^[]",
}


class Blocks(NamedTuple):
    """A text parsed as far as its blocks. `start` is where it begins in its file."""

    source: str
    tokens: list[Token]
    env: dict[str, Any]
    start: Spot

    def at(self, line: int) -> Spot:
        return Spot(self.start.file, self.start.line + line)


def blocks(text: str, start: Spot) -> Blocks:
    source = text.rstrip() + "\n"
    parser = _block_parser(tuple(rule for rule, signs in _BLOCK_SIGNS.items() if any(map(source.__contains__, signs))))
    parsed = Blocks(source, [], {}, start)
    parser.block.parse(source, parser, parsed.env, parsed.tokens)
    # Past its own limit the parser drops text without a word.
    if len(parsed.tokens) >= limits.MARKDOWN_DEPTH:
        for token in parsed.tokens:
            if token.level >= limits.MARKDOWN_DEPTH - 1 and token.map:
                message = f"Quotes or lists are nested {limits.MARKDOWN_DEPTH} levels deep here."
                raise limits.exceeded(parsed.at(token.map[0]), message, "take some levels out.")
    return parsed


def _new_parser(rules: tuple[str, ...], max_nesting: int, **options: bool) -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": True, "maxNesting": max_nesting, "tasklists": True, **options})
    if "footnote" in rules:
        from mdit_py_plugins.footnote import footnote_plugin

        footnote_plugin(parser)
    return parser.enable(list(rules), ignoreInvalid=True)


@cache
def _block_parser(rules: tuple[str, ...]) -> MarkdownIt:
    return _new_parser((*rules, "code", "list", "heading"), limits.MARKDOWN_DEPTH)


def inline_rules(text: str, env: dict[str, Any]) -> tuple[str, ...]:
    """The rules that could match in one paragraph."""
    rules: list[str] = []
    for sign, names in _INLINE_SIGNS:
        if sign in text:
            rules += names
    if "[" in text and "references" in env:
        rules += ("link", "image")
    return tuple(rules)


_INLINE_SIGNS = (
    ("\n", ("newline",)),
    ("\\", ("escape",)),
    ("`", ("backticks",)),
    ("~~", ("strikethrough",)),
    ("*", ("emphasis",)),
    ("_", ("emphasis",)),
    ("](", ("link", "image")),
    ("<", ("autolink", "html_inline")),
    ("&", ("entity",)),
    ("#", ("tag",)),
    ("==", ("highlight",)),
    ("://", ("bare_url",)),
    ("www.", ("bare_url",)),
    ("[^", ("footnote",)),
    ("^[", ("footnote",)),
)


@cache
def inline_parser(wanted: tuple[str, ...]) -> MarkdownIt:
    rules = tuple(sorted({*wanted, "wikilink"}))
    return _inline_parser(rules)


@cache
def _inline_parser(rules: tuple[str, ...]) -> MarkdownIt:
    parser = _new_parser(rules, 20)
    parser.inline.ruler.after("text", "wikilink", inline.wikilink)
    for name, rule in (("tag", inline.tag), ("highlight", inline.highlight)):
        if name in rules:
            parser.inline.ruler.push(name, rule)
    if "bare_url" in rules:
        from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

        gfm_autolink_plugin(parser)
    starts = "".join(sorted({character for rule in rules for character in _INLINE_STARTS[rule]}))
    parser.inline.terminator_re = re.compile(f"[{re.escape(starts.replace('w', ''))}]" + r"|www\." * ("w" in starts))
    # Every address is parsed as a link, and render.py decides which may be followed.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


@cache
def renderer(hard_breaks: bool, footnotes: bool) -> MarkdownIt:
    return _new_parser(("footnote",) * footnotes, 20, breaks=hard_breaks)
