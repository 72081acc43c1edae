"""What a reader loads and waits for, with the site opened from disk. Bytes are uncompressed."""

import re
import shutil
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Error, Page, Request, sync_playwright

from arena import Arena
from pages import Campaign
from processes import RunFailed, seconds_for
from report import Row

SEARCH_INPUT, SEARCH_RESULT = "#search-input", "#search-results a"
KEYSTROKE_MS = 100
QUIET_MS = 500
SEARCH_TIMEOUT_MS = 10_000

# Timed inside the page, where the driver's round trips do not count: from the input event to a change that leaves
# results on show.
START_STOPWATCH = """result => {
  addEventListener("input", () => {
    const typed = performance.now();
    new MutationObserver(() => {
      if (document.querySelector(result)) window.searchMilliseconds ??= performance.now() - typed;
    }).observe(document.querySelector("#search-results"), { childList: true, subtree: true });
  }, { capture: true, once: true });
}"""


def browser_rows(arena: Arena) -> list[Row]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise RunFailed("no chromium on PATH")
    site = arena.new_path("site")
    arena.build(seconds_for, site)
    note = site / f"{arena.campaign.ordinary_note.address}.html"
    try:
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
            rows = [Row("first visit to a note, images aside", visit_bytes(browser, note), "KB", under=150)]
            for kind, word in search_words(arena.campaign).items():
                measure = f"first search for a {kind} word"
                seconds = statistics.median(search_seconds(browser, note, word) for _ in range(arena.settings.runs))
                rows.append(Row(f"{measure}, typed key by key", search_bytes(browser, note, word), "KB", under=500))
                rows.append(Row(f"{measure}, entered at once", seconds, "ms", under=200))
            return rows
    except Error as error:
        raise RunFailed(error.message.splitlines()[0], error.message) from error


def search_words(campaign: Campaign) -> dict[str, str]:
    """The commonest and the rarest word of one note, so that both have results."""
    used = set(re.findall(r"\b[a-z]{4,}\b", campaign.ordinary_note.body))
    by_frequency = [word for word in campaign.vocabulary if word in used]
    return {"common": by_frequency[0], "rare": by_frequency[-1]}


@contextmanager
def first_visit(browser: Browser, file: Path) -> Iterator[tuple[Page, list[Request]]]:
    """A page in a new profile, with the growing list of what it asks for."""
    with browser.new_context() as context:
        page = context.new_page()
        requests: list[Request] = []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(file.as_uri())
        page.wait_for_timeout(QUIET_MS)
        yield page, requests


def loaded_bytes(requests: list[Request]) -> int:
    urls = [urlsplit(request.url) for request in requests if request.resource_type != "image"]
    return sum(Path(path).stat().st_size for path in {url2pathname(url.path) for url in urls if url.scheme == "file"})


def visit_bytes(browser: Browser, file: Path) -> int:
    with first_visit(browser, file) as (_, requests):
        return loaded_bytes(requests)


def search_bytes(browser: Browser, file: Path, word: str) -> int:
    """Typing is the costly way to search: each prefix may load a part of the index."""
    with first_visit(browser, file) as (page, requests):
        requests.clear()
        page.keyboard.press("/")
        page.locator(SEARCH_INPUT).press_sequentially(word, delay=KEYSTROKE_MS)
        page.wait_for_selector(SEARCH_RESULT)
        page.wait_for_timeout(QUIET_MS)
        return loaded_bytes(requests)


def search_seconds(browser: Browser, file: Path, word: str) -> float:
    """The word goes in at once: typed, its first letter's results would stop the clock."""
    with first_visit(browser, file) as (page, _):
        page.evaluate(START_STOPWATCH, SEARCH_RESULT)
        page.keyboard.press("/")
        page.fill(SEARCH_INPUT, word)
        # Polled from here, since `wait_for_function` needs `eval`, which a page's security policy may forbid.
        for _ in range(SEARCH_TIMEOUT_MS // KEYSTROKE_MS):
            page.wait_for_timeout(KEYSTROKE_MS)
            if (milliseconds := page.evaluate("() => window.searchMilliseconds")) is not None:
                return float(milliseconds) / 1_000
        raise RunFailed(f"no results for {word}")
