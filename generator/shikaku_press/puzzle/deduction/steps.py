"""The solving path: a list of steps, each with its reason and its result.

The tracer selects the inferences. This module replays them on the current candidates, and inserts
an only-fit step whenever one applies. static/hints.js does the same from a player's position.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..board import Board, Room
from .solver import ONLY_FIT, SHARED_CELLS, SOLE_REACH, SQUEEZE, WHAT_IF
from .tracer import Candidate, Inference, trace_inferences


@dataclass(frozen=True)
class AssignmentStep:
    """A step of level 1 to 3: all the `candidates` that cover `cell` belong to one clue.

    Their intersection, `assigned_rectangle`, is assigned to that clue. It is the clue's room if
    there is one candidate, and a pencil mark otherwise.
    """

    technique_level: int
    cell: int
    clue_cell: int
    candidates: tuple[Room, ...]
    assigned_rectangle: Room
    nearby_candidates: tuple[Room, ...] = ()  # for sole reach, one per neighbouring clue

    @property
    def is_room(self) -> bool:
        return len(self.candidates) == 1


@dataclass(frozen=True)
class EliminationStep:
    """A squeeze or a what-if: each `eliminated` room would leave `cell` without a candidate.

    A what-if eliminates one candidate of `clue_cell`, and `chain` lists the steps that follow from
    it.
    """

    technique_level: int
    cell: int
    clue_cell: int
    candidates: tuple[Room, ...]  # the remaining candidates that cover `cell`
    eliminated: tuple[Room, ...]
    chain: tuple[AssignmentStep, ...] = ()


Step = AssignmentStep | EliminationStep


def find_solving_path(board: Board) -> list[Step]:
    """Return the steps that solve `board`, as far as the five techniques can."""
    candidates, inferences = trace_inferences(board)
    builder = _PathBuilder(board, candidates)
    steps: list[Step] = [*builder.iter_only_fits()]
    for inference in inferences:
        if builder.filter_active(inference.eliminated):
            steps.append(builder.apply_inference(inference))
            steps += builder.iter_only_fits()
    return steps


def get_placed_rooms(steps: Iterable[Step]) -> list[Room]:
    return [
        step.assigned_rectangle
        for step in steps
        if isinstance(step, AssignmentStep) and step.is_room
    ]


class _PathBuilder:
    """Replays inferences. A set of candidates is an int, with one bit per candidate index.

    A candidate covers a cell if it spans both its row and its column, so the cost does not depend
    on candidate areas, which are large for a "?" on a sparse board.
    """

    def __init__(self, board: Board, candidates: list[Candidate]) -> None:
        self.board = board
        self.candidates = candidates
        self.row_masks = [0] * board.height
        self.column_masks = [0] * board.width
        for candidate in candidates:
            bit = 1 << candidate.index
            for row in range(candidate.top, candidate.bottom):
                self.row_masks[row] |= bit
            for column in range(candidate.left, candidate.right):
                self.column_masks[column] |= bit
        self.active_mask = (1 << len(candidates)) - 1
        self.unsolved_clues = dict.fromkeys(board.clues)

    def filter_active(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        return [candidate for candidate in candidates if self.active_mask >> candidate.index & 1]

    def iter_only_fits(self) -> Iterator[AssignmentStep]:
        """Apply and yield only-fit steps, each time the first in row-major order."""
        while True:
            forced_clues = (
                clue_cell
                for clue_cell in self.unsolved_clues
                if self._get_cell_mask(clue_cell).bit_count() == 1
            )
            clue_cell = next(forced_clues, None)
            if clue_cell is None:
                return
            yield self._commit_assignment(clue_cell)

    def apply_inference(self, inference: Inference) -> Step:
        if inference.technique_level < SQUEEZE:
            return self._commit_assignment(inference.cell)
        eliminated = sorted(
            self.filter_active(inference.eliminated), key=lambda candidate: candidate.index
        )
        step = (
            self._replay_what_if(inference)
            if inference.technique_level == WHAT_IF
            else self._create_elimination(inference.cell, eliminated)
        )
        for candidate in eliminated:
            self.active_mask &= ~(1 << candidate.index)
        return step

    def _get_cell_mask(self, cell: int) -> int:
        row, column = divmod(cell, self.board.width)
        return self.active_mask & self.row_masks[row] & self.column_masks[column]

    def _get_candidates_at(self, cell: int) -> list[Candidate]:
        bits = reversed(f"{self._get_cell_mask(cell):b}")
        return [
            candidate for candidate, bit in zip(self.candidates, bits, strict=False) if bit == "1"
        ]

    def _commit_assignment(self, cell: int) -> AssignmentStep:
        step = self._apply_assignment(cell)
        if step.is_room:
            del self.unsolved_clues[step.clue_cell]
        return step

    def _apply_assignment(self, cell: int) -> AssignmentStep:
        candidates = self._get_candidates_at(cell)
        clue_cell, rooms = candidates[0].clue_cell, _to_rooms(candidates)
        step = AssignmentStep(
            SHARED_CELLS if len(rooms) > 1 else ONLY_FIT,
            cell,
            clue_cell,
            rooms,
            _intersect_rooms(rooms),
        )
        if cell != clue_cell:
            step = replace(
                step,
                technique_level=SOLE_REACH,
                nearby_candidates=self._find_nearby_candidates(cell, clue_cell),
            )
        self._assign_rectangle(clue_cell, step.assigned_rectangle)
        return step

    def _assign_rectangle(self, clue_cell: int, rectangle: Room) -> None:
        """Eliminate the clue's candidates that omit a cell, and other candidates that cover one."""
        for cell in self.board.iter_cells(rectangle):
            self.active_mask &= ~(self._get_cell_mask(cell) ^ self._get_cell_mask(clue_cell))

    def _find_nearby_candidates(self, cell: int, clue_cell: int) -> tuple[Room, ...]:
        """Return one candidate of each other unsolved clue that can cover a neighbour of `cell`."""
        row, column = divmod(cell, self.board.width)
        board_rectangle = Room(0, 0, self.board.height, self.board.width)
        neighbours = self.board.iter_cells(
            _intersect_rooms([Room(row - 1, column - 1, 3, 3), board_rectangle])
        )
        nearest = {
            candidate.clue_cell: candidate
            for neighbour in neighbours
            for candidate in self._get_candidates_at(neighbour)
        }
        del nearest[clue_cell]
        return _to_rooms(
            candidate
            for candidate in nearest.values()
            if candidate.clue_cell in self.unsolved_clues
        )

    def _create_elimination(self, cell: int, candidates: list[Candidate]) -> EliminationStep:
        return EliminationStep(
            SQUEEZE,
            cell,
            candidates[0].clue_cell,
            _to_rooms(self._get_candidates_at(cell)),
            _to_rooms(candidates),
        )

    def _replay_what_if(self, inference: Inference) -> EliminationStep:
        """Replay the chain up to the first contradiction, and skip links that eliminate nothing."""
        (candidate,) = inference.eliminated
        saved_mask = self.active_mask
        self._assign_rectangle(candidate.clue_cell, candidate.to_room())
        # A "?" may have larger candidates that contain this one.
        self.active_mask &= ~self._get_cell_mask(candidate.clue_cell) | 1 << candidate.index
        chain = []
        for link in inference.chain:
            if self._find_contradiction(inference.cell) is None and self.filter_active(
                link.eliminated
            ):
                chain.append(self._apply_assignment(link.cell))
        contradiction_cell = self._find_contradiction(inference.cell)
        assert contradiction_cell is not None
        self.active_mask = saved_mask
        step = self._create_elimination(contradiction_cell, [candidate])
        return replace(step, technique_level=WHAT_IF, chain=tuple(chain)) if chain else step

    def _find_contradiction(self, expected_cell: int) -> int | None:
        cells = [expected_cell, *self.unsolved_clues, *range(len(self.board.cells))]
        return next((cell for cell in cells if not self._get_cell_mask(cell)), None)


def _to_rooms(candidates: Iterable[Candidate]) -> tuple[Room, ...]:
    return tuple(candidate.to_room() for candidate in candidates)


def _intersect_rooms(rooms: Iterable[Room]) -> Room:
    tops, lefts, bottoms, rights = zip(
        *((top, left, top + height, left + width) for top, left, height, width in rooms),
        strict=True,
    )
    return Room(max(tops), max(lefts), min(bottoms) - max(tops), min(rights) - max(lefts))
