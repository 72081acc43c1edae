"""Proof that a tool did the work that it was timed for."""

from collections import Counter
from pathlib import Path

from pages import Campaign, Page
from processes import RunFailed


def require_file(path: Path, holding: str = "") -> None:
    if not path.is_file():
        raise RunFailed(f"did not write {path.name}")
    if holding and holding.encode() not in path.read_bytes():
        raise RunFailed(f"{path.name} lacks its text")


def require_site(campaign: Campaign, site: Path, addressed: list[Page]) -> None:
    """The site is as large as the campaign, has `addressed` at their addresses, and holds the prose and images."""
    for page in addressed:
        require_file(site / f"{page.address}.html")
    note = campaign.ordinary_note
    require_file(site / f"{note.address}.html", holding=" ".join(note.body.split()[:2]))
    written = Counter(path.suffix for path in site.rglob("*"))
    if written[".html"] < len(campaign.public()):
        raise RunFailed(f"wrote only {written['.html']} pages")
    if written[".jpg"] + written[".webp"] < len(campaign.images):
        raise RunFailed("left out images")
