"""YAML's complaints, in words for a game master and with the line corrected."""

import json
import re
from typing import Any

from mythwright.problems import Problem, Spot

_LINE = re.compile(r"(?P<lead>\s*(?:- +)*(?:[^\s:\"'\[{#-][^:]*: +)?)(?P<value>\S.*?)\s*$")
_LINKS = re.compile(r"\[\[[^\[\]]+\]\]")
_SEVERAL_LINKS = re.compile(r"(\"?\[\[[^\[\]]+\]\]\"?[ ,]*){2,}")
_NO_SPACE = re.compile(r"(\s*(?:- +)?[\w -]+:)([^\s/].*)")
_BARE_DASH = re.compile(r"(\s*-)([^\s-].*)")


def quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def explain(error: Any, text: str, file: str, first_line: int) -> Problem:
    lines = text.split("\n")
    marks = [mark for name in ("problem_mark", "context_mark") if (mark := getattr(error, name, None))]
    found = min(marks[0].line, len(lines) - 1) if marks else 0
    complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    # YAML often notices on the line after the mistake, or where a bracket or quote should have closed.
    suspects = [found, *(mark.line for mark in marks[1:] if "block" not in complaint), found - 1]
    if any(word in complaint for word in ("quoted scalar", "flow", "simple key")):
        suspects.insert(0, marks[-1].line)
    for number in suspects:
        if 0 <= number < len(lines) and (diagnosis := _diagnose(lines[number])):
            message, corrected = diagnosis
            column = marks[0].column + 1 if marks and number == marks[0].line else 1
            return Problem("syntax", Spot(file, number + first_line, column), message, f"write it as: {corrected}")
    line = min(suspects[0], len(lines) - 1)
    fix = "line it up with the lines beside it, write each as `key: value` or `- item`, and close what you opened."
    spot = Spot(file, line + first_line, len(lines[line]) - len(lines[line].lstrip()) + 1)
    return Problem("syntax", spot, "This line cannot be read as YAML.", fix)


def _diagnose(line: str) -> tuple[str, str] | None:
    """What is wrong with this line by itself, and the line as it should be."""
    indent = line[: len(line) - len(line.lstrip())]
    if indent.strip(" "):
        return "This line is indented with a tab or a special space.", line.expandtabs(2).replace("\xa0", " ")
    if ": " not in line and (parts := _NO_SPACE.fullmatch(line)) and not line.rstrip().endswith(":"):
        return "A space is missing after the colon.", f"{parts[1]} {parts[2]}"
    if parts := _BARE_DASH.fullmatch(line):
        return "A space is missing after the dash.", f"{parts[1]} {parts[2]}"
    if not (parts := _LINE.match(line)) or _reads_alone(line.strip()):
        return None
    lead, value = parts["lead"], parts["value"]
    if _SEVERAL_LINKS.fullmatch(value):
        return "Several links need a list around them.", f"{lead}[{', '.join(map(quoted, _LINKS.findall(value)))}]"
    for opener, closer in ("[]", "{}", '""', "''"):
        if value[0] == opener and closer not in value[1:]:
            return f"The `{opener}` on this line is never closed.", lead + value + closer
    culprit = "a colon" if ": " in value or value.endswith(":") else f"the `{value[0]}` at its start"
    return f"This value needs quotes, because of {culprit}.", lead + quoted(value)


def _reads_alone(line: str) -> bool:
    from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]
    from ruamel.yaml.error import YAMLError

    try:
        CParser(line[:2000]).raw_parse()
    except YAMLError:
        return False
    return True
