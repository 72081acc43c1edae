"""Where links lead among some pages. That depends only on their names, so the editions share the work."""

from functools import lru_cache

from mythwright.content.linking.names import Names
from mythwright.content.model import Entry

Named = tuple[str, str, str, tuple[str, ...]]  # a page's id, kind, name and aliases
Given = tuple[str, str]  # a name that a tale gives, and its page's id


class PageFinder:
    def __init__(self, pages: tuple[Named, ...], given: tuple[Given, ...]) -> None:
        self.names = names = Names(Entry(own, kind, name, "", "", aliases) for own, kind, name, aliases in pages)
        for name, subject in given:
            names.add_alias(name, Entry(subject, "note", name))
        # Most names mean one page, wherever they are written.
        self.unambiguous = {
            name: found[0].id
            for name, found in names.by_name.items()
            if len(found) == 1 and "." not in name and "/" not in name and names.files_called(name) in (found, [])
        }
        self._found: dict[tuple[str, str], str | None] = {}

    def linked(self, target: str, folder: str) -> str | None:
        """The id of the page that a link from that folder leads to."""
        if (key := (target, folder)) not in self._found:
            entry = self.names.linked(target, folder)
            self._found[key] = entry.id if entry else None
        return self._found[key]


@lru_cache(maxsize=4)
def page_finder(pages: tuple[Named, ...], given: tuple[Given, ...]) -> PageFinder:
    return PageFinder(pages, given)
