"""markdown-it, set up for each text with only the rules that the text could trigger."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from mythwright.content import limits
from mythwright.content.markdown import destinations, inline, outlines
from mythwright.problems import Spot

# A rule is switched on by its sign. One character is far quicker to look for than several, so that goes first.
_BLOCK_SIGNS = (
    ("`", "```", "fence"),
    ("~", "~~~", "fence"),
    (">", "", "blockquote"),
    (":", "]:", "reference"),
    ("<", "", "html_block"),
    ("^", "[^", "footnote"),
    ("^", "^[", "footnote"),
)
_MAY_END_A_RULE = re.compile(r"\n(?<=[-*_= \t]\n)")  # or a heading's underline
_INLINE_SIGNS = (
    ("\n", "", "newline"),
    ("\\", "", "escape"),
    ("`", "", "backticks"),
    ("~", "~~", "strikethrough"),
    ("*", "", "emphasis"),
    ("_", "", "emphasis"),
    ("(", "](", "link"),
    ("<", "", "html_inline"),
    ("&", "", "entity"),
    ("#", "", "tag"),
    ("=", "==", "highlight"),
    ("/", "://", "bare_url"),
    ("w", "www.", "bare_url"),
    ("^", "", "footnote"),
)
_UNDER_TABLE_HEAD = re.compile(r"\|[ :]*-")
_LABEL_IN_A_ROW = re.compile(r"(\[\[[^\[\]\n|]*+)(?<!\\)\|(?=[^\[\]\n|]*+\]\])")
_KEPT_PIPE = "\x05"
_SIGNS = "\n*_[<>|`~#&=%^@:"
_TOKENS_IN_A_CELL = 3
_GO_TOGETHER = {"link": ("image",), "html_inline": ("autolink",)}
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


def check_size(text: str, start: Spot) -> None:
    """What costs time and memory is markup, far more than words."""
    if len(text) > limits.MARKDOWN_SIGNS and sum(map(text.count, _SIGNS)) > limits.MARKDOWN_SIGNS:
        message = f"This page has more than {limits.MARKDOWN_SIGNS:,} lines and Markdown signs."
        raise limits.exceeded(start, message, "split it into several pages.")


def blocks(text: str, start: Spot) -> Blocks:
    source = text.rstrip() + "\n"
    rules = tuple([rule for first, sign, rule in _BLOCK_SIGNS if first in source and sign in source])
    has_table = "|" in source and _UNDER_TABLE_HEAD.search(source)
    rules = (*rules, "table") if has_table else rules
    parser = _block_parser((*rules, "hr", "lheading") if _MAY_END_A_RULE.search(source) else rules)
    parsed = Blocks(source, [], {"start": start}, start)
    # The `|` of `[[page|label]]` would end a table's cell, and what does not fit the row would be lost.
    guarded, labels = _LABEL_IN_A_ROW.subn(rf"\1{_KEPT_PIPE}", source) if has_table else (source, 0)
    parser.block.parse(guarded, parser, parsed.env, parsed.tokens)
    for token in parsed.tokens if labels else ():
        token.content = token.content.replace(_KEPT_PIPE, "|")
    # Past its own limit the parser drops text without a word.
    if len(parsed.tokens) >= limits.MARKDOWN_DEPTH:
        for token in parsed.tokens:
            if token.level >= limits.MARKDOWN_DEPTH - 1 and token.map:
                message = f"Quotes or lists are nested {limits.MARKDOWN_DEPTH} levels deep here."
                raise limits.exceeded(parsed.at(token.map[0]), message, "take some levels out.")
    return parsed


class _Renderer(RendererHTML):
    """Most tokens are bare tags, which need none of the general case's work."""

    def renderToken(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        if token.hidden:
            return ""
        if not token.nesting:
            return super().renderToken(tokens, idx, options, env)
        if token.nesting > 0:
            return f"<{token.tag}{self.renderAttrs(token)}>" if token.attrs else f"<{token.tag}>"
        return f"</{token.tag}>\n" if token.block else f"</{token.tag}>"


def _new_parser(rules: tuple[str, ...], max_nesting: int, **options: bool) -> MarkdownIt:
    settings = {"html": True, "maxNesting": max_nesting, "tasklists": True, **options}
    parser = MarkdownIt("zero", settings, renderer_cls=_Renderer)
    if "footnote" in rules:
        from mdit_py_plugins.footnote import footnote_plugin

        footnote_plugin(parser)
    return parser.enable(list(rules), ignoreInvalid=True)


@cache
def _block_parser(rules: tuple[str, ...]) -> MarkdownIt:
    parser = _new_parser((*rules, "code", "list", "heading"), limits.MARKDOWN_DEPTH)
    parser.block.ruler.before("table", outlines.ORDINARY, outlines.ordinary_block)
    if "table" in rules:
        parser.block.ruler.before(outlines.ORDINARY, "cell_limit", _check_cells)
    return parser


def _check_cells(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Short rows are filled up with empty cells, so a small text can make huge tables."""
    tokens = state.tokens
    if len(tokens) > _TOKENS_IN_A_CELL * limits.TABLE_CELLS and tokens[-1].type == "table_close":
        start: Spot = state.env["start"]
        message = f"This page has more than {limits.TABLE_CELLS:,} table cells and paragraphs."
        raise limits.exceeded(Spot(start.file, start.line + line), message, "split it into several pages.")
    return False


def inline_signs(text: Blocks) -> list[tuple[str, str]]:
    """The signs that a whole text has, which are all that each paragraph need be searched for."""
    source = text.source
    signs = [(sign or first, rule) for first, sign, rule in _INLINE_SIGNS if first in source and sign in source]
    return [*signs, ("[", "link")] if "references" in text.env else signs


@cache
def inline_parser(wanted: tuple[str, ...]) -> MarkdownIt:
    rules = tuple(sorted({*wanted, "wikilink", *(other for rule in wanted for other in _GO_TOGETHER.get(rule, ()))}))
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
    parser.normalizeLinkText = lambda link: link  # type: ignore[method-assign]  # decoding `%01` would forge a slot
    parser.helpers = destinations.HELPERS
    return parser


@lru_cache(maxsize=20_000)
def pattern(outline: str, hard_breaks: bool) -> str:
    """An outline's HTML, with `%s` for each run of words."""
    return re.sub(f".{outlines.WORDS}.", "%s", _outline_parser(hard_breaks).render(outline))


@cache
def _outline_parser(hard_breaks: bool) -> MarkdownIt:
    return _new_parser(("list", "emphasis", "newline"), limits.MARKDOWN_DEPTH, breaks=hard_breaks)


@cache
def renderer(hard_breaks: bool, footnotes: bool) -> MarkdownIt:
    return _new_parser(("footnote",) * footnotes, 20, breaks=hard_breaks)
