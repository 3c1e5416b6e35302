"""The output directory: incremental updates, unmanaged files and failed builds."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from shikaku_press.publish import cache
from shikaku_press.web.template_job import TemplateJob
from support import (
    BOOKLET,
    COMMAND,
    ROOT,
    SMALL_SITE,
    build_site,
    read_tree,
    replace_in_file,
    start_command,
    write_file,
)


def build_clean_copy(site_directory, *arguments):
    copy = site_directory.with_name("clean")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(site_directory, copy, ignore=shutil.ignore_patterns("output", ".shikaku-press"))
    build_site(copy, *arguments)
    return read_tree(copy / "output")


def list_semaphores(pid):
    """Return the named semaphores that a process has mapped. Only Linux shows them as files."""
    maps = "".join(path.read_text() for path in Path("/proc").glob(f"{pid}/maps"))
    inodes = set(map(int, re.findall(r"(\d+) +/dev/shm/sem\.", maps)))
    entries = os.scandir("/dev/shm") if inodes else []
    return [Path(entry) for entry in entries if entry.inode() in inodes]


def read_file_identities(directory):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in directory.rglob("*.*")}


def test_unchanged_files_are_not_rewritten(site_directory):
    write_file(site_directory / "content/pages/a.md", "One")
    build_site(site_directory)
    before = read_file_identities(site_directory / "output")
    write_file(site_directory / "content/pages/a.md", "Two")
    shutil.rmtree(site_directory / ".shikaku-press")
    build_site(site_directory)
    assert [
        path.name
        for path, stamp in read_file_identities(site_directory / "output").items()
        if stamp != before[path]
    ] == ["a.html"]


def test_only_stale_targets_are_rendered(site_directory, monkeypatch):
    write_file(site_directory / "content/pages/guide/a.md", "One")
    build_site(site_directory)
    rendered_paths, render = [], TemplateJob.render
    monkeypatch.setattr(
        TemplateJob, "render", lambda page: rendered_paths.append(page.path) or render(page)
    )
    build_site(site_directory)
    assert rendered_paths == []
    write_file(site_directory / "content/pages/guide/a.md", "Two")
    build_site(site_directory)
    assert rendered_paths == ["guide/a.html"]


def test_cache_of_edited_code_is_not_reused(site_directory, monkeypatch):
    """As in `serve`, the loaded code stays while the source on disk moves on."""
    with monkeypatch.context() as patch:
        patch.setattr(
            cache, "CODE_TIMESTAMPS_AT_IMPORT", dict.fromkeys(cache.CODE_TIMESTAMPS_AT_IMPORT, 0)
        )
        patch.setattr(TemplateJob, "render", lambda page: b"by the old code")
        build_site(site_directory)
    build_site(site_directory)
    assert read_tree(site_directory / "output") == build_clean_copy(site_directory)


def test_no_pdf_build_keeps_published_pdfs(site_directory):
    write_file(site_directory / "content/site.toml", SMALL_SITE + BOOKLET)
    build_site(site_directory)
    before = read_tree(site_directory / "output")
    shutil.rmtree(site_directory / ".shikaku-press")
    build_site(site_directory, "--no-pdf")
    assert read_tree(site_directory / "output") == before
    replace_in_file(site_directory / "content/site.toml", '"All"', '"Every one"')
    assert "may be out of date" in build_site(site_directory, "--no-pdf").stderr
    assert (site_directory / "output/downloads/all.pdf").read_bytes() == before["downloads/all.pdf"]
    build_site(site_directory)
    assert (site_directory / "output/downloads/all.pdf").read_bytes() != before["downloads/all.pdf"]


def test_read_only_directory_is_reported_before_any_change(site_directory):
    build_site(site_directory)
    before = read_tree(site_directory / "output")
    replace_in_file(site_directory / "content/site.toml", '"Small"', '"Other"')
    (directory := site_directory / "output/puzzles/easy").chmod(0o555)
    drop_privileges = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    result = subprocess.run(
        [*drop_privileges, COMMAND, "build", site_directory], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (
        2,
        f"error: {directory}: this directory is read-only; nothing was changed\n",
    )
    assert read_tree(site_directory / "output") == before


def test_only_host_dotfiles_are_published(site_directory):
    for name in (".htaccess", ".well-known/security.txt", ".env", ".DS_Store"):
        write_file(site_directory / "content/static" / name, name)
    errors = build_site(site_directory).stderr
    hidden = {name for name in read_tree(site_directory / "output") if name.startswith(".")}
    assert hidden == {
        ".htaccess",
        ".well-known/security.txt",
        ".shikaku-press-files",
        ".shikaku-press-boards.json",
    }
    assert ".env is hidden" in errors
    assert ".DS_Store" not in errors


def test_unused_template_is_reported(site_directory):
    for name, text in {
        "footer.html": "meant for parts/",
        "parts/head.html": '{% include "mine.html" %}',
        "mine.html": "<link rel=stylesheet href={{ url('static/' ~ 'own' ~ '.css') }}>",
        "static/own.css": "p { background: url(dots.png) }",
        "static/dots.png": "",
        "static/idle.css": "",
        "languages/de.po": "",
        "languages/german.po": "",
    }.items():
        write_file(site_directory / "templates" / name, text)
    reported = re.findall(
        r"templates/(\S+) overrides no template", build_site(site_directory).stderr
    )
    assert reported == ["footer.html", "languages/german.po", "static/idle.css"]


def test_rebuild_after_each_edit_equals_clean_build(site_directory):
    write_file(
        site_directory / "content/site.toml", SMALL_SITE + BOOKLET + 'front_matter = "front.md"'
    )
    write_file(site_directory / "content/front.md", "Hello")
    fonts = ROOT / "templates/static/fonts"
    changes = [
        lambda: write_file(site_directory / "templates/parts/footer.html", "<footer>Mine</footer>"),
        lambda: write_file(site_directory / "templates/print/cover.html", "<h1>Mine</h1>"),
        lambda: write_file(
            site_directory / "templates/static/fonts/fraunces-semibold.woff",
            (fonts / "atkinson-italic.woff").read_bytes(),
        ),
        lambda: write_file(site_directory / "content/front.md", "Goodbye"),
        lambda: replace_in_file(
            site_directory / "content/site.toml",
            "seed =",
            'base_url = "https://example.org"\nseed =',
        ),
        lambda: replace_in_file(site_directory / "content/site.toml", "count = 3", "count = 2"),
    ]
    build_site(site_directory)
    for change in changes:
        before = read_tree(site_directory / "output")
        change()
        build_site(site_directory)
        after = read_tree(site_directory / "output")
        assert before != after == build_clean_copy(site_directory)
        assert (before["downloads/all.pdf"] == after["downloads/all.pdf"]) == (change is changes[0])


def test_damaged_output_is_repaired(site_directory):
    build_site(site_directory)
    expected = read_tree(site_directory / "output")
    write_file(site_directory / "output/index.html", "damaged")
    (site_directory / "output/catalog.json").unlink()
    build_site(site_directory)
    assert read_tree(site_directory / "output") == expected
    write_file(site_directory / ".shikaku-press/cache.json", "[1")
    build_site(site_directory)
    assert read_tree(site_directory / "output") == expected


def test_unmanaged_files_are_kept(site_directory):
    unmanaged_paths = [
        write_file(site_directory / "output" / name, "theirs") for name in ("CNAME", ".git/HEAD")
    ]
    write_file(site_directory / "content/pages/old/page.md", "Old")
    build_site(site_directory)
    unmanaged_paths += [
        write_file(site_directory / "output" / name, "theirs")
        for name in ("old/notes.txt", "new.html")
    ]
    shutil.rmtree(site_directory / "content/pages")
    build_site(site_directory)
    assert not (site_directory / "output/old/page.html").exists()
    write_file(site_directory / "content/pages/new.md", "New")
    assert "will not be replaced" in build_site(site_directory, status=2).stderr
    assert {path.read_text() for path in unmanaged_paths} == {"theirs"}


def test_managed_directory_can_become_file_and_back(site_directory):
    for name in ("x/a", "x", "x/b"):
        shutil.rmtree(site_directory / "content/static", ignore_errors=True)
        write_file(site_directory / "content/static" / name, name)
        build_site(site_directory)
        assert (site_directory / "output" / name).read_text() == name


def test_stock_site_never_replaces_site_with_missing_content(site_directory):
    as_in_stock = '[[collections]]\nslug = "7x7-easy"\nsize = "7x7"\ngrade = "easy"\ncount = 1'
    write_file(site_directory / "content/site.toml", SMALL_SITE + as_in_stock)
    build_site(site_directory)
    shutil.rmtree(site_directory / "content")
    before = read_tree(site_directory)
    assert "content is missing" in build_site(site_directory, status=2).stderr
    assert read_tree(site_directory) == before


def test_two_home_page_sources_are_rejected(site_directory):
    for name in ("index.md", "index.markdown"):
        write_file(site_directory / "content/pages" / name, name)
    assert "both have the output path index.html" in build_site(site_directory, status=2).stderr


def test_output_directory_without_file_list_is_rejected(site_directory):
    write_file(site_directory / "output/thesis.doc", "years of work")
    assert "thesis.doc" in build_site(site_directory, status=2).stderr
    assert read_tree(site_directory / "output") == {"thesis.doc": b"years of work"}


def test_files_outside_output_are_untouched(site_directory):
    build_site(site_directory)
    outside = write_file(site_directory / "elsewhere/keep.txt", "keep")
    listing = site_directory / "output/.shikaku-press-files"
    expected = listing.read_text()
    write_file(listing, expected + "../elsewhere/keep.txt\n")
    build_site(site_directory, status=2)
    write_file(listing, expected)
    (site_directory / "output/guide").symlink_to(outside.parent)
    write_file(site_directory / "content/pages/guide/a.md", "A")
    assert "real directory" in build_site(site_directory, status=2).stderr
    assert read_tree(outside.parent) == {"keep.txt": b"keep"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("pages/sheets.md", "x", "both have the output path sheets.html"),
        ("static/Index.html", "x", "both have the output path"),
        ("static/puzzles", "x", "is also the directory of"),
        ("pages/a\\b.md", "x", "is not a valid URL path"),
        ("pages/a.md", "[x](gone.md)", "a.md: it links to gone.html"),
        ("pages/a.md", "---\ntitle: A\n---", "not YAML"),
        ("pages/why?.md", "x", "is not a valid URL path"),
        ("pages/a.md", '<a href="/sheets.html">x</a>', "links to /sheets.html"),
        ("pages/a.md", "[[study site.toml]]", "does not hold the results"),
        ("pages/a.md", "[x](sheets.html#gone)", "links to sheets.html#gone"),
        ("pages/a.md", "![x](../secret.png)", "links to ../secret.png"),
        ("pages/a.md", "x\n\n[[board easy/9]]", "a.md:3: [[board easy/9]]: there is no board"),
        ("../templates/page.html", "\n{{ nonsense }}", "page.html:2: 'nonsense' is undefined"),
        ("../templates/home.html", "\n\n{% if %}", "home.html:3: Expected an expression"),
    ],
)
def test_failed_build_keeps_previous_output(site_directory, name, text, message):
    write_file(site_directory / "content/pages/b.md", "B")
    build_site(site_directory)
    before = read_tree(site_directory / "output"), (site_directory / "puzzles.lock").read_text()
    replace_in_file(site_directory / "content/site.toml", "count = 3", "count = 4")
    write_file(site_directory / "content" / name, text)
    assert message in build_site(site_directory, status=2).stderr
    assert (
        read_tree(site_directory / "output"),
        (site_directory / "puzzles.lock").read_text(),
    ) == before


def test_output_is_world_readable_with_any_umask(site_directory):
    mask = os.umask(0o077)
    try:
        build_site(site_directory)
    finally:
        os.umask(mask)
    for path in [site_directory / "output", *(site_directory / "output").rglob("*")]:
        assert path.stat().st_mode & 0o777 == (0o755 if path.is_dir() else 0o644)


@pytest.mark.parametrize("operation", ["write_bytes", "replace"])
def test_full_disk_leaves_only_whole_files(site_directory, monkeypatch, operation):
    write_file(site_directory / "content/pages/old.md", "Old")
    build_site(site_directory)
    (site_directory / "content/pages/old.md").unlink()
    replace_in_file(site_directory / "content/site.toml", "count = 3", "count = 4")
    old, new = read_tree(site_directory / "output"), build_clean_copy(site_directory)
    shutil.copytree(site_directory, saved := site_directory.with_name("saved"))
    original_method = getattr(Path, operation)
    for call_count in range(0, 12, 1 if operation == "replace" else 4):
        calls = iter(range(call_count))

        def fail_after_calls(path, argument, calls=calls):
            if next(calls, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device", str(path))
            return original_method(path, argument)

        shutil.rmtree(site_directory)
        shutil.copytree(saved, site_directory)
        with monkeypatch.context() as patch:
            patch.setattr(Path, operation, fail_after_calls)
            assert "No space left" in build_site(site_directory, status=2).stderr
        for name, data in read_tree(site_directory / "output").items():
            assert data in (old.get(name), new.get(name)) or name == ".shikaku-press-files"
        build_site(site_directory)
        assert read_tree(site_directory / "output") == new


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGINT])
def test_killed_build_stops_workers_and_keeps_output(site_directory, signal_number):
    build_site(site_directory)
    before = read_tree(site_directory / "output")
    many = '[[collections]]\nslug = "many"\nsize = "8x8"\nsymmetry = "none"\ncount = 1500'
    write_file(site_directory / "content/site.toml", SMALL_SITE + many)
    with start_command("build", site_directory, "--jobs", "2") as process:
        while not (site_directory / ".shikaku-press/stage/5").exists():
            assert process.poll() is None
            time.sleep(0.01)
        semaphores = list_semaphores(process.pid)
        process.send_signal(signal_number)
        assert process.communicate(timeout=30)[1] == ""  # the pipe stays open while a worker lives
    assert semaphores or sys.platform != "linux"
    assert not any(path.exists() for path in semaphores)
    assert read_tree(site_directory / "output") == before
    replace_in_file(site_directory / "content/site.toml", "count = 1500", "count = 5")
    build_site(site_directory)
    assert read_tree(site_directory / "output") == build_clean_copy(site_directory)


def test_second_build_waits_for_first(site_directory):
    (site_directory / ".shikaku-press").mkdir()
    with FileLock(site_directory / ".shikaku-press/build.lock"):
        process = start_command("build", site_directory)
        assert "Waiting for another build" in process.stderr.readline()
        assert not (site_directory / "output").exists()
    assert "Built 3 puzzles" in process.communicate()[1]
