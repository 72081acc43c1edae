"""The facts after a tale, as tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from mythwright.reports.terminal import heading, printable, table
from mythwright.text import counted

_TABLES = {
    "Gods": ("god", ("tier", "steps", "ascendant", "stations", "power", "marks", "regional_stunts", "corruptions")),
    "Monsters": ("monster", ("marks", "regional_stunts")),
    "Places": ("region", ("in", "concept", "refinement", "marked_by")),
    "Communities": ("community", ("in", "refinement", "inherits", "trait", "skills", "patrons")),
    "Heroes": ("hero", ("ritual",)),
    "Artifacts": ("artifact", ("holder", "working", "uses_left", "stress_left", "aspects")),
}


def cell(fact: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, dict) and fact in ("steps", "skills"):
        return ", ".join(f"{key} {number}" for key, number in value.items() if number)
    if isinstance(value, dict):
        return ", ".join(f"{key} ({part})" if part else key for key, part in value.items())
    return "" if value is None else str(value)


def tables(state: Mapping[str, Any], moment: str) -> Iterator[str]:
    yield heading(f"The world {moment}")
    for fact, value in state["world"].items():
        if value:
            yield printable(f"  {fact.replace('_', ' ')}: {cell(fact, value)}")
    present = [facts for facts in state["entries"].values() if facts["exists"]]
    for title, (kind, facts) in _TABLES.items():
        entries = [entry for entry in present if ("monster" if entry.get("monster") else entry["kind"]) == kind]
        columns = [
            "name",
            *(fact for fact in (*facts, "consequences") if any(cell(fact, entry[fact]) for entry in entries)),
        ]
        if entries:
            yield f"\n{heading(title)}"
            rows = [[cell(fact, entry[fact]) or "-" for fact in columns] for entry in entries]
            yield from table([fact.replace("_", " ") for fact in columns], rows)
    absent = [name for name, facts in state["entries"].items() if not facts["exists"] and facts["kind"] != "tale"]
    if absent:
        yield f"\n{heading('Gone, or not there yet')}\n  {printable(', '.join(absent))}"
    kinds = [facts["kind"] for facts in present]
    yield f"\n{counted(kinds.count('tale'), 'tale')} played, and {counted(kinds.count('note'), 'note')}."
