"""Writing several files, all or none."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mythwright.problems import WrongCall


def write_all(changes: Mapping[Path, tuple[bytes, bytes]], move: tuple[Path, Path] | None) -> None:
    """`changes` gives each file's bytes before and after.

    All that can run out of room is done first, so going forward and going back take only renames.
    """
    spares: list[Path] = []
    staged: list[tuple[Path, Path, Path]] = []
    replaced: list[tuple[Path, Path]] = []
    try:
        for path, (before, after) in changes.items():
            if path.read_bytes() != before:
                raise WrongCall(f"Nothing was renamed: {path} was changed meanwhile. Try again.")
            if not os.access(path, os.W_OK):
                raise PermissionError(0, "Nothing was renamed, because a file is read-only", str(path))
            new = _spare(path, after, spares)
            staged.append((path, new, _backup(path, new.with_suffix(".old"), spares)))
        for path, new, old in staged:
            replaced.append((path, old))
            os.replace(new, path)
        if move:
            os.rename(*move)
    except BaseException:
        for path, old in replaced:
            try:
                os.replace(old, path)
            except OSError:
                if path.read_bytes() != changes[path][0]:
                    path.write_bytes(changes[path][0])
        raise
    finally:
        for spare in spares:
            with suppress(OSError):
                spare.unlink()


def _backup(path: Path, backup: Path, spares: list[Path]) -> Path:
    spares.append(backup)
    try:
        os.link(path, backup)
    except OSError:  # not every file system has hard links
        shutil.copy2(path, backup)
    return backup


def _spare(beside: Path, data: bytes, spares: list[Path]) -> Path:
    """Its name starts with a dot, so it is never read as a page."""
    handle, name = tempfile.mkstemp(prefix=".mythwright-", dir=beside.parent)
    spares.append(Path(name))
    with open(handle, "wb") as file:
        file.write(data)
    shutil.copymode(beside, name)
    return spares[-1]
