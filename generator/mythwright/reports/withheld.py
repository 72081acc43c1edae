"""How much the players do not see."""

from collections import Counter

from mythwright.content.secrets.rows import UNLISTED
from mythwright.content.secrets.withheld import SORTS
from mythwright.loading import Loaded
from mythwright.reports.terminal import printable
from mythwright.text import counted, listed

_NAMED = 3


def tally(loaded: Loaded) -> str:
    counts = Counter(secret.sort for secret in loaded.withheld)
    return listed(counted(counts[sort], sort) for sort in SORTS if counts[sort]) or "nothing"


def hidden_properties(loaded: Loaded) -> list[str]:
    """A line about those that are hidden only because nobody has said whether to show them."""
    uses = Counter(one.secret.label for one in loaded.withheld if one.secret.setting == UNLISTED)
    if not uses:
        return []
    keys = [f"`{printable(key)}`" for key, _ in uses.most_common(_NAMED)]
    keys += [f"{len(uses) - _NAMED:,} more"] if len(uses) > _NAMED else []
    amount = counted(len(uses), "property is", "properties are")
    return [f"{amount} hidden from the players: {listed(keys)}. Run `mythwright review` to choose which to show."]
