import json
from collections import Counter
from itertools import combinations, product
from statistics import mean, median

import pytest

import oracles
from shikaku_press import generate
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.deduction.grading import GRADES, rate_board
from shikaku_press.puzzle.generation import annealing, selection
from shikaku_press.puzzle.generation.batch import BatchRequest, generate_puzzles
from shikaku_press.puzzle.generation.placement_study import run_study
from shikaku_press.puzzle.generation.selection import DuplicateIndex
from shikaku_press.puzzle.generation.spec import BoardSpec
from shikaku_press.util.worker_pool import WorkerPool
from support import ROOT


def generate_list(size, count, **options):
    """Generate puzzles and assert their number, so that a loop over them cannot be empty."""
    puzzles = list(generate(size, count, **options))
    assert len(puzzles) == count
    return puzzles


def list_symmetric_images(rows, symmetry):
    """Return the board under transforms that generate the group of `symmetry`."""
    mirrored, rotated = [row[::-1] for row in rows], [row[::-1] for row in rows[::-1]]
    return {
        "rotational": [rotated],
        "mirror": [mirrored],
        "fourfold": [rotated, mirrored],
        "pinwheel": [rotated, list(zip(*rows[::-1], strict=True))],
    }[symmetry]


def to_pattern(board):
    return Board.from_rows([[-1 if clue else 0 for clue in row] for row in board.rows])


def get_pattern_key(puzzle):
    return oracles.get_transforms([[bool(clue) for clue in row] for row in puzzle.board.rows])


def get_answer_key(puzzle):
    """Return the set of transforms of the answer's walls, drawn at double scale."""
    rows = [[True] * (2 * puzzle.board.width + 1) for _ in range(2 * puzzle.board.height + 1)]
    for top, left, height, width in puzzle.rooms:
        for y, x in oracles.get_cells((2 * top + 1, 2 * left + 1, 2 * height - 1, 2 * width - 1)):
            rows[y][x] = False
    return oracles.get_transforms(rows)


def test_engine_is_compiled():
    assert not annealing.__file__.endswith(".py")


@pytest.mark.parametrize("size", ["4x4", "5x7", "7x4"])
@pytest.mark.parametrize("symmetry", ["rotational", "mirror", "none"])
def test_small_board_has_one_answer_by_brute_force(size, symmetry):
    for puzzle in generate_list(size, 12, symmetry=symmetry, seed=1):
        assert f"{puzzle.board.width}x{puzzle.board.height}" == size
        assert oracles.find_answers(puzzle.board.rows) == {
            frozenset(map(oracles.get_cells, puzzle.rooms))
        }


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", ["7x7", "10x10", "18x10", "20x20"])
def test_requested_grade_and_minimum_depth_are_met(size, grade):
    for symmetry in ("rotational", "mirror", "none"):
        for puzzle in generate_list(size, 2, grade=grade, symmetry=symmetry, seed=2):
            assert puzzle.rating == rate_board(puzzle.board)
            assert puzzle.grade == grade
            assert puzzle.rating.depth >= 0.3


@pytest.mark.parametrize(
    ("size", "symmetry"),
    [
        *product(["7x7", "10x10", "50x50"], ["rotational", "mirror", "fourfold", "pinwheel"]),
        *product(["13x8"], ["rotational", "mirror", "fourfold"]),
    ],
)
def test_clue_cells_are_symmetric_and_answer_is_not(size, symmetry):
    for puzzle in generate_list(size, 1 if size == "50x50" else 20, symmetry=symmetry, seed=3):
        clues = oracles.get_clues(puzzle.board.rows)
        images = [
            oracles.get_clues(rows) for rows in list_symmetric_images(puzzle.board.rows, symmetry)
        ]
        assert all(image.keys() == clues.keys() for image in images)
        assert mean(clue == images[0][cell] for cell, clue in clues.items()) <= 0.35
        assert len(get_answer_key(puzzle)) == 8


def test_5x5_answer_is_asymmetric():
    assert {len(get_answer_key(puzzle)) for puzzle in generate_list("5x5", 40, seed=3)} == {8}


