"""Where the links of an edition's prose lead. An edition holds no secret page, so a link to one leads nowhere."""

import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property

from mythwright.content import limits
from mythwright.content.campaign import Campaign
from mythwright.content.fields.values import unbracketed
from mythwright.content.files.find import MEDIUM_OF
from mythwright.content.linking.names import Attachments
from mythwright.content.linking.page_finder import PageFinder, page_finder
from mythwright.content.linking.restatements import restatements
from mythwright.content.linking.sections import anchor, section_of
from mythwright.content.model import CALL, EMBED, LINK, MENTION, SLOTS, TAG, Attachment, Entry, Link, Prose
from mythwright.problems import Problem, Refusal, Spot, WrongCall
from mythwright.text import listed, nearest

_MOST_GUESSES = 20
Section = tuple[str, str]  # an entry's id, and a heading in it


class Linker:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.finders = [_finder_among(campaign, secret) for secret in (False, True)]
        self.unambiguous = {name: campaign.entries[own] for name, own in self.finders[0].unambiguous.items()}
        self.found: dict[tuple[str, str], Entry | Attachment | None] = {}
        self.sections: dict[Section, Prose | None] = {}

    @property
    def public_names(self) -> Collection[str]:
        return self.finders[0].names.by_name

    @cached_property
    def attachments(self) -> list[Attachments]:
        every = self.campaign.attachments
        return [Attachments(file for file in every if bool(file.secret) == secret) for secret in (False, True)]

    def find(self, target: str, source: Entry) -> Entry | Attachment | None:
        if target in self.unambiguous:
            return self.unambiguous[target]
        if not target:
            return source if source.kind != "world" else None
        return self.find_from(folder_of(source), target)

    def find_from(self, folder: str, target: str) -> Entry | Attachment | None:
        if (key := (target, folder)) not in self.found:
            self.found[key] = self._search(*key)
        return self.found[key]

    def _search(self, target: str, folder: str) -> Entry | Attachment | None:
        is_medium = target.rpartition(".")[2].lower() in MEDIUM_OF
        for tier, finder in enumerate(self.finders):
            if is_medium and (file := self.attachments[tier].find(target, folder)):
                return file
            if subject := finder.linked(target, folder):
                return self.campaign.entries[subject]
            if self.drawings[tier].by_path and (file := self.drawings[tier].find(target.removesuffix(".md"), folder)):
                return self.attachments[tier].by_path[file.drawing]
        return None

    @cached_property
    def drawings(self) -> list[Attachments]:
        """The exports of Excalidraw notes, each with its own path and its note's swapped."""
        every = [
            file._replace(path=file.drawing, drawing=file.path) for file in self.campaign.attachments if file.drawing
        ]
        return [Attachments(file for file in every if bool(file.secret) == secret) for secret in (False, True)]

    @cached_property
    def names_by_initial(self) -> dict[str, list[str]]:
        """Of the public pages and of all attachments: what a link that leads nowhere may have meant."""
        names: dict[str, list[str]] = {}
        for name in (*self.public_names, *(file.path.rpartition("/")[2] for file in self.campaign.attachments)):
            names.setdefault(name[:1].lower(), []).append(name)
        return names

    def pictures_in(self, folder: str) -> list[Attachment]:
        return self._pictures_by_folder.get(folder.casefold(), [])

    @cached_property
    def _pictures_by_folder(self) -> dict[str, list[Attachment]]:
        pictures: dict[str, list[Attachment]] = {}
        for file in self.campaign.attachments:
            if medium_of(file) == "image":
                pictures.setdefault(file.path.rpartition("/")[0].casefold(), []).append(file)
        return pictures

    def entry_called(self, name: str) -> Entry:
        """For a name given on the command line."""
        typed = unbracketed(unicodedata.normalize("NFC", name.strip()))
        named = next(filter(None, (finder.names.candidates(typed, "") for finder in self.finders)), [])
        found = [self.campaign.entries[entry.id] for entry in named]
        bearing_rules = [entry for entry in found if entry.kind not in ("note", "tale")]
        found = list({entry.id: entry for entry in bearing_rules or found}.values())
        if len(found) > 1:
            raise WrongCall(f"“{name}” could mean {listed((entry.id for entry in found), 'or')}. Give the path of one.")
        if not found:
            guess = nearest(typed, (entry.name for entry in self.campaign.entries.values()))
            raise WrongCall(
                f"Nothing in the campaign is called “{name}”." + (f" Did you mean “{guess}”?" if guess else "")
            )
        return found[0]

    def picture(self, entry: Entry, key: str = "image") -> Attachment | None:
        found = self.find(unbracketed(entry.fields[key]), entry) if entry.fields.get(key) else None
        return found if isinstance(found, Attachment) and medium_of(found) == "image" else None

    def section(self, entry: Entry, heading: str) -> Prose | None:
        """What an embed of the entry, or of one of its headings or blocks, shows."""
        if (entry.id, heading) not in self.sections:
            self.sections[entry.id, heading] = section_of(entry, heading)
        return self.sections[entry.id, heading]

    def embeds(self, prose: Prose, source: Entry) -> Iterator[tuple[Link, Entry, Prose]]:
        for link in used_links(prose):
            target = self.find(link.target, source) if link.kind == EMBED else None
            if isinstance(target, Entry) and (shown := self.section(target, link.heading)):
                yield link, target, shown


