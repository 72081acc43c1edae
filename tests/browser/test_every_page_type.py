import pytest
from axe_playwright_python.sync_playwright import Axe

PAGE_TYPES = """
index.html chronicle/index.html explanations/index.html book/index.html atlas/index.html stunts/index.html
session/index.html index/index.html index/gods.html index/regions.html index/rituals.html index/tags.html
folders/lore.html tags/household.html tales/a-little-longer.html gods/burr.html gods/oda.html monsters/the-arrears.html
regions/the-long-table.html regions/the-first-scorch.html communities/second-helping.html artifacts/the-tongs.html
heroes/edda-pinch.html rituals/leaving-a-light-on.html notes/the-house.html notes/things-still-owed.html
notes/the-terms-of-the-loan.html 404.html"""
GM_PAGES = (
    "session/index.html tales/quarter-day.html notes/the-ninefold-lease.html gods/the-neighbour.html index/notes.html"
)


def violations(page):
    found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
    return [(violation["id"], [node["html"][:120] for node in violation["nodes"][:3]]) for violation in found]


@pytest.mark.parametrize("width", [390, 1280])
def test_no_page_scrolls_sideways_logs_an_error_or_asks_another_host(open_page, root, width):
    page = open_page(root, "index.html", width)
    for address in PAGE_TYPES.split():
        page.goto(root + address)
        assert page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth)") <= width, address


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390), ("light", 390), ("dark", 1280)])
def test_no_page_has_an_axe_violation(open_page, published, theme, width):
    root = f"{published.as_uri()}/"
    page = open_page(root, "our/world/index.html", width, color_scheme=theme, reduced_motion="reduce")
    page.keyboard.press("/")
    page.keyboard.type("sun")
    page.wait_for_selector("#search-results a")
    found = {"search": violations(page)}
    for address in (*(f"our/world/{own}" for own in PAGE_TYPES.split()), *(f"gm/{own}" for own in GM_PAGES.split())):
        page.goto(root + address)
        found[address] = violations(page)
    assert {address: faults for address, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    "address", ["index.html", "notes/the-house.html", "tales/a-little-longer.html", "gods/halloo.html"]
)
def test_an_ordinary_page_needs_under_150_kb_on_a_first_visit(open_page, published, address):
    root = f"{(published / 'our/world').as_uri()}/"
    page = open_page(root, "404.html")
    asked = set()
    page.on("request", lambda request: asked.add(request.url.removeprefix(root)))
    page.goto(root + address)
    page.evaluate("document.fonts.ready")
    assert any(name.endswith(".woff2") for name in asked)
    assert sum((published / "our/world" / name).stat().st_size for name in asked) < 150_000
