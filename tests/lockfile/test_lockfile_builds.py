import json
import re
import shutil

import pytest

from support import (
    ANY_AREA,
    DAY_SECONDS,
    EPOCH,
    FOUR_ROOMS,
    ROOT,
    SMALL_SITE,
    build_site,
    read_catalog,
    read_tree,
    replace_in_file,
    run_command,
    write_file,
)

OTHER_COLLECTION = '\n[[collections]]\nslug = "any"\nsize = "6x5"\ncount = 40\n'


def test_first_build_advises_committing_lockfile(site_directory):
    assert "Commit" in build_site(site_directory).stderr
    assert "Commit" not in build_site(site_directory).stderr


def test_changed_seed_count_and_order_keep_puzzles(site_directory):
    build_site(site_directory)
    before = read_catalog(site_directory)
    head, collection = SMALL_SITE.replace('"small"', '"new"').split("\n\n")
    write_file(
        site_directory / "content/site.toml", head + OTHER_COLLECTION + collection.replace("3", "6")
    )
    assert "(43 new)" in build_site(site_directory).stderr
    assert before.items() <= read_catalog(site_directory).items()


def test_restored_collection_keeps_locked_boards(site_directory):
    build_site(site_directory)
    before = read_catalog(site_directory)
    write_file(site_directory / "content/site.toml", 'title = "Other"' + OTHER_COLLECTION)
    assert "no longer published: easy" in build_site(site_directory).stderr
    write_file(site_directory / "content/site.toml", SMALL_SITE.replace('"small"', '"new"'))
    build_site(site_directory)
    assert read_catalog(site_directory) == before


def test_lockfile_is_independent_of_jobs_and_collection_order(tmp_path):
    head, collection = SMALL_SITE.split("\n\n")
    write_file(tmp_path / "a/content/site.toml", f"{head}\n{collection}{OTHER_COLLECTION}")
    write_file(tmp_path / "b/content/site.toml", f"{head}{OTHER_COLLECTION}{collection}")
    build_site(tmp_path / "a")
    run_command("build", tmp_path / "b", "--jobs", "3")
    assert (tmp_path / "a/puzzles.lock").read_text() == (tmp_path / "b/puzzles.lock").read_text()


def test_changed_size_requires_discard(site_directory):
    build_site(site_directory)
    before = read_tree(site_directory / "output"), (site_directory / "puzzles.lock").read_text()
    replace_in_file(site_directory / "content/site.toml", "6x5", "7x7")
    assert "--discard easy" in build_site(site_directory, status=2).stderr
    assert (
        read_tree(site_directory / "output"),
        (site_directory / "puzzles.lock").read_text(),
    ) == before
    build_site(site_directory, "--discard", "easy")
    assert len(read_catalog(site_directory)["puzzles/easy/1.html"]["rows"]) == 7
    before = read_catalog(site_directory)
    build_site(site_directory, "--discard", "easy")
    assert not any(entry in before.values() for entry in read_catalog(site_directory).values())


@pytest.mark.parametrize(
    ("line", "text", "status", "message"),
    [
        (7, "<<<<<<< HEAD", 2, ":7: unmatched merge conflict marker"),
        (7, "2 2x2:2b2", 1, ":7: several answers"),
        (7, "2 6x5:4", 2, ":7: the game ID encodes 1 cells"),
        (7, "", 2, ":8: expected board 2"),
        (2, "shikaku-press lock 4", 2, ":2: expected"),
        (10, "", 2, ":10: the file is truncated"),
    ],
)
def test_damaged_lockfile_is_reported_by_line_and_unchanged(
    site_directory, line, text, status, message
):
    build_site(site_directory)
    lines = (site_directory / "puzzles.lock").read_text().split("\n")
    lines[line - 1] = text
    lock = write_file(site_directory / "puzzles.lock", "\n".join(lines))
    assert f"puzzles.lock{message}" in build_site(site_directory, status=status).stderr
    assert lock.read_text() == "\n".join(lines)


def test_version_1_site_keeps_every_board(tmp_path):
    """The fixture's catalog.json is what that release published from its content and lock."""
    site_directory = shutil.copytree(ROOT / "tests/fixtures/site-0.1", tmp_path / "site")
    published = json.loads((site_directory / "catalog.json").read_text())
    lines = (site_directory / "puzzles.lock").read_text().splitlines()
    assert "(0 new)" in build_site(site_directory, "--no-pdf").stderr
    assert "shikaku-press lock 3" in (site_directory / "puzzles.lock").read_text()
    assert (site_directory / "output/feed.xml").exists()
    build_site(site_directory, "--no-pdf", epoch=EPOCH + 5 * DAY_SECONDS)
    now = read_catalog(site_directory)
    assert len(published) == 15
    for old in published:
        assert old.items() <= now[old["page"]].items()
    withdrawn = lines[lines.index(next(line for line in lines if "[gone]" in line)) + 1]
    assert f"{withdrawn} withdrawn" in (site_directory / "puzzles.lock").read_text()


