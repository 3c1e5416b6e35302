"""Files and names that a build must not publish."""

import pytest

from support import (
    BOOKLET,
    FOUR_ROOMS,
    SMALL_SITE,
    build_site,
    read_tree,
    replace_in_file,
    write_file,
)

BACKUP_NAMES = [
    "a.html.bak",
    "A.TXT.BAK",
    "a.css.orig",
    "a.old",
    "a.tmp",
    "a.swp",
    "a (conflicted copy 2027-03-01).txt",
    "a.sync-conflict-20270301-101010-ABCDEFG.txt",
    "a_BACKUP_1234.txt",
]


@pytest.mark.parametrize("directory", ["content/static", "content/puzzles", "content/pages"])
def test_backup_files_are_skipped_and_named(site_directory, directory):
    build_site(site_directory)
    expected_output = read_tree(site_directory / "output")
    for name in [*BACKUP_NAMES, "images.old/b.md"]:
        write_file(site_directory / directory / name, FOUR_ROOMS)
    errors = build_site(site_directory).stderr
    assert read_tree(site_directory / "output") == expected_output
    for name in [*BACKUP_NAMES, "images.old"]:
        assert f"{site_directory / directory / name} is a backup" in errors


def test_non_markdown_file_in_pages_is_named(site_directory):
    path = write_file(site_directory / "content/pages/about.md.txt", "About")
    assert f"{path} is not Markdown" in build_site(site_directory).stderr


def test_booklet_with_class_list_is_rejected(site_directory):
    write_file(site_directory / "content/class.txt", "Ada\nBen\nCy\n")
    write_file(site_directory / "content/site.toml", SMALL_SITE + BOOKLET + 'names = "class.txt"')
    errors = build_site(site_directory, status=2).stderr
    assert "booklets[1]" in errors
    assert "book --names" in errors
    assert not (site_directory / "output").exists()


def test_no_pdf_build_removes_pdfs_that_settings_no_longer_declare(site_directory):
    write_file(site_directory / "content/site.toml", SMALL_SITE + BOOKLET + "key = true")
    build_site(site_directory)
    replace_in_file(site_directory / "content/site.toml", "key = true", "")
    build_site(site_directory, "--no-pdf")
    assert sorted(read_tree(site_directory / "output/downloads")) == ["all-pages.png", "all.pdf"]
    write_file(site_directory / "content/site.toml", SMALL_SITE)
    build_site(site_directory, "--no-pdf")
    assert not (site_directory / "output/downloads").exists()


@pytest.mark.parametrize(
    "name",
    ["content/static/robots.txt", "content/pages/a.md", "templates/static/site.css"],
)
def test_conflict_markers_stop_build(site_directory, name):
    path = write_file(site_directory / name, "a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> theirs\n")
    assert f"{path}:2: this is a merge conflict" in build_site(site_directory, status=2).stderr
