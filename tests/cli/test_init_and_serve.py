import os
import re
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest

from support import (
    COMMAND,
    SMALL_SITE,
    build_site,
    read_catalog,
    read_tree,
    replace_in_file,
    run_command,
    start_command,
    write_file,
)


def test_init_gives_each_site_its_own_boards(tmp_path):
    for name in "ab":
        run_command("init", tmp_path / name)
        build_site(tmp_path / name, "--no-pdf")
    first, second = (read_catalog(tmp_path / name)["puzzles/hard/1.html"] for name in "ab")
    assert first["rows"] != second["rows"]
    assert "shikaku-press build" in (tmp_path / "a/.github/workflows/pages.yml").read_text()


def test_init_replaces_nothing(site_directory):
    before = read_tree(site_directory)
    assert "replaces nothing" in run_command("init", site_directory, status=2).stderr
    assert read_tree(site_directory) == before


def test_serve_rebuilds_and_survives_invalid_input(site_directory):
    def wait_for_message(text):
        return next(line for line in server.stderr if text in line)

    def fetch_page(path):
        connection = HTTPConnection("127.0.0.1", port, timeout=10)
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def wait_until_shown(text):
        deadline = time.monotonic() + 60
        while text not in fetch_page("/")[1]:
            assert time.monotonic() < deadline
            time.sleep(0.1)

    write_file(site_directory / "output/.git/config", "private")
    write_file(site_directory / "content/static/de/404.html", "Nicht gefunden")
    settings = site_directory / "content/site.toml"
    with start_command("serve", site_directory, "--port", "0") as server:
        try:
            port = int(wait_for_message("Serving at http://127.0.0.1:").split(":")[2].split("/")[0])
            assert "<title>Small" in fetch_page("/")[1]
            assert fetch_page("/.git/config")[0] == 404
            assert "No room at this address" in fetch_page("/no/such/page")[1]
            assert fetch_page("/de/no/such/page") == (404, "Nicht gefunden")
            replace_in_file(settings, "title", "titel")
            assert "titel" in wait_for_message("unknown key")
            assert "<title>Small" in fetch_page("/")[1]
            replace_in_file(settings, 'titel = "Small"', 'title = "Mended"')
            wait_until_shown("<title>Mended")
            (site_directory / "content/pages").mkdir()
            (site_directory / "content/pages/gone.md").symlink_to("nowhere")
            assert "gone.md" in wait_for_message("broken symbolic link")
            (site_directory / "content/pages/gone.md").unlink()
            write_file(site_directory / "templates/parts/footer.html", "A new directory is watched")
            wait_until_shown("A new directory is watched")
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("setting", "expected_url"),
    [
        ("", "https://user.example/site/"),
        ('base_url = "https://own.example"', "https://own.example/"),
    ],
)
def test_workflow_uses_pages_url_only_without_base_url(tmp_path, setting, expected_url):
    run_command("init", tmp_path)
    write_file(tmp_path / "content/site.toml", setting + SMALL_SITE)
    workflow = (tmp_path / ".github/workflows/pages.yml").read_text()
    script = re.search(r"name: Build\n.*?run: \|\n(.*?)\n      - ", workflow, re.DOTALL)[1]
    environment = os.environ | {
        "PAGES_URL": "http://user.example/site",
        "PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, check=True)
    assert f"<loc>{expected_url}</loc>" in (tmp_path / "output/sitemap.xml").read_text()


def test_cron_is_not_in_workflow_that_runs_on_push(tmp_path):
    run_command("init", tmp_path)
    workflows = [path.read_text() for path in (tmp_path / ".github/workflows").iterdir()]
    triggers = sorted(("cron:" in text, "push:" in text) for text in workflows)
    assert triggers == [(False, True), (True, False)]