@pytest.fixture
def site_without_lockfile(site_directory):
    """A site with every kind of collection, built six days ago, whose lockfile is missing."""
    replace_in_file(
        site_directory / "content/site.toml",
        "count = 3",
        'count = 3\n[daily]\nsize = "7x7"\ndays_ahead = 9',
    )
    write_file(site_directory / "content/puzzles/own.txt", f"{ANY_AREA}\n{FOUR_ROOMS}")
    build_site(site_directory, epoch=EPOCH - 6 * DAY_SECONDS)
    (site_directory / "puzzles.lock").rename(site_directory / "saved.lock")
    return site_directory


def test_missing_lockfile_stops_build_before_loss(site_without_lockfile):
    before = read_tree(site_without_lockfile / "output")
    error = build_site(site_without_lockfile, status=2).stderr
    assert "such as daily/2027-03-03.html" in error
    assert "--recover" in error
    replace_in_file(site_without_lockfile / "content/site.toml", '"small"', '"new"')
    assert (
        "would change or drop 12 of the puzzles"
        in build_site(site_without_lockfile, status=2).stderr
    )
    assert read_tree(site_without_lockfile / "output") == before
    assert not (site_without_lockfile / "puzzles.lock").exists()


def test_recover_restores_missing_lockfile(site_without_lockfile):
    replace_in_file(site_without_lockfile / "content/site.toml", '"small"', '"new"')
    write_file(site_without_lockfile / "content/puzzles/own.txt", f"{FOUR_ROOMS}\n\n{ANY_AREA}")
    build_site(site_without_lockfile, "--recover", epoch=EPOCH - 6 * DAY_SECONDS)
    # The recipes of past days cannot be recovered, and are never needed.
    locks = [
        re.sub("(?m)(?<=[^]]) size=.*|^added: .*\n", "", path.read_text())
        for path in site_without_lockfile.glob("*.lock")
    ]
    assert locks[0] == locks[1]


def test_listed_days_are_protected_when_clock_goes_back(site_without_lockfile):
    (site_without_lockfile / "saved.lock").rename(site_without_lockfile / "puzzles.lock")
    replace_in_file(site_without_lockfile / "content/site.toml", "days_ahead = 9", "days_ahead = 1")
    build_site(site_without_lockfile, epoch=EPOCH + 9 * DAY_SECONDS)
    (site_without_lockfile / "puzzles.lock").unlink()
    assert (
        "no record of them"
        in build_site(site_without_lockfile, epoch=EPOCH - 6 * DAY_SECONDS, status=2).stderr
    )


def test_manifest_protects_puzzles_if_catalog_is_damaged(site_directory):
    build_site(site_directory)
    (site_directory / "puzzles.lock").unlink()
    write_file(site_directory / "output/catalog.json", "<<<<<<< HEAD")
    replace_in_file(site_directory / "content/site.toml", '"small"', '"new"')
    assert "change or drop 3 of" in build_site(site_directory, status=2).stderr


def test_recovered_boards_match_any_compatible_collection(site_directory):
    write_file(site_directory / "content/puzzles/own/2027-01-01.txt", FOUR_ROOMS)
    build_site(site_directory)
    before = read_catalog(site_directory)
    (site_directory / "puzzles.lock").unlink()
    replace_in_file(site_directory / "content/site.toml", 'slug = "easy"', 'slug = "gentle"')
    assert "seems to have been renamed" in build_site(site_directory, "--recover", status=2).stderr
    write_file(site_directory / "content/site.toml", 'title = "Less"')
    build_site(site_directory, "--recover")
    write_file(site_directory / "content/site.toml", SMALL_SITE.replace('"small"', '"new"'))
    build_site(site_directory)
    assert read_catalog(site_directory) == before


def test_outdated_output_cannot_override_lockfile(site_directory):
    build_site(site_directory)
    older = shutil.copytree(site_directory / "output", site_directory / "older")
    build_site(site_directory, "--discard", "easy")
    shutil.rmtree(site_directory / "output")
    older.rename(site_directory / "output")
    lock = (site_directory / "puzzles.lock").read_text()
    assert "this output is out of date" in build_site(site_directory, "--recover", status=2).stderr
    assert (site_directory / "puzzles.lock").read_text() == lock


