import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageStat

from support import (
    BOOKLET,
    EPOCH,
    ROOT,
    SMALL_SITE,
    build_site,
    read_catalog,
    read_tree,
    run_command,
    write_file,
)

UV = Path(sys.executable).with_name("uv")
SOURCE = ROOT / "generator/shikaku_press"
FOLDED_SITE = f"""
language = "fr"
base_url = "https://example.org/"
{SMALL_SITE}
{BOOKLET}
preset = "folded"
"""


def run_process(*command, directory, should_fail=False, **variables):
    environment = os.environ | {"SOURCE_DATE_EPOCH": str(EPOCH)} | variables
    result = subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)
    assert bool(result.returncode) == should_fail, result.stderr
    return result


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Made by way of an sdist. Optimising would only make it slower to compile."""
    directory = tmp_path_factory.mktemp("dist")
    run_process(UV, "build", "--out-dir", directory, ROOT, directory=directory, MYPYC_OPT_LEVEL="0")
    (wheel,) = directory.glob("*.whl")
    return wheel


def install_wheel(wheel, directory):
    run_process(UV, "venv", "--python", sys.executable, "env", directory=directory)
    constraints = ["--constraint", ROOT / "constraints.txt"]
    run_process(UV, "pip", "install", "--python", "env", *constraints, wheel, directory=directory)
    (package,) = directory.glob("env/lib/*/site-packages/shikaku_press")
    return directory / "env/bin/shikaku-press", package


def assert_contains_project(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert any(name.endswith(".so") for name in packed)
    for prefix, directory in [
        ("", SOURCE),
        *((f"{n}/", ROOT / n) for n in ("content", "templates")),
    ]:
        for name, data in read_tree(directory).items():
            if not name.endswith((".so", ".pyc", ".DS_Store")):
                assert packed[f"shikaku_press/{prefix}{name}"] == data


def test_wheel_works_in_new_environment(wheel, tmp_path, site_directory):
    """This is one test so that one process compiles the wheel, and once."""
    assert_contains_project(wheel)
    command, package = install_wheel(wheel, tmp_path)

    # An empty directory gets the bundled site. A small one stands in for it here.
    shutil.rmtree(package / "content")
    for directory in (package, site_directory):
        write_file(directory / "content/site.toml", FOLDED_SITE)
        write_file(directory / "templates/languages/fr.po", 'msgid "Easy"\nmsgstr "Facile"\n')
    empty = tmp_path / "empty"
    empty.mkdir()
    run_process(command, "build", "--jobs", "1", directory=empty)
    build_site(site_directory)
    expected_output, actual_output = site_directory / "output", empty / "output"
    assert read_catalog(empty) == read_catalog(site_directory)
    assert read_tree(actual_output).keys() == read_tree(expected_output).keys()
    assert extract_page_texts(actual_output / "downloads/all.pdf") == extract_page_texts(
        expected_output / "downloads/all.pdf"
    )
    image_names = [name for name in read_tree(expected_output) if name.endswith(".png")]
    assert (
        max(
            compute_mean_difference(expected_output / name, actual_output / name)
            for name in image_names
        )
        < 1
    )
    assert "Facile" in (actual_output / "index.html").read_text()

    write_file(
        tmp_path / "boards.txt",
        run_command("generate", "--size", "5x5", "--count", 20, "--seed", 1).stdout,
    )
    paperback = ["--preset", "kdp-5x8", "--per-page", "1", "--isbn", "0-306-40615-2"]
    files = ["-o", "book.pdf", "--cover", "cover.pdf"]
    run_process(command, "book", "boards.txt", *paperback, *files, "-j", "1", directory=tmp_path)
    assert "978-0-306-40615-7" in extract_page_texts(tmp_path / "book.pdf")[1]

    run_process(command, "init", "own", directory=tmp_path)
    write_file(tmp_path / "own/content/site.toml", SMALL_SITE)
    assert_serves(command, tmp_path / "own")


def assert_serves(command, site_directory):
    serve = [command, "serve", site_directory, "--no-pdf", "--port", "0", "--jobs", "1"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as process:
        is_serving = any(line.startswith("Serving at") for line in process.stderr)
        process.terminate()
    assert is_serving
    assert (site_directory / "output/index.html").exists()


def compute_mean_difference(first, second):
    """Return the mean difference between the pixels of two images, from 0 to 255."""
    with Image.open(first) as one, Image.open(second) as other:
        assert one.size == other.size
        return ImageStat.Stat(ImageChops.difference(one.convert("L"), other.convert("L"))).mean[0]


def extract_page_texts(path):
    with pdfplumber.open(path) as pdf:
        return [page.extract_text() for page in pdf.pages]


def test_only_missing_compiler_gives_uncompiled_wheel(tmp_path):
    command = [UV, "build", "--wheel", "--out-dir", tmp_path, ROOT]
    assert (
        "failed to compile"
        in run_process(*command, directory=tmp_path, should_fail=True, CC="false").stderr
    )
    assert not list(tmp_path.glob("*.whl"))
    run_process(*command, directory=tmp_path, CC="none")
    assert len(list(tmp_path.glob("*-none-any.whl"))) == 1


def test_build_py_runs_build_command(site_directory):
    run_process(sys.executable, ROOT / "build.py", directory=site_directory)
    first = read_tree(site_directory / "output")
    assert ": 0 of" in build_site(site_directory).stderr
    assert read_tree(site_directory / "output") == first


def test_uncompiled_source_gives_same_results(tmp_path):
    """The board of 2s takes more guesses, one within another, than calls may nest here."""
    compiled_code = shutil.ignore_patterns("*.so")
    shutil.copytree(SOURCE, tmp_path / SOURCE.name, ignore=compiled_code)
    script = """
import sys
from shikaku_press import check, generate, read
from shikaku_press.puzzle.exact_cover import search
from shikaku_press.puzzle.deduction import steps
print(search.__file__.endswith(".py"))
for puzzle in generate("7x7", 2, grade="expert", seed=1):
    print(puzzle, puzzle.rating, steps.find_solving_path(puzzle.board))
(twos,) = read(("2 . " * 8 + "\\n" + ". 2 " * 8 + "\\n") * 8)
sys.setrecursionlimit(30)
print(check(twos).answers)
"""
    plain, compiled = (
        run_process(sys.executable, "-c", script, directory=directory).stdout
        for directory in (tmp_path, SOURCE.parent)
    )
    assert (plain[:5], compiled[:5]) == ("True\n", "False")
    assert plain.splitlines()[1:] == compiled.splitlines()[1:]
