"""What one run remembers for the next. It holds secrets and is trusted, so it lies outside every repository."""

import hashlib
import io
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from mythwright.resources import SCHEMAS

_DIGEST_BYTES = 20
_RECORD_MODULES = ("mythwright.content.model", "mythwright.problems")
_LIBRARIES = ("jinja2", "jsonschema", "markdown_it", "mdit_py_plugins", "nh3", "PIL", "ruamel.yaml")


def digest(*parts: bytes) -> bytes:
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(part)
    return hasher.digest()[:_DIGEST_BYTES]


@cache
def program_stamp() -> bytes:
    """Changes whenever Mythwright, its schemas or its libraries do, so no cache outlives the code that made it."""
    from importlib.util import find_spec

    files = [*Path(__file__).parent.rglob("*.py"), *SCHEMAS.glob("*.json")]
    files += [Path(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    stamps = sorted((str(file), (status := file.stat()).st_mtime_ns, status.st_size) for file in files)
    return digest(repr((sys.version, stamps)).encode())


class _RecordsOnly(pickle.Unpickler):
    """Builds plain data and Mythwright's own records, and can be made to call nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        found = vars(sys.modules[module]).get(name) if module in _RECORD_MODULES else None
        if not isinstance(found, type) or found.__module__ != module:
            raise pickle.UnpicklingError(name)
        return found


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
        around = {*home.parents, home, *home.resolve().parents, home.resolve()}
        if any(folder in (campaign, *untrusted) or (folder / ".git").exists() for folder in around):
            return cls()
        return cls(home / digest(os.fsencode(campaign)).hex())

    def read(self, name: str) -> Any:
        if self.folder is None:
            return None
        with suppress(OSError, pickle.UnpicklingError):
            stored = (self.folder / name).read_bytes()
            seal, body = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
            if seal == digest(program_stamp(), name.encode(), body):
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
                file.writelines((digest(program_stamp(), name.encode(), body), body))
