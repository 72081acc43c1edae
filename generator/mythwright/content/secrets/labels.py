"""The one judgement of every label: it is marked secret, doubtful, or public."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from mythwright.content.audience import Secret
from mythwright.content.secrets.vocabulary import families, sign_in, stands_alone, words_of
from mythwright.text import fold, unaccented

_LONGEST_LABEL = 200
# Any run of these is a mark, as `DM secrets` and `Secret (GM only)` are. `DMs` by itself is a list of people.
_MARK = r"secrets?|private|spoilers?|[gd]m|(?:[gd]ms|(?:game|dungeon)masters?)(?=..)"
_RUN_OF_MARKS = re.compile(rf"(?:(?:{_MARK})(?:eyes(?=only)|only|notes?){{0,2}})+")
_PART_OF_A_MARK = re.compile(r"secret|private|spoiler|master|[gd]m")
_FOR_THE_GM_ONLY = re.compile(r"(?i)(?:[(\[:–—]| -) *[gd]m[ -]only\W*$")
_NOISE = re.compile(r"['’ʼ]s\b|[\W_]")
_LEADING_NUMBER = re.compile(r"^\d+(?=\D)")
_QUALIFIERS = re.compile(r"(?:only|notes?){1,2}$")
_SORT_PREFIX_OR_EXPORT_ID = re.compile(r"(?i)^_*(?:z{1,3}[ _.-]+|a{1,3}_+|x{1,3}_+)|[ _-]?[0-9a-f]{32}$")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_NAME_PARTS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]|[:–—|]|[ _]-+[ _]?|-+[ _]|--|\.(?=\w)")
_LAST_OF_A_SLUG = re.compile(r"(?i)(?!(?:.*[_-])?(?:the|of|an?)[_-])\S+[_-]([^\W_]+)")  # `duke_secrets`
_IN_CAPITALS = re.compile(r"(?<![^\W_])[A-Z]{3,}(?![^\W_])")


class Place(NamedTuple):
    """Where a label stands."""

    reason: str  # for withholding what it governs
    setting: str  # the list under `secret:` that adds to it
    can_mark: bool = True  # or else a label here is at most doubtful, since `**GM:** Kim` may just say who ran the game
    is_name: bool = False  # a name may hold a secret word: `The Secret of Salt`


HEADING = Place("a section under the heading “{}”", "headings")
CALLOUT = Place("a box labelled “{}”", "callouts")
LEAD_IN = Place("a passage that begins with “{}”", "headings", can_mark=False)
COLUMN = Place("a table's column “{}”", "headings", can_mark=False)
MARKER = Place("a passage after the marker “{}”", "callouts", can_mark=False)
KEY = Place("the field `{}`", "keys")
ROW = Place("the field `{}`", "fields")
INLINE_FIELD = ROW._replace(can_mark=False)
FOLDER = Place("it is in the folder {}", "folders", is_name=True)
TAG = Place("it has the tag #{}", "tags", is_name=True)
FILE_NAME = Place("its file is called “{}”", "labels", is_name=True)
ATTACHMENT = FILE_NAME._replace(can_mark=False)
TITLE = Place("it is called “{}”", "labels", can_mark=False, is_name=True)
KIND = Place("its kind is “{}”", "labels", can_mark=False, is_name=True)


class SecretWords(NamedTuple):
    """What a campaign has settled. `names` are those of public pages, which are no secret when used as labels."""

    folders: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    callouts: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()  # unlike `keys`, these hide only their value, even when it is `true`
    labels: tuple[str, ...] = ()  # these count wherever they stand
    public: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def secret_in(self, place: Place) -> tuple[str, ...]:
        return (*getattr(self, place.setting), *self.labels, *self.keys * (place.setting == "fields"))


SECRET_LISTS = SecretWords._fields[: SecretWords._fields.index("public")]


@lru_cache(maxsize=8192)
def judge(label: str, place: Place, words: SecretWords) -> Secret | None:
    label = label[:_LONGEST_LABEL].strip()
    listed_as_secret = words.secret_in(place)
    if not listed_as_secret and _is_ordinary(label) and not sign_in(label):
        return None
    own_words = _SORT_PREFIX_OR_EXPORT_ID.sub("", label)
    if (place.can_mark and is_mark(own_words)) or is_listed(label, listed_as_secret, loosely=True):
        return Secret(place.reason.format(label), label, place.setting)
    if not (_name_looks_secret(own_words, place) if place.is_name else families(words_of(own_words))):
        return _judge_sign(label, place, words)
    if is_listed(label, words.public) or (not place.is_name and fold(label.strip("[]*_:. ")) in words.names):
        return None
    return Secret(place.reason.format(label), label, place.setting, is_doubtful=True)


def _judge_sign(label: str, place: Place, words: SecretWords) -> Secret | None:
    """A padlock may also mean a locked door, so one answer settles every label that has it."""
    sign = sign_in(label)
    is_marked = bool(sign) and sign in words.secret_in(place)
    if not is_marked and (not sign or sign in words.public or is_listed(label, words.public)):
        return None
    return Secret(place.reason.format(label), sign, place.setting, is_doubtful=not is_marked)


@lru_cache(maxsize=4096)
def judge_path(path: str, place: Place, words: SecretWords) -> Secret | None:
    """A folder or a nested tag, by each of its parts. A campaign's own word may be a path, as `lore/plots` is."""
    found = []
    for part, paths in parts_of(path):
        if listed := next((own for own in paths if is_listed(own, words.secret_in(place))), None):
            return Secret(place.reason.format(part), listed, place.setting)
        secret = judge(part, place, words)
        is_settled = secret and secret.is_doubtful and any(is_listed(own, words.public) for own in paths)
        found.append(None if is_settled else secret)
    return surest(found)


