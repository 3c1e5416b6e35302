"""One site in several languages."""

import re
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from support import BOOKLET, SMALL_SITE, build_site, read_tree, replace_in_file, write_file

BASE_URL = "https://example.org/play/"
DAILY = '[daily]\nsize = "7x7"\ndays_ahead = 1\n'
ENGLISH_SITE = f'base_url = "{BASE_URL}"\nlessons = ["rules"]{SMALL_SITE}{DAILY}{BOOKLET}'
LANGUAGES = 'languages = ["en", "de"]\n'


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """The output of an English site, before and after German is added."""
    directory = tmp_path_factory.mktemp("languages")
    write_file(directory / "content/site.toml", ENGLISH_SITE)
    write_file(directory / "content/static/notes.pdf", "")
    write_file(directory / "content/static/a.png", "")
    write_file(directory / "content/pages/about.md", "# About\n\nOurs.")
    write_file(directory / "content/pages/x/news.md", '![](/a.png) <a href="../notes.pdf">b</a>')
    build_site(directory)
    before = read_tree(directory / "output")
    write_file(directory / "content/site.toml", LANGUAGES + ENGLISH_SITE)
    replace_in_file(directory / "content/site.toml", '"Small"', '{ en = "Small", de = "Klein" }')
    write_file(directory / "content/pages/about.de.md", "# Über uns\n\nUnsere.")
    assert "(0 new)" in build_site(directory).stderr
    after = read_tree(directory / "output")
    return before, {path: data.decode(errors="replace") for path, data in after.items()}, directory


def test_added_language_moves_no_file_and_shares_untranslated_ones(outputs):
    before, after, _ = outputs
    added_paths = after.keys() - before.keys()
    assert before.keys() < after.keys()
    assert {path.partition("/")[0] for path in added_paths} == {"de"}
    assert {f"de/{path}" for path in before if path.endswith(".html")} < added_paths
    assert [
        path for path in added_paths if re.search(r"packs/|\.(css|woff|json)|\d\.png", path)
    ] == []


def test_texts_pages_feeds_and_booklets_follow_language(outputs):
    _, after, directory = outputs
    assert "<title>Über uns · Klein</title>" in after["de/about.html"]
    assert "<title>About · Small</title>" in after["about.html"]
    assert ">Regeln</h1>" in after["de/rules.html"]
    assert '<html lang="de">' in after["de/404.html"]
    assert f'<link href="{BASE_URL}de/daily/2027-03-10.html"' in after["de/feed.xml"]
    pages = PdfReader(directory / "output/de/downloads/all.pdf").pages
    assert "Lösungen" in "".join(page.extract_text() for page in pages)


def test_page_links_to_its_own_translation(outputs):
    page = outputs[1]["de/puzzles/easy/2.html"]
    assert re.findall(r'<a href="([^"]+)" lang="(\w+)"[^>]*>(\w+)', page) == [
        ("../../../puzzles/easy/2.html", "en", "English"),
        ("../../../de/puzzles/easy/2.html", "de", "Deutsch"),
    ]
    assert dict(re.findall(r'hreflang="([\w-]+)" href="([^"]+)"', page)) == {
        "en": f"{BASE_URL}puzzles/easy/2.html",
        "x-default": f"{BASE_URL}puzzles/easy/2.html",
        "de": f"{BASE_URL}de/puzzles/easy/2.html",
    }
    assert f'rel="canonical" href="{BASE_URL}de/puzzles/easy/2.html"' in page
    assert f'og:image" content="{BASE_URL}puzzles/easy/2.png"' in page
    assert 'og:locale" content="de_DE"' in page


def test_untranslated_page_is_marked_and_not_indexed_twice(outputs):
    after = outputs[1]
    page = after["de/x/news.html"]
    assert re.search(r'nicht übersetzt.*<div lang="en">', page, re.DOTALL)
    assert 'src="../../a.png"> <a href="../../notes.pdf">' in page
    assert f'rel="canonical" href="{BASE_URL}x/news.html"' in page
    urls = {item.text for item in ElementTree.fromstring(after["sitemap.xml"]).findall(".//{*}loc")}
    assert {f"{BASE_URL}de/about.html", f"{BASE_URL}x/news.html", f"{BASE_URL}de/index.html"} < urls
    assert f"{BASE_URL}de/x/news.html" not in urls


def test_second_language_links_to_static_files_at_root(site_directory):
    navigation = 'navigation = [{ title = "Game", link = "game/" }]'
    write_file(site_directory / "content/site.toml", LANGUAGES + navigation + SMALL_SITE)
    for name in ["game/index.html", "a.png", "b.png", "c d.pdf", "downloads/own-pages.png"]:
        write_file(site_directory / "content/static" / name, "")
    html = (
        '<img srcset="{0}a.png 1x, {0}b.png 2x" alt="1 > 0" src="{0}downloads/own-pages.png"> '
        '<a href="{0}game/">a</a> <object data="{0}c d.pdf"></object> <code>src=a.png</code>'
    )
    write_file(site_directory / "content/pages/a.md", html.format(""))
    build_site(site_directory)
    page = (site_directory / "output/de/a.html").read_text()
    assert html.format("../") in page
    assert re.search(r'href="\.\./game/"[^>]*>Game', page)