def _finder_among(campaign: Campaign, secret: bool) -> PageFinder:
    """Among the secret pages and the names that are given in secret, or among the public ones."""
    entries = campaign.entries
    pages = [(own.id, own.kind, own.name, own.aliases) for own in entries.values() if bool(own.secret) == secret]
    given = [
        (name, event.subject)
        for tale in campaign.tales
        for event in tale.events
        if event.verb == "set" and event.subject in entries
        if bool(event.secret or entries[event.subject].secret) == secret
        for name in event.given_names
    ]
    return page_finder(tuple(pages), tuple(given))


def folder_of(source: Entry) -> str:
    """Where the paths of its links start."""
    return source.id.rpartition("/")[0] if source.has_file else ""


def medium_of(file: Attachment) -> str:
    return MEDIUM_OF[file.path.rpartition(".")[2].lower()]


def used_links(prose: Prose) -> Iterator[Link]:
    """A section keeps its whole page's links, and uses some of them."""
    return (prose.links[int(index)] for index in SLOTS.findall(prose.html))


def check_links(linker: Linker) -> tuple[list[Problem], dict[Attachment, Spot]]:
    """Links that lead nowhere and embeds past their limits; and each attachment that is used, with its first use."""
    problems: list[Problem] = []
    used: dict[Attachment, Spot] = {}
    guesses: dict[str, str] = {}
    unambiguous = linker.unambiguous
    embedding: list[Entry] = []
    pages = [(entry.id, entry) for entry in (linker.campaign.world, *linker.campaign.entries.values())]
    for file, entry in (*pages, *restatements(linker.campaign)):
        pictures = [(key, entry.fields[key]) for key in ("image", "map") if key in entry.fields]
        links = [
            link
            for prose in entry.proses()
            for link in prose.links
            if link.kind == EMBED or (link.kind != TAG and (link.heading or link.target not in unambiguous))
        ]
        links += [Link(EMBED, unbracketed(name), "", "", *entry.at(key)[1:3]) for key, name in pictures]
        for link in links:
            if link.kind == CALL:
                used |= {
                    own: link.spot(file) for own in linker.pictures_in(link.target) if link.target and own not in used
                }
                continue
            found = linker.find(link.target, entry)
            is_checked = link.hidden != "comment" and (link.kind, link.caption) != (LINK, MENTION)
            if isinstance(found, Attachment):
                used.setdefault(found, link.spot(file))
            elif found is None and is_checked:
                problems.append(_broken(link, file, linker, guesses))
            elif found and is_checked and link.heading and anchor(found, link.heading) is None:
                problems.append(_missing_heading(link, file, found))
            elif link.kind == EMBED and embedding[-1:] != [entry]:
                embedding.append(entry)
    try:
        for entry in embedding:
            _check_embeds(entry, linker)
    except Refusal as refusal:
        problems.append(refusal.problem)
    return problems, used


def _missing_heading(link: Link, file: str, page: Entry) -> Problem:
    what = "block" if link.heading.startswith("^") else "heading"
    message = f"“{link.target or page.name}” has no {what} “{link.heading}”."
    fix = f"give the {what} as that page has it now, or remove `#{link.heading}`."
    return Problem("broken-link", link.spot(file), message, fix, "warning", subject=f"{link.target}#{link.heading}")


def _broken(link: Link, file: str, linker: Linker, guesses: dict[str, str]) -> Problem:
    target, spot = link.target.removeprefix("./"), link.spot(file)
    if "://" in target:
        message = f"“{target}” is on another host, and the site loads nothing from elsewhere."
        fix = "save the picture in the campaign, and name that file."
        return Problem("broken-link", spot, message, fix, "warning", subject=target)
    if target.removesuffix(".md").endswith(".excalidraw"):
        message = f"No picture of the drawing “{target}” lies beside it."
        fix = "turn on “Auto-export SVG” in Excalidraw's settings, and save the drawing again."
        return Problem("broken-link", spot, message, fix, "warning", subject=target)
    if target not in guesses and len(guesses) < _MOST_GUESSES:
        choices = linker.names_by_initial.get(target[:1].lower(), [])
        guesses[target] = nearest(target, choices, 0.8) or ""
    fix = f"did you mean “{guesses[target]}”?" if guesses.get(target) else "add that page or file, or remove the link."
    return Problem("broken-link", spot, f"The link to “{target}” leads nowhere.", fix, "warning", subject=target)


def _check_embeds(page: Entry, linker: Linker) -> None:
    """Follows embeds as the site will. One that leads back to where it came from is shown as a link."""
    count = size = 0
    pending: list[tuple[Prose, Entry, tuple[Section, ...], Spot | None]]
    pending = [(prose, page, ((page.id, ""),), None) for prose in page.proses()]
    while pending:
        prose, source, trail, outermost = pending.pop()
        for link, target, shown in linker.embeds(prose, source):
            if (target.id, link.heading) in trail:
                continue
            count, size = count + 1, size + len(shown.html)
            spot = outermost or link.spot(page.id)
            for amount, most, message in (
                (len(trail), limits.EMBED_DEPTH, "Embeds are nested more than {:,} deep here."),
                (count, limits.EMBEDS_IN_A_PAGE, "This page embeds more than {:,} notes, counting those inside them."),
                (size, limits.EMBEDDED_BYTES, "This page embeds more than {:,} characters."),
            ):
                if amount > most:
                    raise limits.exceeded(
                        spot, message.format(most), "turn some embeds into links by removing the `!`."
                    )
            pending.append((shown, target, (*trail, (target.id, link.heading)), spot))
