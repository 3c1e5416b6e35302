"""Clean URLs, the sitemap, robots.txt, feed ids and the limits of hosts."""

import json
import re
from xml.etree import ElementTree

from pypdf import PdfReader

from support import (
    BOOKLET,
    DAY_SECONDS,
    EPOCH,
    MARKUP_TEXT,
    SMALL_SITE,
    build_site,
    replace_in_file,
    write_file,
)

BASE_URL = "https://example.org/"
DAILY = '[daily]\nsize = "7x7"\ndays_ahead = 1\n'
SITE = f'base_url = "{BASE_URL}"{SMALL_SITE}{DAILY}'


def read_output(site_directory, path):
    return (site_directory / "output" / path).read_text()


def read_sitemap(site_directory, path="sitemap.xml"):
    root = ElementTree.fromstring(read_output(site_directory, path))
    return {
        item.findtext("{*}loc").removeprefix(BASE_URL): item.findtext("{*}lastmod") for item in root
    }


def test_clean_urls_have_no_html_suffix_except_feed_ids(site_directory):
    write_file(site_directory / "content/site.toml", f"clean_urls = true\n{SITE}{BOOKLET}")
    build_site(site_directory)
    assert {"", "puzzles/easy/", "puzzles/easy/1", "downloads"} < read_sitemap(
        site_directory
    ).keys()
    for path in ["puzzles/easy/1.html", "index.html", "daily/2027-03-10.js", "sitemap.xml"]:
        urls = re.findall(rf"{BASE_URL}[\w./-]*", read_output(site_directory, path))
        assert urls
        assert [url for url in urls if ".html" in url] == []
    feed = read_output(site_directory, "feed.xml")
    assert (
        f'<id>{BASE_URL}daily/2027-03-10.html</id>\n<link href="{BASE_URL}daily/2027-03-10"' in feed
    )
    links = (
        *page.get("/Annots", [])
        for page in PdfReader(site_directory / "output/downloads/all.pdf").pages
    )
    assert f"{BASE_URL}puzzles/easy/1" in {
        link.get_object().get("/A", {}).get("/URI") for link in links
    }


def test_lastmod_is_date_of_content_and_not_of_build(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    write_file(site_directory / "content/pages/a.md", "+++\nupdated = 2026-12-24\n+++\nA")
    write_file(site_directory / "content/pages/b.md", "B")
    build_site(site_directory)
    replace_in_file(site_directory / "content/site.toml", "count = 3", "count = 4")
    build_site(site_directory, epoch=EPOCH + 2 * DAY_SECONDS)
    build_site(site_directory, epoch=EPOCH + 3 * DAY_SECONDS)
    expected_dates = {
        "a.html": "2026-12-24",
        "b.html": None,
        "puzzles/easy/3.html": "2027-03-10",
        "puzzles/easy/4.html": "2027-03-12",
        "puzzles/easy/index.html": "2027-03-12",
        "daily/2027-03-11.html": "2027-03-11",
        "": "2027-03-13",
    }
    assert expected_dates.items() < read_sitemap(site_directory).items()


def test_large_sitemap_is_split_under_an_index(site_directory, monkeypatch):
    write_file(site_directory / "content/site.toml", SITE)
    build_site(site_directory)
    expected_pages = read_sitemap(site_directory)
    monkeypatch.setattr("shikaku_press.web.sitemap.MAX_SITEMAP_URLS", 4)
    build_site(site_directory)
    parts = [read_sitemap(site_directory, path) for path in read_sitemap(site_directory)]
    assert max(map(len, parts)) == 4
    assert {**part for part in parts} == expected_pages


def test_robots_txt_names_sitemap_unless_owner_has_one(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    build_site(site_directory)
    assert f"Sitemap: {BASE_URL}sitemap.xml\n" in read_output(site_directory, "robots.txt")
    own_path = write_file(site_directory / "content/static/robots.txt", "static")
    build_site(site_directory)
    assert read_output(site_directory, "robots.txt") == "static"
    own_path.unlink()
    build_site(site_directory)
    replace_in_file(site_directory / "output/.shikaku-press-files", "robots.txt\n", "")
    write_file(site_directory / "output/robots.txt", "unmanaged")
    build_site(site_directory)
    assert read_output(site_directory, "robots.txt") == "unmanaged"


def test_feed_ids_survive_change_of_base_url(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    build_site(site_directory)
    expected_ids = re.findall("<id>.*", read_output(site_directory, "feed.xml"))
    build_site(site_directory, "--base-url", "https://moved.example/")
    feed = read_output(site_directory, "feed.xml")
    assert (len(expected_ids), re.findall("<id>.*", feed)) == (3, expected_ids)
    assert '<link href="https://moved.example/daily/2027-03-10.html"' in feed


def test_recovery_keeps_feed_ids_of_moved_site(site_directory):
    write_file(site_directory / "content/site.toml", SITE)
    build_site(site_directory, "--base-url", "https://first.example/a&b/")
    build_site(site_directory)
    expected_feed = read_output(site_directory, "feed.xml")
    (site_directory / "puzzles.lock").unlink()
    build_site(site_directory, "--recover")
    assert "<id>https://first.example/a&amp;b/feed.xml" in expected_feed
    assert read_output(site_directory, "feed.xml") == expected_feed


def test_build_reports_size_and_warns_near_file_limit(site_directory, monkeypatch):
    errors = build_site(site_directory).stderr
    sizes = [path.stat().st_size for path in site_directory.glob("output/**") if path.is_file()]
    assert f"takes {sum(sizes) / 10**6:.1f} MB" in errors
    assert "Cloudflare" not in errors
    monkeypatch.setattr("shikaku_press.publish.warnings.CLOUDFLARE_MAX_FILES", len(sizes))
    assert re.search("Cloudflare.*`pages`", build_site(site_directory).stderr)


def test_puzzle_page_has_structured_data_with_author_as_text(site_directory):
    authors = f"[authors]\n{json.dumps(MARKUP_TEXT)} = 'https://setter.example/'"
    write_file(site_directory / "content/site.toml", SITE + authors)
    write_file(site_directory / "content/puzzles/own.txt", f"author: {MARKUP_TEXT}\n3x2:2c4a")
    build_site(site_directory)
    page = read_output(site_directory, "puzzles/own/1.html")
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    assert (data["@type"], data["url"]) == ("Game", f"{BASE_URL}puzzles/own/1.html")
    assert data["author"] == {
        "@type": "Person",
        "name": MARKUP_TEXT,
        "url": "https://setter.example/",
    }
