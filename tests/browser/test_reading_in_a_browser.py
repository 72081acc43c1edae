import re

import pytest
from playwright.sync_api import expect

from harness import Project

WIDTHS = pytest.mark.parametrize("width", [390, 1280])


def names_found(page, query):
    page.fill("#search-input", "")
    expect(page.locator(".search [role=status]")).to_be_empty()
    page.fill("#search-input", query)
    expect(page.locator(".search [role=status]")).not_to_be_empty()
    return page.locator("#search-results b").all_inner_texts()


@WIDTHS
def test_search_from_the_keyboard(open_page, root, width):
    page = open_page(root, "tales/halves.html", width)
    page.keyboard.press("/")
    page.keyboard.type("hallo")
    expect(page.locator("#search-results b").first).to_have_text("Halloo")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{root}tales/halloo-holds-his-tongue.html")
    page.click(".search-open")
    page.keyboard.type("aunt vin")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{root}gods/aunt-vinegar.html")


def test_search_finds_by_prefix_whatever_the_accents_with_names_first(open_page, tmp_path):
    project = Project(tmp_path).write(
        {f"lore/Filler {number}.md": f"The word{number}x is common." for number in range(900)}
    )
    project.write(
        {
            "Città del Sole.md": "A town.",
            "Almanac.md": "Of the città, and of Ærø, the **Straße** and 東京都. To be or not.",
            "Maud.md": "---\naliases: [The Charcoal Widow]\n---\nОна жжёт уголь <i>&amp;</i> sells it.",
            "Odd.md": '---\ntitle: "<img src=x onerror=alert(1)> </script>"\n---\n',
        }
    ).site()
    page = open_page(f"{(tmp_path / 'site').as_uri()}/", "index.html")
    page.keyboard.press("Control+k")
    assert names_found(page, "CITTA") == names_found(page, "cittá") == ["Città del Sole", "Almanac"]
    for query in ("aero", "ærø", "strasse", "京都", "to be or not"):
        assert names_found(page, query) == ["Almanac"], query
    for query in ("charcoal wid", "жжет", "УГО"):
        assert names_found(page, query) == ["Maud"], query
    assert names_found(page, "word899x") == ["Filler 899"]
    assert names_found(page, "filler 12")[0] == "Filler 12"
    assert names_found(page, "onerror") == ["<img src=x onerror=alert(1)> </script>"]
    assert names_found(page, "amp") == names_found(page, "zzz") == []
    assert len(names_found(page, "common")) == 10
    expect(page.locator(".search [role=status]")).to_contain_text("900")
    page.click(".search-more")
    expect(page.locator("#search-results a")).to_have_count(20)


@WIDTHS
def test_a_preview_shows_on_hover_and_on_focus(open_page, root, width):
    page = open_page(root, "tales/a-little-longer.html", width)
    preview = page.locator(".preview")
    page.locator(".prose a", has_text="Halloo").first.hover()
    expect(preview.locator("b")).to_have_text("Halloo")
    box = preview.bounding_box()
    assert 0 <= box["x"] <= width - box["width"]
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    page.locator(".prose a").first.focus()
    page.keyboard.press("Tab")
    expect(preview.locator("b")).to_have_text("Oda")
    expect(preview).to_be_visible()


@WIDTHS
def test_the_slider_steps_through_the_tales_and_keeps_its_place_in_the_address(open_page, root, width):
    page = open_page(root, "atlas/index.html#after=7", width, has_touch=True)
    slider, caption = page.locator("input[type=range]"), page.locator(".atlas-caption > :not([hidden])")
    acre = page.locator('.map a[href$="the-shouting-acre.html"]:visible')
    town = page.locator('.map a[href$="eelmarket.html"]:visible circle').first
    expect(caption).to_contain_text("Too Many Prayers")
    assert acre.count()
    where = town.evaluate("mark => JSON.stringify([mark.getBBox().x, mark.getBBox().y])")
    slider.press("ArrowRight")
    expect(page).to_have_url(re.compile("#after=8$"))
    expect(caption).to_contain_text("The First Scorch becomes the White Mile")
    expect(acre).to_have_count(0)
    assert town.evaluate("mark => JSON.stringify([mark.getBBox().x, mark.getBBox().y])") == where
    slider.click(position={"x": 2, "y": 10})
    expect(page).to_have_url(re.compile("#after=0$"))
    slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 10})
    expect(caption).to_contain_text("Halves")


def test_reading_needs_no_javascript(open_page, root):
    page = open_page(root, "index.html", java_script_enabled=False)
    page.click(".small-atlas")
    page.locator('.map a[href$="eelmarket.html"]:visible text').first.click()
    expect(page.locator("h1")).to_have_text("Eelmarket")
    page.click(".search-open")
    expect(page.locator("h1")).to_have_text("Index")


def test_the_book_prints_a_tale_to_a_page(open_page, published):
    page = open_page(f"{published.as_uri()}/", "our/world/book/index.html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) >= 14
