import http.client
import re
import socket
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from harness import COMMAND


@contextmanager
def serving(project, *options):
    command = [*COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, cwd=project.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


def get(root, path, **headers):
    connection = http.client.HTTPConnection(root.split("/")[2], timeout=20)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_the_page_follows_each_save_and_shows_errors_over_the_last_good_one(world, open_page):
    world.write({"lore/Inn.md": "A warm fire."})
    with serving(world) as root:
        page = open_page(root, "notes/inn.html")
        world.write({"lore/Inn.md": "A cold hearth. %% and a trapdoor %%"})
        expect(page.locator(".prose")).to_have_text("A cold hearth.")
        world.tale({"stunt": "Wren", "of": "Crags"})
        expect(page.get_by_role("alert")).to_contain_text("Wren cannot use the stunt of Crags")
        expect(page.locator(".prose")).to_have_text("A cold hearth.")
        (world.content / "tales/1 Tale 1.yaml").unlink()
        expect(page.get_by_role("alert")).to_have_count(0)
        (world.folder / "custom.css").write_text("h1 { color: rgb(1, 2, 3); }")
        expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        page.keyboard.press("/")
        page.keyboard.type("hearth")
        expect(page.locator("#search-results b")).to_have_text("Inn")
        page.close()
    assert not (world.folder / "site").exists()


def test_it_serves_what_build_writes_and_nothing_else(world):
    world.write({"GM/Plot.md": "A trapdoor.", "lore/Inn.md": "See [[Plot]]."}).tale({"explain": "cats purr"})
    built = {name: data for name, data in world.site().items() if name[0] != "."}
    with serving(world) as root:
        for name, data in built.items():
            status, body = get(root, f"/{name}")
            assert (status, re.sub(rb"<script data-version.*?</script>", b"", body, flags=re.DOTALL)) == (200, data), (
                name
            )
        for path in (
            "/notes/plot.html",
            "/../content/GM/Plot.md",
            "/assets/../../content/GM/Plot.md",
            "/%2e%2e/content",
        ):
            status, body = get(root, path)
            assert (status, b"trapdoor" in body) == (404, False)
        assert get(root, "/", Host="example.org") == (403, b"")


def test_an_error_in_secret_material_shows_only_in_the_game_masters_preview(world):
    world.write({"GM/gods/Moth.md": "---\nconcept: Eats: the moon\n---\n"})
    world.tale({"stunt": "Wren", "of": "Crags", "secret": True})
    for options, is_told in (((), False), (("--gm",), True)):
        with serving(world, *options) as root:
            page = get(root, "/")[1]
        assert b"error[syntax]" in page
        assert b"error[stunt-access]" in page
        assert [words in page for words in (b"Moth", b"the moon", b"Wren")] == [is_told] * 3


def test_a_busy_port_gets_one_clear_line(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = world.run("serve", "--port", taken.getsockname()[1])
    assert result.status == 2
    assert re.fullmatch(r"mythwright: Port \d+ cannot be used .* --port\.\n", result.err)
