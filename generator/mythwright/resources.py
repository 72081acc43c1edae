"""Where the schemas and templates were installed."""

from importlib import import_module
from pathlib import Path

SCHEMAS, TEMPLATES = (Path(import_module(f"mythwright.{name}").__path__[0]) for name in ("schema", "templates"))