def parts_of(path: str) -> list[tuple[str, list[str]]]:
    """Each part of a path, with the paths that end in it."""
    parts = path.split("/")
    return [(part, ["/".join(parts[first : last + 1]) for first in range(last)]) for last, part in enumerate(parts)]


def surest(verdicts: Iterable[Secret | None]) -> Secret | None:
    """A mark outranks a doubt, so that nobody is asked about what stays hidden anyway."""
    return min(filter(None, verdicts), key=lambda secret: secret.is_doubtful, default=None)


def is_listed(label: str, listed: Iterable[str], loosely: bool = False) -> bool:
    """Case and punctuation do not matter. `loosely` also lets `Prep` stand for `Prep notes`."""
    for word in listed:
        spellings = {bare(label), bare(_SORT_PREFIX_OR_EXPORT_ID.sub("", label))}
        spellings |= {_QUALIFIERS.sub("", own) for own in spellings if loosely}
        if bare(word) in spellings or ("*" in word and _fits_glob(label, word)):
            return True
    return False


def _fits_glob(label: str, glob: str) -> bool:
    pattern = unaccented(glob).replace("[", "[[]").removeprefix("**/").removesuffix("/**").removesuffix("/*").strip("/")
    return any(fnmatchcase(own, pattern) for own in (unaccented(label), " ".join(words_of(label))))


@lru_cache(maxsize=8192)
def bare(label: str) -> str:
    """Without case, emphasis, punctuation, "'s" or a leading number."""
    return _LEADING_NUMBER.sub("", _NOISE.sub("", unaccented(label))) or label.strip()


def _is_ordinary(label: str) -> bool:
    """Most labels hold no secret word in any spelling, and this is the quick way to tell."""
    own = words_of(label)
    return label.isascii() and len(label) < 32 and not families(own) and not _PART_OF_A_MARK.search("".join(own))


def is_mark(label: str) -> bool:
    return bool(_RUN_OF_MARKS.fullmatch(bare(label)) or _FOR_THE_GM_ONLY.search(label))


def _name_looks_secret(name: str, place: Place) -> bool:
    found = families(words_of(name))
    if not found or "game_master" in found:
        return bool(found)
    parts = _NAME_PARTS.split(name)
    if not name.isupper():
        parts += _IN_CAPITALS.findall(name)
    if place in (FILE_NAME, ATTACHMENT, FOLDER) and (slug := _LAST_OF_A_SLUG.fullmatch(name)):
        parts.append(slug[1])
    in_brackets = (families(words_of(part)) for part in _BRACKETED.findall(name))
    return any(in_brackets) or any(stands_alone(words_of(part)) for part in parts)
