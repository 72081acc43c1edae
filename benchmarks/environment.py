"""The virtual environment that holds the peers and the harness's own libraries, apart from Mythwright's."""

import getpass
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def default_folder() -> Path:
    return Path(tempfile.gettempdir(), f"mythwright-peers-{getpass.getuser()}")


def is_active(folder: Path) -> bool:
    return Path(sys.prefix).resolve() == folder.resolve()


def prepare(folder: Path) -> Path:
    """Install what is missing or out of date, and return the environment's Python."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The default name is easy to guess, in a folder where anyone can plant programs.
    if os.name == "posix" and folder.stat().st_uid != os.getuid():
        sys.exit(f"{folder} belongs to another user: choose a folder with --environment")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed = folder / "installed-requirements.txt"
    if not python.exists():
        venv.create(folder, with_pip=True)
    if not installed.exists() or installed.read_bytes() != REQUIREMENTS.read_bytes():
        print(f"Installing the peers in {folder}", file=sys.stderr)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(REQUIREMENTS)]
        if subprocess.run([python, *install], stdout=sys.stderr).returncode:
            sys.exit("pip could not install the peers")
        installed.write_bytes(REQUIREMENTS.read_bytes())
    return python
