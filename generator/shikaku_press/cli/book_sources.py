"""Select the puzzles of the `book` command from its sources, and assign them to pupils."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from ..book.booklet import TOO_MANY_PUZZLES
from ..book.class_list import ClassList
from ..book.class_sets import Group, assign_puzzles, assign_to_groups, sum_difficulty
from ..config.booklet import MAX_PUZZLES, BookletOptions
from ..errors import InputError, prefix_errors
from ..formats.scanner import raise_first_error, scan_sources
from ..puzzle.board import Board
from ..puzzle.diagnosis_text import prove_board
from ..puzzle.verdict import Puzzle
from ..util.progress import format_count

UNEVEN_GRADES = "These boards' grades do not divide evenly. For equal sheets, generate with --grade"


class Selection(NamedTuple):
    batches: list[list[Puzzle]]  # one for each source or, in a class set, for each pupil
    messages: list[str]


def select_puzzles(
    sources: Sequence[str], options: BookletOptions, pupils: Sequence[str]
) -> Selection:
    batches = [list(map(prove_board, boards)) for boards in _select_boards(sources, options)]
    if not pupils:
        return Selection(batches, [])
    puzzles = list(chain(*batches))
    assignments = assign_puzzles(puzzles, len(pupils), in_order=options.order == "given")
    messages = [_describe_class(pupils, assignments, len(puzzles))]
    return Selection(assignments, messages + [UNEVEN_GRADES] * _has_uneven_grades(assignments))


def select_group_puzzles(
    group_sources: Sequence[tuple[str, str]], options: BookletOptions, class_list: ClassList
) -> Selection:
    """`group_sources` has the VALUE and the SOURCE of each `--group`. Values ignore case."""
    sources_by_value, indexes_by_value = defaultdict(list), defaultdict(list)
    for value, source in group_sources:
        sources_by_value[value.casefold()].append(source)
    for index, (name, value) in enumerate(zip(class_list.names, class_list.groups, strict=True)):
        if value.casefold() not in sources_by_value:
            raise InputError(
                f"{options.names}: {name} is in the group {value!r}, which has no source. "
                f"Add --group {shlex.quote(f'{value}=FILE')}"
            )
        indexes_by_value[value.casefold()].append(index)
    pupil_count = len(class_list.names)
    if options.count and options.count < pupil_count:
        raise InputError(f"--count must be at least {pupil_count}, the number of pupils")
    groups = []
    for value, indexes in indexes_by_value.items():
        name = class_list.groups[indexes[0]]
        with prefix_errors(f"--group {name}"):
            batches = _select_boards(
                sources_by_value[value], options.model_copy(update={"count": None})
            )
        boards = filter(None, chain(*zip_longest(*batches)))
        # A title such as "Easy 3" would reveal the group.
        puzzles = [prove_board(each.with_credit(replace(each.credit, title=""))) for each in boards]
        groups.append(Group(name, indexes, puzzles))
    max_count = (options.count or MAX_PUZZLES) // pupil_count
    assignments = assign_to_groups(groups, max_count, in_order=options.order == "given")

    boards_offered = {puzzle.board for group in groups for puzzle in group.puzzles}
    messages = [_describe_class(class_list.names, assignments, len(boards_offered))]
    for name, indexes, _ in groups:
        is_uneven = _has_uneven_grades([assignments[index] for index in indexes])
        messages.append(
            f"Group {name}: {format_count(len(indexes), 'pupil')}"
            + f". {UNEVEN_GRADES}" * is_uneven
        )
    messages += [
        f"No pupil is in the group {value!r}"
        for value in sources_by_value
        if value not in indexes_by_value
    ]
    return Selection(assignments, messages)


def read_puzzles(source: str) -> list[Puzzle]:
    return list(map(prove_board, raise_first_error(scan_sources([source]))))


def _select_boards(sources: Iterable[str], options: BookletOptions) -> list[list[Board]]:
    boards_by_source: list[list[Board]] = []

    def iter_sources() -> Iterator[str]:
        for source in sources:
            boards_by_source.append([])
            yield source

    limit = None if options.count else options.skip + MAX_PUZZLES + 1
    for board in islice(raise_first_error(scan_sources(iter_sources())), limit):
        boards_by_source[-1].append(board)
    batches = options.select_boards(boards_by_source)
    selected_count = sum(map(len, batches))
    if selected_count > MAX_PUZZLES:
        raise InputError(TOO_MANY_PUZZLES)
    if selected_count < (required_count := options.count or 1):
        raise InputError(
            f"there are {format_count(sum(map(len, boards_by_source)), 'board')}, "
            f"and --count and --skip need {options.skip + required_count:,}"
        )
    return batches


def _describe_class(
    pupils: Sequence[str], assignments: list[list[Puzzle]], board_count: int
) -> str:
    unused_count = board_count - sum(map(len, assignments))
    return (
        f"{format_count(len(pupils), 'pupil')}, from {pupils[0]} to {pupils[-1]}, with "
        f"{format_count(len(assignments[0]), 'puzzle')} each"
        + (f"; {format_count(unused_count, 'board')} left over" if unused_count else "")
    )


def _has_uneven_grades(assignments: list[list[Puzzle]]) -> bool:
    return len({sum_difficulty(assignment)[0] for assignment in assignments}) > 1