def test_discard_works_without_lockfile(site_directory):
    build_site(site_directory)
    (site_directory / "puzzles.lock").unlink()
    replace_in_file(site_directory / "content/site.toml", "6x5", "7x7")
    build_site(site_directory, status=2)
    assert "(3 new)" in build_site(site_directory, "--discard", "easy").stderr


def test_outdated_lockfile_cannot_replace_later_puzzles(site_directory):
    build_site(site_directory)
    older = (site_directory / "puzzles.lock").read_text()
    replace_in_file(site_directory / "content/site.toml", "count = 3", "count = 4")
    build_site(site_directory)
    write_file(site_directory / "puzzles.lock", older)
    replace_in_file(site_directory / "content/site.toml", '"small"', '"new"')
    assert "such as puzzles/easy/4.html" in build_site(site_directory, status=2).stderr


def read_rows(site_directory, path_part):
    return {
        page.split("/")[-1]: record["rows"]
        for page, record in read_catalog(site_directory).items()
        if path_part in page
    }


def test_renamed_collection_keeps_boards_and_redirects(site_directory):
    build_site(site_directory)
    before = read_rows(site_directory, "/easy/")
    settings = site_directory / "content/site.toml"
    replace_in_file(settings, 'slug = "easy"', 'slug = "gentle"')
    assert 'add formerly = "easy"' in build_site(site_directory, status=2).stderr
    replace_in_file(settings, 'slug = "gentle"', 'slug = "gentle"\nformerly = "easy"')
    assert "(0 new)" in build_site(site_directory).stderr
    replace_in_file(settings, '"gentle"\nformerly = "easy"', '"mild"\nformerly = "gentle"')
    build_site(site_directory)
    replace_in_file(settings, 'formerly = "gentle"', "")
    build_site(site_directory)
    assert read_rows(site_directory, "/mild/") == before
    for slug in ("easy", "gentle"):
        page = (site_directory / f"output/puzzles/{slug}/2.html").read_text()
        assert 'content="0; url=../../puzzles/mild/2.html"' in page
    write_file(settings, settings.read_text() + OTHER_COLLECTION.replace("any", "easy"))
    assert "its URLs redirect to mild" in build_site(site_directory, status=2).stderr
    (site_directory / "puzzles.lock").unlink()
    build_site(site_directory, "--recover", "--discard", "easy")
    assert len(read_rows(site_directory, "/easy/")) == 40
    assert "puzzles/mild/2.html" in (site_directory / "output/puzzles/gentle/2.html").read_text()


def test_pattern_collection_can_grow_but_not_change(site_directory):
    first = "# title: Corners\n? . . . ?\n. . . . .\n. . ? . .\n. . . . .\n? . . . ?\n\n"
    second = ". ? . . .\n. . . . ?\n. . 3 . .\n? . . . .\n. . . ? .\n"
    patterns = write_file(site_directory / "content/shapes.txt", first)
    table = '[[collections]]\nslug = "shapes"\npattern = "shapes.txt"\ncount = 1\n'
    write_file(site_directory / "content/site.toml", SMALL_SITE + table)
    build_site(site_directory)
    write_file(patterns, first + second)
    replace_in_file(site_directory / "content/site.toml", "count = 1", "count = 2")
    assert "(1 new)" in build_site(site_directory).stderr
    boards = read_rows(site_directory, "/shapes/")
    assert [bool(clue) for clue in boards["1.html"][0]] == [True, False, False, False, True]
    assert boards["2.html"][2] == [0, 0, 3, 0, 0]
    assert read_catalog(site_directory)["puzzles/shapes/1.html"]["title"] == "Corners"
    write_file(patterns, f"{second}\n{first}")
    assert "--discard shapes" in build_site(site_directory, status=2).stderr


@pytest.mark.parametrize("release", ["0.2", "0.3"])
def test_stored_site_keeps_every_board_and_lockfile_line(tmp_path, release):
    """Each fixture's catalog.json is what its release published from its content and lockfile."""
    site_directory = shutil.copytree(ROOT / f"tests/fixtures/site-{release}", tmp_path / "site")
    stored_lines = (site_directory / "puzzles.lock").read_text().splitlines()[2:]
    assert "(0 new)" in build_site(site_directory).stderr
    assert set(stored_lines) < set((site_directory / "puzzles.lock").read_text().splitlines())
    records = json.loads((site_directory / "catalog.json").read_text())
    assert {record["page"]: record for record in records} == read_catalog(site_directory)
    assert "puzzles/gentle/1.html" in (site_directory / "output/puzzles/easy/1.html").read_text()
