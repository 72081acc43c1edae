"""Indexes by kind, folder and tag."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mythwright.content.model import Entry
from mythwright.content.stock_rituals import STOCK_RITUALS
from mythwright.site.addresses import BOOK, EXPLANATIONS, FOLDER_OF, STUNTS
from mythwright.site.edition import Edition
from mythwright.site.pages.page import Context, Page, Route, card, paged, portrait

INDEX, TAGS, FOLDERS, KINDS = "index/index.html", "index/tags.html", "index/folders.html", "index/kinds.html"
_CARDS, _PORTRAITS, _LINKS, _IN_THE_OVERVIEW = 60, 18, 200, 40


class Shelf(NamedTuple):
    url: str
    title: str
    entries: Sequence[Entry]


class Shelves(NamedTuple):
    kinds: list[Shelf]
    groups: list[Shelf]  # the notes' own kinds
    folders: list[Shelf]
    tags: list[Shelf]


def kind_url(kind: str) -> str:
    return f"index/{FOLDER_OF[kind]}.html"


def ways(edition: Edition, *kinds: str) -> list[tuple[str, str]]:
    """Links to those of the kinds' indexes that there are, and to the stunt table."""
    found = [(kind_url(kind), edition.words[f"kinds_{kind}"]) for kind in kinds if edition.of_kind[kind]]
    return [] if edition.campaign.is_plain_wiki else [*found, (STUNTS, edition.words["stunt_table"])]


def shelves_of(edition: Edition) -> Shelves:
    if "shelves" not in edition.worked_out:
        edition.worked_out["shelves"] = _shelves(edition)
    shelves: Shelves = edition.worked_out["shelves"]
    return shelves


def _shelves(edition: Edition) -> Shelves:
    groups: dict[str, list[Entry]] = {}
    folders: dict[str, list[Entry]] = {path: [] for path in edition.folders}
    for entry in edition.by_name:
        groups.setdefault(entry.group, []).append(entry)
        folders.get(entry.folder, []).append(entry)
    of_kind = edition.of_kind | {"tale": sorted(edition.of_kind["tale"], key=lambda tale: tale.fields["number"])}
    has_stock = bool(of_kind["hero"])
    return Shelves(
        [
            Shelf(kind_url(kind), edition.words[f"kinds_{kind}"], entries)
            for kind, entries in of_kind.items()
            if entries or (kind == "ritual" and has_stock)
        ],
        [
            Shelf(edition.addresses.claim("kinds", group, group), edition.kind_label(entries[0]), entries)
            for group, entries in sorted(groups.items())
            if group
        ],
        [Shelf(edition.folders[path], path, entries) for path, entries in folders.items()],
        sorted(
            (Shelf(url, f"#{edition.tag_names[url]}", entries) for url, entries in edition.tagged.items()),
            key=lambda shelf: shelf.url,
        ),
    )


def routes(edition: Edition) -> Iterator[Route]:
    shelves = shelves_of(edition)
    yield INDEX, partial(_index, edition)
    for url, word, own in (
        (KINDS, "kinds", shelves.groups),
        (FOLDERS, "folders", shelves.folders),
        (TAGS, "tags", shelves.tags),
    ):
        if own:
            yield (
                url,
                partial(
                    paged, url, "links.html", {"title": edition.words[word], "section": "index"}, own, _LINKS, _link
                ),
            )
    for word, own in zip(("index", "kinds", "folder", "tag"), shelves, strict=True):
        for shelf in own:
            yield shelf.url, partial(_shelf, edition, shelf, edition.words[word])


def _index(edition: Edition) -> list[Page]:
    tellings = [(EXPLANATIONS, edition.words["explanations"]), (BOOK, edition.words["book"])] if edition.tales else []
    context = {"title": edition.words["index"], "section": "index", "ways": tellings + ways(edition)}
    return [Page(INDEX, "index.html", overview(edition) | context)]


def _link(shelf: Shelf) -> tuple[str, str, str]:
    return shelf.url, shelf.title, str(len(shelf.entries) or "")


def overview(edition: Edition) -> Context:
    shelves = shelves_of(edition)

    def some(own: Sequence[Shelf], url: str) -> Context:
        fullest = sorted(own, key=lambda shelf: (shelf.title.count("/"), -len(shelf.entries)))[:_IN_THE_OVERVIEW]
        more = len(own) - len(fullest)
        return {
            "rows": [_link(shelf) for shelf in sorted(fullest, key=lambda shelf: shelf.title.casefold())],
            "more": (url, more) if more else None,
        }

    return {
        "kinds": [_link(shelf) for shelf in shelves.kinds],
        "groups": some(shelves.groups, KINDS),
        "folders": some(shelves.folders, FOLDERS),
        "tags": some(shelves.tags, TAGS),
    }


def _shelf(edition: Edition, shelf: Shelf, kind: str) -> list[Page]:
    is_pantheon = shelf.url in (kind_url("god"), kind_url("monster"))
    context: Context = {"title": shelf.title, "kind": kind, "section": "gods" if is_pantheon else "index"}
    if is_pantheon:
        context["ways"] = ways(edition, "monster" if shelf.url == kind_url("god") else "god", "hero")
    if shelf.url.startswith("folders/"):
        inner = [other for other in shelves_of(edition).folders if other.title.rpartition("/")[0] == shelf.title]
        above, _, context["title"] = shelf.title.rpartition("/")
        context["above"] = (edition.folders[above], above, "") if above else None
        context["inner"] = [_link(other._replace(title=other.title.rpartition("/")[2])) for other in inner[:_LINKS]]
    if shelf.url == kind_url("ritual"):
        context["stock"] = [
            (ritual.name, edition.words[f"ritual_{ritual.fields['type']}"], ritual.fields["summary"].replace("`", ""))
            for ritual in STOCK_RITUALS.values()
        ]
    show = partial(portrait if is_pantheon else card, edition)
    return paged(
        shelf.url,
        "list.html",
        context | {"is_pantheon": is_pantheon},
        shelf.entries,
        _PORTRAITS if is_pantheon else _CARDS,
        show,
    )
