import datetime
import json
import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from player import Player
from support import EPOCH, ROOT, build_site, read_catalog

OFFLINE_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
# The first two are internal Chromium pages, which nearly double the time to open a window.
# This list replaces Playwright's, so it repeats the features that would use the network.
DISABLED_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,HttpsUpgrades"
)
REDUCED_MOTION = {
    "reduced_motion": "reduce"
}  # painting animations is a large part of a test's cost


@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium")
    location = {"executable_path": path} if path else {"channel": "chrome"}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            args=[*OFFLINE_ARGUMENTS, DISABLED_FEATURES],
            ignore_default_args=["--disable-back-forward-cache"],
            **location,
        )


@pytest.fixture(scope="package")
def sample_site(tmp_path_factory):
    """The site of site.toml, built once for all test processes. Tests only read it."""
    base_directory = tmp_path_factory.getbasetemp()
    directory = (
        base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory
    ) / "sample"
    with FileLock(directory.with_suffix(".lock")):
        if not (directory / "output/index.html").exists():
            shutil.copytree(ROOT / "content", directory / "content", dirs_exist_ok=True)
            shutil.copy(Path(__file__).with_name("site.toml"), directory / "content")
            build_site(directory, "--no-pdf")
    return directory


@pytest.fixture(scope="package")
def server_url(sample_site):
    """The sample site's URL, under a subpath of a local server."""

    class SilentHandler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SilentHandler, directory=sample_site.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/sample/output/"
        server.shutdown()


@pytest.fixture
def open_page(browser, sample_site, server_url):
    """Open a page in a new context. A console error or an external request fails the test."""
    contexts, errors = [], []

    def open_page(name, root=None, now=EPOCH, script=None, **options):
        # On file://, Chromium occasionally drops the storage of a page that wrote to it from an
        # init script, so those pages are served over HTTP.
        if not root and re.search(r"localStorage[,\[]", script or ""):
            root = server_url
        root = root or (sample_site / "output").as_uri() + "/"
        contexts.append(context := browser.new_context(**REDUCED_MOTION | options))
        context.set_default_timeout(15_000)
        context.on(
            "console", lambda message: message.type == "error" and errors.append(message.text)
        )
        context.on("weberror", lambda error: errors.append(error.error))
        allowed_prefixes = (root, "data:")
        context.on(
            "request",
            lambda request: request.url.startswith(allowed_prefixes) or errors.append(request.url),
        )
        context.clock.set_system_time(datetime.datetime.fromtimestamp(now, datetime.UTC))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(root + name)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="package")
def catalog(sample_site):
    return read_catalog(sample_site)


@pytest.fixture
def open_player(open_page, catalog):
    """Open a page of the sample site, and return its `Player`. The default board is

    . 6 . .
    . . 4 .
    . . . 2
    . 4 . .
    """

    def open_player(name="puzzles/first-steps/1.html", **options):
        return Player(open_page(name, **options), catalog[name]["rooms"])

    return open_player


@pytest.fixture
def create_storage_script(sample_site, catalog):
    """Create a script that stores results and games, each identified by its page path."""

    def read_key(page):
        return re.search(r'"key":"(.+?)"', (sample_site / "output" / page).read_text())[1]

    def create_storage_script(solved=(), begun=()):
        items = {f"solved:{read_key(page)}": result for page, result in dict(solved).items()}
        for played, page in enumerate(begun):
            edits = [[[*catalog[page]["rooms"][0], "room"]]]
            items[f"game:{read_key(page)}"] = {"edits": edits, "undone": [], "played": played}
        items = {f"shikaku-press:{name}": json.dumps(value) for name, value in items.items()}
        return (
            f"if (location.href != 'about:blank') Object.assign(localStorage, {json.dumps(items)})"
        )

    return create_storage_script
