import pytest

from support import (
    AMBIGUOUS,
    ANY_AREA,
    BEYOND,
    BOOKLET,
    FOUR_ROOMS,
    SMALL_SITE,
    build_site,
    read_catalog,
    read_tree,
    write_file,
)


def test_files_and_directories_become_collections(site_directory):
    write_file(
        site_directory / "content/site.toml", SMALL_SITE + BOOKLET.replace("easy", "my-cafe")
    )
    write_file(
        site_directory / "content/puzzles/My Café.txt",
        f"title: Wild\nauthor: Zoë\n{ANY_AREA}\n{BEYOND}",
    )
    write_file(site_directory / "shared/Spring.txt", FOUR_ROOMS)
    (site_directory / "content/puzzles/guests").symlink_to(site_directory / "shared")
    write_file(site_directory / "content/puzzles/.DS_Store", b"\xff")
    build_site(site_directory)
    pages = read_catalog(site_directory)
    assert pages["puzzles/my-cafe/1.html"]["author"] == "Zoë"
    assert pages["puzzles/my-cafe/2.html"]["grade"] == "beyond"
    assert pages["puzzles/guests/spring.html"]["collection"] == "guests"
    assert "cannot hold a ? clue" in (site_directory / "output/puzzles/my-cafe/1.html").read_text()
    page = (site_directory / "output/puzzles/guests/spring.html").read_text()
    assert FOUR_ROOMS in page
    assert "https://puzz.link/p?shikaku/4/4/g6j4j2g4h" in page
    assert (site_directory / "output/downloads/all.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("board", "status", "message"),
    [
        (AMBIGUOUS, 1, "own.txt:3: several answers"),
        ("2x2:3c", 1, "own.txt:3: no answer. The clues total 3"),
        ("2x2:3", 2, "own.txt:3: the game ID encodes"),
        ("3x2:b2a4a", 2, "own.txt:3: this board is a duplicate"),
    ],
)
def test_invalid_board_stops_build_and_keeps_output(site_directory, board, status, message):
    build_site(site_directory)
    before = read_tree(site_directory / "output")
    write_file(site_directory / "content/puzzles/own.txt", f"3x2:2c4a\n\n{board}\n")
    assert message in build_site(site_directory, status=status).stderr
    assert read_tree(site_directory / "output") == before


A, B, C = "3x2:2c4a", FOUR_ROOMS, "3x3:3b3b3b"
B_CORRECTED = "4x4:a6d4d2b4a"


def publish_boards(site_directory, *boards, name="own.txt", options=(), status=0):
    """Build with `boards` in one file. Return each page's last row or, on failure, the error."""
    write_file(site_directory / "content/puzzles" / name, "\n".join(boards))
    errors = build_site(site_directory, *options, status=status).stderr
    own = {
        page: record
        for page, record in read_catalog(site_directory).items()
        if "/easy/" not in page
    }
    return errors if status else {page[8:-5]: record["rows"][-1] for page, record in own.items()}


def test_boards_keep_names_when_inserted_moved_and_removed(site_directory):
    a, b, c = [0, 4, 0], [0, 4, 0, 0], [3, 0, 0]
    assert publish_boards(site_directory, A, B) == {"own/1": a, "own/2": b}
    assert list(publish_boards(site_directory, C, B, A).items()) == [
        ("own/3", c),
        ("own/2", b),
        ("own/1", a),
    ]
    assert publish_boards(site_directory, B, "2x1:2a") == {"own/2": b, "own/4": [2, 0]}
    assert not (site_directory / "output/puzzles/own/1.html").exists()
    assert publish_boards(site_directory, A)["own/1"] == a


def test_edited_board_requires_correct_option(site_directory):
    before = publish_boards(site_directory, A, B)
    error = publish_boards(site_directory, A, C, B_CORRECTED, status=2)
    assert "own.txt:3: this looks like a change to the published board own/2" in error
    after = publish_boards(site_directory, A, C, B_CORRECTED, options=["--correct", "own/2"])
    assert after == before | {"own/2": [0, 0, 4, 0], "own/3": [3, 0, 0]}
    assert publish_boards(site_directory, A, C, B_CORRECTED) == after
    assert "no such handmade board" in publish_boards(
        site_directory, A, options=["--correct", "easy/1"], status=2
    )


def test_replaced_file_in_directory_requires_correct_option(site_directory):
    publish_boards(site_directory, A, name="guests/spring.txt")
    assert "--correct guests/spring" in publish_boards(
        site_directory, C, name="guests/spring.txt", status=2
    )
    assert publish_boards(site_directory, C, A, name="guests/spring.txt") == {
        "guests/spring-2": [3, 0, 0],
        "guests/spring": [0, 4, 0],
    }


def test_renamed_file_requires_formerly(site_directory):
    publish_boards(site_directory, A, B)
    (site_directory / "content/puzzles/own.txt").unlink()
    assert 'formerly = "own"' in publish_boards(site_directory, B, A, name="mine.txt", status=2)
    write_file(
        site_directory / "content/site.toml", SMALL_SITE + '[puzzles.mine]\nformerly = "own"'
    )
    assert list(publish_boards(site_directory, B, A, name="mine.txt")) == ["mine/2", "mine/1"]
    assert "puzzles/mine/1.html" in (site_directory / "output/puzzles/own/1.html").read_text()


def test_undecided_board_is_not_published(site_directory, monkeypatch):
    build_site(site_directory)
    monkeypatch.setattr("shikaku_press.puzzle.verdict.MAX_PROOF_STEPS", 1)
    assert "own.txt:1: undecided" in publish_boards(site_directory, BEYOND, status=1)