def test_clean_urls_of_second_language_keep_its_prefix(site_directory):
    keys = f'{LANGUAGES}clean_urls = true\nbase_url = "{BASE_URL}"'
    write_file(site_directory / "content/site.toml", keys + SMALL_SITE)
    for name in ["Über 1.2.md", "Über 1.2.de.md"]:
        write_file(site_directory / "content/pages" / name, f"<{BASE_URL}de/sheets>")
    build_site(site_directory)
    for path, url_path in {
        "puzzles/easy/1": "puzzles/easy/1",
        "Über 1.2": "%C3%9Cber%201.2",
    }.items():
        page = (site_directory / f"output/de/{path}.html").read_text()
        assert dict(re.findall(r'hreflang="(\w+)" href="([^"]+)"', page)) == {
            "en": f"{BASE_URL}{url_path}",
            "de": f"{BASE_URL}de/{url_path}",
        }
        assert f'rel="canonical" href="{BASE_URL}de/{url_path}"' in page
        assert f'"url":"{BASE_URL}de/{url_path}"' in page
    assert f'<a href="{BASE_URL}de/sheets">' in page
    play_page = (site_directory / "output/de/puzzles/easy/play.html").read_text()
    assert f'data-address="{BASE_URL}de/puzzles/easy/play' in play_page


def test_page_in_directory_named_packs_is_translated(site_directory):
    write_file(site_directory / "content/site.toml", LANGUAGES + SMALL_SITE)
    write_file(site_directory / "content/pages/packs/index.md", "# Packs")
    write_file(site_directory / "content/pages/packs/index.de.md", "# Pakete")
    build_site(site_directory)
    assert ">Pakete</h1>" in (site_directory / "output/de/packs/index.html").read_text()


def test_link_to_heading_survives_translation_of_its_target(site_directory):
    pages = site_directory / "content/pages"
    write_file(site_directory / "content/site.toml", LANGUAGES + SMALL_SITE)
    write_file(pages / "about.md", "# Team")
    write_file(pages / "about.de.md", "# Leute")
    write_file(pages / "news.md", "[a](about.md#team) [b](about.md)")
    build_site(site_directory)
    page = (site_directory / "output/de/news.html").read_text()
    assert '<a href="../about.html#team">a</a> <a href="about.html">b</a>' in page
    write_file(pages / "news.de.md", "[a](about.md#team)")
    assert 'de/about.html has no element with the id "team"' in (
        build_site(site_directory, status=2).stderr
    )
    write_file(pages / "about.de.md", "# Leute {#team}")
    build_site(site_directory)


def test_reordered_languages_error_names_working_remedy(site_directory):
    pages = site_directory / "content/pages"
    write_file(site_directory / "content/site.toml", f'languages = ["de", "en"]{SMALL_SITE}')
    write_file(pages / "about.md", "# About")
    write_file(pages / "about.de.md", "# Über uns")
    assert "rename it to about.CODE.md" in build_site(site_directory, status=2).stderr
    (pages / "about.md").rename(pages / "about.en.md")
    build_site(site_directory)
    assert ">Über uns</h1>" in (site_directory / "output/about.html").read_text()
    assert ">About</h1>" in (site_directory / "output/en/about.html").read_text()


@pytest.mark.parametrize(
    ("keys", "filename", "expected_message"),
    [
        ('languages = ["en", "xx"]', "a.md", "site.toml: languages: unknown language 'xx'"),
        ('languages = ["en", "en"]', "a.md", "site.toml: languages: must be a list without"),
        (f'{LANGUAGES}language = "de"', "a.md", "site.toml: language: must be the first"),
        (
            f'{LANGUAGES}footer.de = "x"',
            "a.md",
            "site.toml: footer: there is no text for the first",
        ),
        (f'{LANGUAGES}footer = {{en = "x", fr = "y"}}', "a.md", "site.toml: footer.fr: unknown"),
        (LANGUAGES, "a.de.md", "a.de.md: this is a translation of a.md, which does not exist"),
        (LANGUAGES, "a.fr.md", "a.fr.md: fr is not one of the site's languages"),
    ],
)
def test_invalid_language_is_rejected_before_any_work(
    site_directory, keys, filename, expected_message
):
    write_file(site_directory / "content/site.toml", keys + SMALL_SITE)
    write_file(site_directory / "content/pages" / filename, "Text")
    assert expected_message in build_site(site_directory, status=2).stderr
    assert [path.name for path in site_directory.iterdir()] == ["content"]


def test_site_without_languages_keeps_page_with_language_suffix(site_directory):
    write_file(site_directory / "content/pages/a.de.md", "Text")
    build_site(site_directory)
    assert (site_directory / "output/a.de.html").exists()
