"""Results against their targets, as Markdown."""

import platform
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

import psutil

from processes import RunFailed

Result = float | RunFailed

UNITS = {"s": (1, ".3f"), "ms": (1e-3, ".0f"), "KB": (1e3, ",.0f"), "MB": (1e6, ",.0f")}
HEADINGS = ("measure", "Mythwright", "compared with", "its result", "ratio", "target", "met")


@dataclass
class Row:
    """One result, in seconds or bytes. It has at most one of the three targets."""

    measure: str
    ours: Result
    unit: str = "s"
    rival: str = ""
    theirs: Result | None = None
    under: float | None = None
    least_speed: float | None = None
    most_ratio: float | None = None

    @property
    def failed(self) -> bool:
        return isinstance(self.ours, RunFailed)

    def cells(self) -> list[str]:
        ratio = None
        if not isinstance(self.ours, RunFailed) and not isinstance(self.theirs, RunFailed | None):
            ratio = self.ours / self.theirs
        target, met = "", None
        if self.under is not None:
            scale = UNITS[self.unit][0]
            target = f"under {self.under:,g} {self.unit}"
            met = None if isinstance(self.ours, RunFailed) else self.ours / scale < self.under
        elif self.least_speed is not None:
            target = f"at least {self.least_speed:g}× the speed"
            met = None if ratio is None else 1 / ratio >= self.least_speed
        elif self.most_ratio is not None:
            target = f"at most {self.most_ratio:g}× the {self._quantity}"
            met = None if ratio is None else ratio <= self.most_ratio
        verdict = "" if met is None else "yes" if met else "**no**"
        ours, theirs = self._amount(self.ours), self._amount(self.theirs)
        return [self.measure, ours, self.rival, theirs, self._comparison(ratio), target, verdict]

    @property
    def _quantity(self) -> str:
        return "time" if self.unit in ("s", "ms") else "size"

    def _comparison(self, ratio: float | None) -> str:
        if ratio is None:
            return ""
        if self.most_ratio is None and self._quantity == "time":
            return f"{1 / ratio:.2f}× the speed"
        return f"{ratio:.2f}× the {self._quantity}"

    def _amount(self, result: Result | None) -> str:
        if result is None:
            return ""
        if isinstance(result, RunFailed):
            return f"failed: {result}"
        scale, style = UNITS[self.unit]
        return f"{result / scale:{style}} {self.unit}"


def table(rows: Sequence[Row]) -> str:
    lines = [HEADINGS, ["---"] * len(HEADINGS), *(row.cells() for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def hardware() -> str:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return (
        f"{processor()}, {cores} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB of memory, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    )


def processor() -> str:
    if lscpu := shutil.which("lscpu"):
        description = subprocess.run([lscpu], capture_output=True, text=True, env={"LC_ALL": "C"}).stdout
        for line in description.splitlines():
            if line.strip().startswith("Model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or "Unnamed processor"
