"""Run commands, and measure their time and memory."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import psutil

SAMPLE_INTERVAL = 0.01


class RunFailed(Exception):
    """A tool failed, ran out of time, or did not produce what it was timed for."""

    def __init__(self, reason: str, output: str = "") -> None:
        super().__init__(reason)
        self.output = output


@dataclass
class Command:
    arguments: Sequence[str | Path]
    folder: Path
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Memory:
    """Peak bytes of all processes together. RSS counts shared pages in each process; PSS, on Linux, once."""

    rss: int = 0
    pss: int = 0


class Running:
    def __init__(self, command: Command, log: IO[bytes]) -> None:
        variables = {**os.environ, **command.variables}
        # An installed program has its bytecode; a checkout must be allowed to write it.
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        self._log = log
        self.name = Path(command.arguments[0]).stem
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command.arguments, cwd=command.folder, env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )

    def family(self) -> list[psutil.Process]:
        if self.process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(self.process.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def kill(self) -> None:
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def output(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def require_success(self, timeout: float) -> None:
        if self.process.returncode == 0:
            return
        if time.perf_counter() - self.started >= timeout:
            raise RunFailed(f"stopped after {timeout:g} s")
        raise RunFailed(f"{self.name} exited with {self.process.returncode}", self.output())


@contextmanager
def running(command: Command, timeout: float) -> Iterator[Running]:
    """Start a command, and leave none of its processes behind."""
    with tempfile.TemporaryFile() as log:
        started = Running(command, log)
        # `Popen.wait(timeout)` polls, and would add up to 50 ms to a time.
        watchdog = threading.Timer(timeout, started.kill)
        watchdog.start()
        try:
            yield started
        finally:
            watchdog.cancel()
            started.kill()
            started.process.wait()


def output_of(command: Command, timeout: float) -> str:
    with running(command, timeout) as started:
        started.process.wait()
        started.require_success(timeout)
        return started.output()


def seconds_for(commands: Sequence[Command], timeout: float) -> float:
    """The wall time of the commands, one after another."""
    if hasattr(os, "sync"):
        os.sync()  # Or this run pays for writing out the last one's files.
    total = 0.0
    for command in commands:
        with running(command, timeout) as started:
            started.process.wait()
            total += time.perf_counter() - started.started
            started.require_success(timeout)
    return total


def peak_memory(commands: Sequence[Command], timeout: float) -> Memory:
    """Sampling slows the commands down, so this is never done in a timed run."""
    peak = Memory()
    for command in commands:
        with running(command, timeout) as started:
            while started.process.poll() is None:
                now = memory_of(started.family())
                peak = Memory(max(peak.rss, now.rss), max(peak.pss, now.pss))
                time.sleep(SAMPLE_INTERVAL)
            started.require_success(timeout)
    return peak


def memory_of(processes: list[psutil.Process]) -> Memory:
    total = Memory()
    for process in processes:
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # It may be exiting.
            usage = process.memory_full_info() if psutil.LINUX else process.memory_info()
            total.rss += usage.rss
            total.pss += getattr(usage, "pss", 0)
    return total