@pytest.mark.parametrize(("grade", "depth"), [("easy", 0.3), ("hard", 0.5), ("expert", 0.8)])
def test_symmetric_run_meets_quality_criteria(grade, depth):
    puzzles = list(generate("10x10", 30, grade=grade, seed=9))
    areas = [room.area for puzzle in puzzles for room in puzzle.rooms]
    assert 1 not in areas
    assert areas.count(2) <= 0.2 * len(areas)
    assert mean(areas) >= 5
    assert median(puzzle.rating.depth for puzzle in puzzles) >= depth
    rooms = [len(puzzle.rooms) for puzzle in puzzles]
    assert max(rooms) >= 1.7 * min(rooms)


def test_symmetric_boards_have_motifs_and_themes():
    def measure_regularity(puzzle):
        """Return the count of the most common offset between two clues, per clue."""
        clues = oracles.get_clues(puzzle.board.rows)
        offset_counts = Counter((y - v, x - u) for (v, u), (y, x) in combinations(clues, 2))
        return max(offset_counts.values()) / len(clues)

    def count_all_even(puzzles):
        return sum(not any(clue % 2 for clue in puzzle.board.cells) for puzzle in puzzles)

    symmetric, asymmetric = (
        list(generate("14x14", 100, symmetry=symmetry, seed=10))
        for symmetry in ("rotational", "none")
    )
    assert mean(map(measure_regularity, symmetric)) > 1.5 * mean(
        map(measure_regularity, asymmetric)
    )
    assert count_all_even(symmetric) >= count_all_even(asymmetric) + 3


@pytest.mark.parametrize("symmetry", ["rotational", "none"])
def test_beginner_grade_is_generated_at_30x30(symmetry):
    (puzzle,) = generate("30x30", grade="beginner", symmetry=symmetry, seed=11)
    assert rate_board(puzzle.board).grade == "beginner"


@pytest.mark.parametrize(("size", "symmetry"), [("7x7", "rotational"), ("5x5", "none")])
def test_run_repeats_no_pattern_or_answer(size, symmetry):
    puzzles = list(generate(size, 80, symmetry=symmetry, seed=12))
    assert len(set(map(get_pattern_key, puzzles))) == len(set(map(get_answer_key, puzzles))) == 80


def test_scarce_answers_are_all_used_before_any_repeats():
    puzzles = list(generate("6x6", 12, areas=[6, 12, 18, 24, 30], seed=13))
    answers = list(map(get_answer_key, puzzles))
    assert len(set(answers[:8])) == len(set(answers)) == 8
    patterns = list(map(get_pattern_key, puzzles))
    assert all(patterns[index] not in patterns[:index] for index in range(8, 12))
    assert min(len(puzzle.rooms) for puzzle in puzzles) >= 4


def test_extending_a_run_keeps_its_earlier_boards():
    short_run, long_run = (generate_list("5x5", count, grade="easy", seed=1) for count in (30, 90))
    assert [puzzle.board for puzzle in short_run] == [puzzle.board for puzzle in long_run[:30]]


def test_long_run_stops_retrying_repeated_patterns(monkeypatch):
    """Most 7x7 expert patterns repeat within 400 boards. Only retries call the patched function."""
    retries = []
    run_attempt = selection.run_attempt

    def record_retry(*arguments):
        retries.append(arguments)
        return run_attempt(*arguments)

    monkeypatch.setattr(selection, "run_attempt", record_retry)
    puzzles = generate_list("7x7", 400, grade="expert", seed=1)
    assert 0 < len(retries) < 100
    assert len(set(map(get_answer_key, puzzles))) == 400


@pytest.mark.parametrize("size", ["64x6", "6x64"])
@pytest.mark.parametrize("symmetry", ["rotational", "none"])
def test_board_with_maximum_side_has_one_answer(size, symmetry):
    for puzzle in generate_list(size, 2, symmetry=symmetry, seed=1):
        expected_answer = frozenset(map(oracles.get_cells, puzzle.rooms))
        assert list(oracles.iter_answers(puzzle.board.rows)) == [expected_answer]


def test_index_branch_shares_boards_but_not_patterns():
    def generate_first(duplicate_index):
        return next(
            generate_puzzles(
                [BatchRequest([BoardSpec.from_options("7x7")], 1, "seed", duplicate_index)],
                WorkerPool(1),
            )
        )

    first = generate_first(site_index := DuplicateIndex())
    same_pattern = next(generate(pattern=to_pattern(first.board), exclude=first.board, seed=1))
    assert generate_first(site_index.create_branch()).board != first.board
    (duplicate_index := DuplicateIndex()).add_puzzle(same_pattern)
    assert generate_first(duplicate_index.create_branch()).board == first.board
    assert get_pattern_key(generate_first(duplicate_index)) != get_pattern_key(first)


