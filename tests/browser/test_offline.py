"""The service worker, on a host that redirects /x.html to /x and lets browsers cache everything."""

import datetime
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from player import Player
from support import DAY_SECONDS, EPOCH, SMALL_SITE, build_site, replace_in_file, write_file

SITE = f"""
lessons = ["index", "only-fit"]
{SMALL_SITE.replace("count = 3", "count = 260").replace('grade = "easy"', 'symmetry = "none"')}
pages = 3
[daily]
size = "7x7"
grade = "easy"
days_ahead = 16
"""
LIST_CACHED_SIZES = """async () => {
    const responses = await Promise.all((await caches.keys()).map(
        async (name) => (await caches.open(name)).matchAll()))
    return Promise.all(responses.flat().map(async (response) => (await response.blob()).size))
}"""
COUNT_WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


class HostHandler(SimpleHTTPRequestHandler):
    def do_GET(self):
        path, separator, query = self.path.partition("?")
        if not self.server.is_online:
            self.close_connection = True
        elif path.endswith(".html"):
            self.send_response(308)
            clean_path = path.removesuffix(".html").removesuffix("index")
            self.send_header("Location", clean_path + separator + query)
            self.end_headers()
        else:
            del self.headers["If-Modified-Since"]
            if Path(self.translate_path(f"{path}.html")).is_file():
                self.path = f"{path}.html"
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


class Visitor:
    def __init__(self, page, server, site_directory):
        self.page, self.server, self.site_directory = page, server, site_directory
        self.root_url = f"http://127.0.0.1:{server.server_port}/site/output/"

    def open_path(self, path):
        self.page.goto(self.root_url + path)
        return self.page.locator("h1").first

    def store_path(self, path):
        self.open_path(path)
        self.page.wait_for_selector("html[data-offline=ready]")

    def disconnect_network(self):
        self.server.is_online = False
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")


@pytest.fixture(scope="module")
def built_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("offline")
    write_file(directory / "content/site.toml", SITE)
    build_site(directory)
    return directory


@pytest.fixture
def visitor(browser, built_site, tmp_path):
    site_directory = shutil.copytree(built_site, tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(HostHandler, directory=tmp_path)) as server:
        server.is_online = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        context = browser.new_context(reduced_motion="reduce", timezone_id="UTC")
        context.clock.set_system_time(datetime.datetime.fromtimestamp(EPOCH, datetime.UTC))
        yield Visitor(context.new_page(), server, site_directory)
        context.close()
        server.shutdown()


def test_site_plays_offline_after_one_visit(visitor):
    visitor.store_path("puzzles/easy/1.html")
    visitor.disconnect_network()
    page = visitor.page

    visitor.open_path("puzzles/easy/2.html")
    page.get_by_role("heading", name="no. 2").wait_for()
    visitor.open_path("puzzles/easy/play.html?n=60")
    Player(page).press_buttons("Hint")
    assert "Only fit" in Player(page).status or "Shared cells" in Player(page).status
    visitor.open_path("learn/only-fit.html")
    assert "fits only one way" in Player(page, container=page.locator(".lesson")).status

    page.clock.set_system_time(
        datetime.datetime.fromtimestamp(EPOCH + 14 * DAY_SECONDS, datetime.UTC)
    )
    visitor.open_path("")
    page.get_by_text("24 March 2027").first.wait_for()
    assert page.get_by_role("grid").is_visible()
    Player(page, json.loads(page.locator(".player script").text_content())["answer"]).solve_board()
    page.get_by_role("status").get_by_text("1 day in a row").wait_for()
    assert page.evaluate(
        "document.fonts.ready.then(() => [...document.fonts].some(f => f.status == 'loaded'))"
    )

    page.clock.set_system_time(datetime.datetime.fromtimestamp(EPOCH, datetime.UTC))
    assert visitor.open_path("sheets.html").text_content() == "You are offline"
    page.get_by_role("link", name="Learn Shikaku").wait_for()
    names = " ".join(page.locator("#stored-pages a").all_text_contents())
    assert ("10 March" in names, "11 March" in names) == (True, False)


def test_new_build_shows_at_first_load_and_replaces_only_own_cache(visitor):
    visitor.store_path("learn/index.html")
    visitor.page.evaluate("caches.open('another site')")
    write_file(visitor.site_directory / "templates/static/board.css", "h1 { color: rgb(1, 2, 3) }")
    replace_in_file(visitor.site_directory / "content/site.toml", '"Small"', '"Renamed"')
    build_site(visitor.site_directory)
    for is_online in (True, False):
        visitor.store_path("learn/index.html") if is_online else visitor.disconnect_network()
        heading = visitor.open_path("learn/index.html" if is_online else "learn/only-fit.html")
        assert "Renamed" in visitor.page.title()
        assert heading.evaluate("(h1) => getComputedStyle(h1).color") == "rgb(1, 2, 3)"
    assert len(visitor.page.evaluate("caches.keys()")) == 2


def test_cache_stays_under_5_mb_and_keeps_core_pages(visitor):
    for number in range(6):
        write_file(visitor.site_directory / f"content/static/{number}.png", bytes(1_200_000))
        write_file(visitor.site_directory / f"content/pages/x/{number}.md", f"![](/{number}.png)")
    build_site(visitor.site_directory)
    for number in range(6):
        visitor.store_path(f"x/{number}.html")
    assert 3_000_000 < sum(visitor.page.evaluate(LIST_CACHED_SIZES)) < 5_000_000
    visitor.disconnect_network()
    assert visitor.open_path("learn/index.html").text_content() == "Learn Shikaku"


def test_embed_stores_nothing_and_offline_false_uninstalls_worker(visitor):
    page = visitor.page
    visitor.open_path("puzzles/easy/1.html?embed")
    page.wait_for_load_state("networkidle")
    assert (page.evaluate(COUNT_WORKERS), page.evaluate("caches.keys()")) == (0, [])
    visitor.store_path("")
    write_file(visitor.site_directory / "content/site.toml", f"offline = false{SITE}")
    build_site(visitor.site_directory)
    visitor.open_path("")
    page.evaluate("navigator.serviceWorker.getRegistration().then((worker) => worker?.update())")
    for _ in range(100):
        if not page.evaluate(COUNT_WORKERS):
            break
        page.wait_for_timeout(100)
    assert (page.evaluate(COUNT_WORKERS), page.evaluate("caches.keys()")) == (0, [])


def test_second_language_plays_offline_from_shared_packs(visitor):
    write_file(visitor.site_directory / "content/site.toml", f'languages = ["en", "de"]{SITE}')
    build_site(visitor.site_directory)
    visitor.store_path("de/puzzles/easy/index.html")
    visitor.disconnect_network()
    visitor.open_path("de/puzzles/easy/play.html?n=50")
    visitor.page.get_by_role("heading", name="Nr. 50").wait_for()
    assert visitor.open_path("de/sheets.html").text_content() == "Sie sind offline"
