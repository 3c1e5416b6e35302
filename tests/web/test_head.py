"""What a page tells search engines, chat apps and phones, and the owner's snippet."""

import json
import re
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

from support import MARKUP_TEXT, SMALL_SITE, build_site, write_file

BASE_URL = "https://example.org/play/"
SITE = f'base_url = "{BASE_URL}"\n{SMALL_SITE}[daily]\nsize = "8x8"\ndays_ahead = 1\n'
SNIPPET = '<script src="https://stats.example.org/count.js"></script>'


def read_pages(site_directory):
    paths = (site_directory / "output").rglob("*.html")
    return {
        page.relative_to(site_directory / "output").as_posix(): page.read_text() for page in paths
    }


def parse_open_graph_tags(page):
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page)
    return {name: unescape(text) for name, text in tags}


def test_each_puzzle_page_has_own_preview_image(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    write_file(site_directory / "content/puzzles/own.txt", f"title: {MARKUP_TEXT}\n2 . .\n. 4 .")
    build_site(site_directory)
    tags = {
        name: parse_open_graph_tags(page)
        for name, page in read_pages(site_directory).items()
        if name != "404.html"
    }
    image_paths = {
        name: (site_directory / "output" / tag["image"].removeprefix(BASE_URL))
        for name, tag in tags.items()
    }
    assert {Image.open(image).size for image in image_paths.values()} == {(1200, 630)}
    assert len({image.read_bytes() for image in image_paths.values()}) == 3 + 3 + 1 + 1
    assert image_paths["index.html"] == image_paths["puzzles/index.html"]
    assert tags["puzzles/own/1.html"]["title"] == f"Shikaku: {MARKUP_TEXT}"
    daily = tags["daily/2027-03-10.html"]
    assert re.fullmatch("Shikaku.*Wednesday,? 10 March 2027", daily["title"])
    assert "this 8×8 Shikaku" in daily["description"]
    assert daily["url"] == f"{BASE_URL}daily/2027-03-10.html"


def test_site_without_base_url_has_no_previews(site_directory):
    build_site(site_directory)
    assert not any(map(parse_open_graph_tags, read_pages(site_directory).values()))
    assert not list((site_directory / "output/puzzles").rglob("*.png"))


@pytest.mark.parametrize("name", ["logo.png", "logo.svg"])
def test_logo_becomes_favicon_and_app_icon(site_directory, name):
    Image.new("RGB", (40, 20), "#0000ff").save(png := BytesIO(), "PNG")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">'
    svg += '<path d="M0 0h2v1H0z" fill="#00f"/></svg>'
    write_file(
        site_directory / "content/static" / name, png.getvalue() if name == "logo.png" else svg
    )
    write_file(site_directory / "content/site.toml", f'logo = "{name}"{SMALL_SITE}')
    build_site(site_directory)
    assert (
        f'<link rel="icon" href="../../{name}">'
        in read_pages(site_directory)["puzzles/easy/1.html"]
    )
    manifest = json.loads((site_directory / "output/static/site.webmanifest").read_text())
    assert manifest["name"] == "Small"
    for icon in manifest["icons"]:
        image = Image.open(site_directory / "output/static" / icon["src"])
        assert "{}x{}".format(*image.size) == icon["sizes"]
        assert image.getpixel((image.width // 2,) * 2) == (0, 0, 255)


def test_snippet_host_must_be_allowed(site_directory):
    write_file(site_directory / "templates/parts/head.html", SNIPPET)
    assert (
        'allowed_hosts = ["https://stats.example.org"]'
        in build_site(site_directory, status=2).stderr
    )
    write_file(
        site_directory / "content/site.toml", f'allowed_hosts = ["stats.example.org"]\n{SITE}'
    )
    build_site(site_directory)
    for page in read_pages(site_directory).values():
        assert SNIPPET in page.partition("</head>")[0]
        assert "default-src 'self' https://stats.example.org" in page


def test_snippet_can_load_images_and_site_files(site_directory):
    write_file(site_directory / "content/site.toml", f'base_url = "{BASE_URL}"{SMALL_SITE}')
    write_file(site_directory / "content/static/count.js", "")
    snippet = write_file(site_directory / "templates/parts/head.html", "\n<style>a{#b}</style>")
    assert f"{snippet}:2: " in build_site(site_directory, status=2).stderr
    write_file(snippet, '<script src="/count.js"></script>')
    assert "use url(" in build_site(site_directory, status=2).stderr
    write_file(
        snippet, """<script src="{{ url('count.js') }}"></script><img src="https://a.example/b">"""
    )
    build_site(site_directory)
    assert f'src="{BASE_URL}count.js"' in read_pages(site_directory)["404.html"]


def test_head_block_override_applies_to_all_pages(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    write_file(site_directory / "content/pages/a.md", "A")
    override = '{% extends "bundled/base.html" %}{% block head %}<meta name="mine">{% endblock %}'
    write_file(site_directory / "templates/base.html", override)
    build_site(site_directory)
    assert [name for name, page in read_pages(site_directory).items() if '"mine"' not in page] == [
        "404.html"
    ]


def test_footer_contains_configured_links(site_directory):
    links = 'footer_links = [{title = "A & B", link = "about.md"}]'
    write_file(site_directory / "content/site.toml", links + SMALL_SITE)
    write_file(site_directory / "content/pages/about.md", "About")
    build_site(site_directory)
    footer = read_pages(site_directory)["puzzles/easy/1.html"].partition("<footer")[2]
    assert '<a href="../../about.html">A &amp; B</a>' in footer


def test_author_is_credited_in_list_description_and_shortcodes(site_directory):
    write_file(site_directory / "content/site.toml", f'{SMALL_SITE}[authors]\n"A & B" = "a.md"')
    write_file(site_directory / "content/puzzles/own.txt", "author: A & B\n3x2:2c4a")
    write_file(site_directory / "content/pages/a.md", "[[board own/1]]\n\n[[play own/1]]")
    build_site(site_directory)
    pages = read_pages(site_directory)
    assert "A &amp; B</small>" in pages["puzzles/own/index.html"]
    assert re.search('name="description" content=".*Set by A &amp; B', pages["puzzles/own/1.html"])
    assert '<a href="../../a.html" rel="author">A &amp; B</a>' in pages["puzzles/own/1.html"]
    assert pages["a.html"].count('<a href="a.html" rel="author">') == 2


def test_author_without_puzzles_is_reported(site_directory):
    links = "".join(f'{name} = "index.html"\n' for name in ("Own", "En", "De", "Pattern", "Onw"))
    shapes = '[[collections]]\nslug = "shapes"\npattern = "shapes.txt"\ncount = 1\n'
    author = 'author = { en = "En", de = "De" }\n'
    settings = f'languages = ["en", "de"]{SMALL_SITE}{author}{shapes}[authors]\n{links}'
    write_file(site_directory / "content/site.toml", settings)
    write_file(site_directory / "content/puzzles/own.txt", "author: Own\n3x2:2c4a")
    write_file(site_directory / "content/shapes.txt", "author: Pattern\n? . .\n. ? .")
    assert re.findall("authors: .* '(.+?)'", build_site(site_directory).stderr) == ["Onw"]