def test_criteria_are_relaxed_after_fifteen_5x5_experts():
    duplicate_index, specs = DuplicateIndex(), [BoardSpec.from_options("5x5", "expert")]
    batches = [BatchRequest(specs, 1, f"Sunday {week}", duplicate_index) for week in range(16)]
    puzzles = list(generate_puzzles(batches, WorkerPool(1)))
    assert len({oracles.get_transforms(puzzle.board.rows) for puzzle in puzzles}) == 16
    assert {oracles.grade_board(puzzle.board.rows)[0] for puzzle in puzzles} == {"expert"}


def test_spec_string_matches_lockfile_format():
    assert str(BoardSpec.from_options("9x8", "easy", areas=[6, 3])) == (
        "size=9x8 grade=easy symmetry=rotational placement=anywhere areas=3,6"
    )
    pattern = Board.from_rows([[-1, 0, 0], [0, 4, 0]])
    assert (
        str(BoardSpec.from_options(None, pattern=pattern))
        == "size=3x2 grade=any pattern=314b163c5ad0"
    )


@pytest.mark.parametrize("size", ["10x10", "14x14", "30x30"])
def test_asymmetric_run_has_balanced_room_shapes(size):
    puzzles = list(generate(size, 40, symmetry="none", seed=4))
    for puzzle in puzzles:
        areas = [room.area for room in puzzle.rooms]
        assert 1 not in areas
        assert areas.count(2) <= 0.2 * len(areas)
        assert mean(areas) >= 5
    rooms = [room for puzzle in puzzles for room in puzzle.rooms]
    assert 0.35 < mean(1 in room[2:] for room in rooms) < 0.65
    assert (
        0.43 < mean(room.height > room.width for room in rooms if room.height != room.width) < 0.57
    )


@pytest.mark.parametrize(
    ("placement", "offset"), [("corner", lambda side: 0), ("middle", lambda side: (side - 1) // 2)]
)
@pytest.mark.parametrize("grade", [None, "easy"])
def test_clues_follow_requested_placement(placement, offset, grade):
    for puzzle in generate_list("9x8", 5, placement=placement, grade=grade, seed=5):
        for top, left, height, width in puzzle.rooms:
            assert puzzle.board.rows[top + offset(height)][left + offset(width)] == height * width


@pytest.mark.parametrize(
    ("size", "areas"), [("12x12", [6, 12]), ("9x9", [3, 6, 9]), ("5x5", [1, 4])]
)
def test_only_requested_areas_appear(size, areas):
    puzzles = generate(size, 5, areas=areas, seed=6)
    assert {clue for puzzle in puzzles for clue in puzzle.board.cells} == {0, *areas}


def test_run_has_no_duplicates_under_transforms():
    puzzles = list(generate("4x4", 200, symmetry="none", seed=7))
    assert len({oracles.get_transforms(puzzle.board.rows) for puzzle in puzzles}) == 200


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": "2x2", "grade": "expert"}, "very rare or do not exist"),
        ({"size": "5x5", "areas": [7]}, "no room of area 7 fits"),
        ({"size": "5x5", "areas": [2, 4]}, "cannot total the 25 cells"),
        ({"size": "7x5", "symmetry": "pinwheel"}, "needs a square board"),
        ({}, "give a size"),
        ({"size": "7x7", "placement": "corner", "symmetry": "mirror"}, "cannot be combined"),
        ({"size": "65x5"}, "2 to 64"),
        ({"size": "ten"}, "such as 10x10"),
        ({"size": "7x7", "grade": "fiendish"}, "one of beginner"),
    ],
)
def test_impossible_request_raises_with_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        list(generate(**options, seed=8))


def test_stored_placement_study_matches_generator():
    stored = json.loads((ROOT / "content/data/placement-study.json").read_text())
    assert stored == run_study(), "store it again with benchmarks/study.py"
    unique = {(row["size"], row["placement"]): sum(row["grades"].values()) for row in stored}
    for size in ("7x7", "10x10", "12x12", "14x14"):
        assert 200 == unique[size, "corner"] > unique[size, "middle"] > unique[size, "anywhere"]
