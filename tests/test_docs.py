"""The manual's examples run, its links lead somewhere, and it names every option and key."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from shikaku_press import read
from shikaku_press.cli.main import main
from shikaku_press.config.booklet import BookletConfig
from shikaku_press.config.collection import CollectionConfig
from shikaku_press.config.site import SiteConfig
from shikaku_press.lockfile.merge import read_lockfile
from support import COMMAND, ROOT, build_site, run_command, write_file

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def find_examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if find_examples(page, "sh")], ids=lambda page: page.name
)
def test_shell_examples(page, tmp_path):
    """Blocks marked `sh` are run. Those marked `shell` need a checkout or a host."""
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    (directory := tmp_path / "clone").mkdir()
    script = ["bash", "-e", "-o", "pipefail", "-c", "".join(find_examples(page, "sh"))]
    result = subprocess.run(
        script, cwd=directory, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert result.returncode == 0, result.stderr


def test_python_example():
    (code,) = find_examples("docs/python.md", "python")
    assert "assert" in code
    exec(code, {})


def test_settings_example(site_directory):
    write_file(site_directory / "content/site.toml", *find_examples("docs/settings.md", "toml"))
    build_site(site_directory)
    assert (site_directory / "output/downloads/threes-letter.pdf").exists()


def test_languages_example(site_directory):
    write_file(site_directory / "content/site.toml", *find_examples("docs/languages.md", "toml"))
    build_site(site_directory)
    assert "Denkräume" in (site_directory / "output/de/index.html").read_text()


def test_site_examples(tmp_path):
    run_command("init", tmp_path)
    write_file(tmp_path / "content/pages/start.md", *find_examples("docs/pages.md", "markdown"))
    write_file(tmp_path / "content/puzzles/own.txt", *find_examples("docs/site.md", "text"))
    write_file(tmp_path / "templates/page.html", *find_examples("docs/theme.md", "jinja"))
    build_site(tmp_path, "--no-pdf")
    assert re.search("noindex.*Shared cells", (tmp_path / "output/start.html").read_text(), re.S)
    assert "by Your name" in (tmp_path / "output/puzzles/own/1.html").read_text()


def test_format_and_lockfile_examples(tmp_path):
    assert [read(text) for text in find_examples("docs/formats.md", "text")] == [
        read("2..\n.4.")
    ] * 5
    lock = write_file(tmp_path / "lock", *find_examples("docs/lockfile.md", "lock"))
    assert list(read_lockfile(lock)) == ["daily", "own", "small"]


def list_heading_ids(page):
    text = re.sub("(?s)```.*?```", "", page.read_text())
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve_to_files_and_headings(page):
    text = re.sub("(?s)```.*?```|`[^`]*`", "", page.read_text())
    for name, fragment in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not fragment or fragment in list_heading_ids(target), f"{name}#{fragment}"


def find_documented_tokens():
    """Return every option and identifier that the manual puts in a code span."""
    text = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    spans = re.findall("`([^`]+)`", re.sub("(?s)```.*?```", "", text))
    return {token for span in spans for token in re.findall(r"[\w-]+", span)}


def test_manual_names_every_option():
    commands = (main.get_command(None, name) for name in main.list_commands(None))
    options = {*parameter.opts for command in commands for parameter in command.params}
    long_options = {option for option in options if option.startswith("--")}
    assert len(long_options) > 40
    assert long_options - find_documented_tokens() == set()


@pytest.mark.parametrize("model", [SiteConfig, CollectionConfig, BookletConfig])
def test_manual_names_every_config_key(model):
    assert model.model_fields.keys() - find_documented_tokens() == set()
