"""The sanitiser need not read the blocks that hold no raw HTML, unless something before them is left open."""

from collections.abc import Callable

from mythwright.content.markdown.shortcuts.block_outlines import WORDS

OWN = "\x10"  # on each side of whole blocks that have none
_PROBE = f"<p>{WORDS}</p>"


def marked(html: str) -> str:
    return f"{OWN}{html}{OWN}"


def cleaned(html: str, clean: Callable[[str], str]) -> str:
    """What `clean` gives for the HTML without its marks."""
    pieces = html.replace(OWN + OWN, "").split(OWN)
    done: list[str] = []
    for index, piece in enumerate(pieces):
        if index % 2 and ' title="' not in piece:
            done.append(piece.replace("&quot;", '"').replace("\xa0", "&nbsp;"))  # as the sanitiser spells them
        elif piece and index < len(pieces) - 1:
            # A paragraph comes out last, and untouched, only if all before it is closed.
            probed = clean(piece + _PROBE)
            if not probed.endswith(_PROBE):
                return "".join(done) + clean("".join(pieces[index:]))
            done.append(probed.removesuffix(_PROBE))
        elif piece:
            done.append(clean(piece))
    return "".join(done)
