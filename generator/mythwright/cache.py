"""What one run remembers for the next. It holds secrets and is trusted, so it lies outside every repository."""

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from mythwright import __version__
from mythwright.repository import repository_around
from mythwright.resources import SCHEMAS

_DIGEST_BYTES = 20


def digest(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()[:_DIGEST_BYTES]


def fingerprint(stamp: bytes, data: object) -> bytes:
    """A digest of plain data. With no memo, equal data pickles alike whichever parts of it are one object."""
    pickler = pickle.Pickler(stream := io.BytesIO())
    pickler.fast = True
    pickler.dump(data)
    return digest(stamp, stream.getvalue())


@cache
def program_stamp() -> bytes:
    """Changes whenever Mythwright, its schemas or its libraries do, so no cache outlives the code that made it."""
    files = sorted([*_files_under(os.path.dirname(__file__)), *_files_under(str(SCHEMAS))])
    stamps = [(file, (status := os.stat(file)).st_mtime_ns, status.st_size) for file in files]
    return fingerprint(__version__.encode(), (sys.version, stamps, sorted(_installed_libraries())))


def _files_under(top: str) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        yield from (os.path.join(folder, name) for name in names)


def _installed_libraries() -> Iterator[str]:
    """Each one's name and version, from the name of its metadata folder. importlib.metadata is slow to import."""
    for folder in sys.path:
        with suppress(OSError):
            yield from (name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))


class _RecordsOnly(pickle.Unpickler):
    """Builds plain data and Mythwright's own records, and can be made to call nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        is_ours = module.startswith("mythwright.") and "__" not in module and "." not in name
        found = super().find_class(module, name) if is_ours else None
        if not isinstance(found, type) or found.__module__ != module or not _is_record(found):
            raise pickle.UnpicklingError(name)
        return found


def _is_record(sort: type) -> bool:
    return is_dataclass(sort) or issubclass(sort, tuple | list | dict | set | frozenset | str | int | Enum)


def _seal(name: str, body: bytes) -> bytes:
    hasher = hashlib.sha256(program_stamp() + name.encode())
    hasher.update(body)  # it is too large to copy
    return hasher.digest()[:_DIGEST_BYTES]


class Cache:
    """Values by name. One that is missing, damaged or made by other code reads as None."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    @classmethod
    def of(cls, campaign: Path, *untrusted: Path) -> "Cache":
        """The campaign's cache, or none if it would lie in a repository or in one of the `untrusted` folders."""
        chosen = os.environ.get("MYTHWRIGHT_CACHE")
        if not chosen:
            from platformdirs import user_cache_dir

            chosen = user_cache_dir("mythwright", appauthor=False)
        home = Path(chosen).absolute()
        for place in (home, home.resolve()):
            if repository_around(place) or any(map(place.is_relative_to, (campaign, *untrusted))):
                return cls()
        return cls(home / digest(os.fsencode(campaign)).hex())

    def has(self, name: str) -> bool:
        return self.folder is not None and os.path.exists(self.folder / name)

    def read(self, name: str) -> Any:
        if self.folder is None:
            return None
        with suppress(OSError, pickle.UnpicklingError):
            with (self.folder / name).open("rb", buffering=0) as file:
                seal, body = file.read(_DIGEST_BYTES), file.readall()
            if seal == _seal(name, body):
                return _RecordsOnly(io.BytesIO(body)).load()
        return None

    def write(self, name: str, value: object) -> None:
        if self.folder is None:
            return
        body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A torn write fails its seal, so it needs no temporary file.
            with (self.folder / name).open("wb") as file:
                file.writelines((_seal(name, body), body))
