"""Reading a built site."""

import html
import posixpath
import re


def words_of(page):
    """What a reader sees in a page's main part, on one line."""
    main = re.search(r"<main.*</main>", page.decode(), re.DOTALL)[0]
    spaced = re.sub(r"</?(?:a|i|b|em|strong)\b[^>]*>", "", re.sub(r"<svg.*?</svg>", " ", main, flags=re.DOTALL))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", spaced)).split())


def dead_links(site):
    pages = {name: data.decode() for name, data in site.items() if name.endswith(".html")}
    dead = []
    for name, page in pages.items():
        for address in re.findall(r'<\w[^<>]*? (?:href|src)="([^"]*)"', page):
            path, _, fragment = html.unescape(address).partition("#")
            if ":" in path:
                continue
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) if path else name
            if target not in site or (fragment and "=" not in fragment and f' id="{fragment}"' not in pages[target]):
                dead.append((name, address))
    return dead
