"""Enumerate the candidates of every clue, and index them by position for the deduction solver.

A set of candidates is a bit set, stored in words of WORD_BITS bits. For each grid line, the table
has the set of candidates that start before it and the set that end after it. The candidates that
overlap any rectangle are the intersection of four such sets, so neither building the index nor
querying it depends on the areas of the rectangles.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..board import ANY, Board
from ..rectangle import Rectangle, get_bottom, get_top, pack_rectangle, unpack_rectangle
from ..step_counter import StepCounter, StepLimitError

# A few "?" clues on a large board have millions of candidates. This limits their memory.
MAX_TOTAL_AREA: Final = 12_000_000
WORD_BITS: Final = 62  # the most for which compiled code calls `bit_length` without allocating
STEPS_PER_CANDIDATE: Final = 8


def find_lowest_bit(word: i64) -> i64:
    """Return the index of the lowest set bit of `word`, which must not be 0."""
    return i64(int(word & -word).bit_length()) - 1


@final
@mypyc_attr(acyclic=True)
class CandidateTable:
    """A board's candidates. The constructor raises StepLimitError if there are too many.

    A candidate is an index into `rectangles` and `clue_cells`. The candidates of the clue at `cell`
    are those from `offsets[cell]` up to `offsets[cell + 1]`.
    """

    def __init__(self, width: i64, clues: vec[i64], step_counter: StepCounter) -> None:
        cell_count = len(clues)
        height = cell_count // width
        self.width = width
        self.height = height
        self.bounds = pack_rectangle(0, 0, height, width)
        self.clues: Final = clues
        self.clue_count: i64 = 0
        self.rectangles = vec[i64](capacity=2 * cell_count)
        self.clue_cells = vec[i64](capacity=2 * cell_count)
        self.offsets: Final = vec[i64]([0] * (cell_count + 1))
        self._total_area: i64 = 0
        # For each cell, the columns where the run of empty cells on either side of it ends.
        self._span_lefts = vec[i64]([0] * cell_count)
        self._span_rights = vec[i64]([0] * cell_count)
        self._find_empty_spans()
        for row in range(height):
            for column in range(width):
                cell = row * width + column
                if clues[cell]:
                    self.clue_count += 1
                    self._add_candidates(row, column)
                self.offsets[cell + 1] = len(self.rectangles)
        self.word_count: Final = len(self.rectangles) // WORD_BITS + 1
        # Each is indexed by `line * word_count + word`, where `line` is a row or column boundary.
        self._starts_above: Final = vec[i64]([0] * ((height + 1) * self.word_count))
        self._ends_below: Final = vec[i64]([0] * ((height + 1) * self.word_count))
        self._starts_left: Final = vec[i64]([0] * ((width + 1) * self.word_count))
        self._ends_right: Final = vec[i64]([0] * ((width + 1) * self.word_count))
        # Candidates that overlap rows `top` to `bottom` are in the words from `_first_words[top]`
        # up to `_end_words[bottom]`.
        self._first_words: Final = vec[i64]([0] * (height + 1))
        self._end_words: Final = vec[i64]([0] * (height + 1))
        self._index_candidates()
        step_counter.add_steps(STEPS_PER_CANDIDATE * len(self.rectangles) + cell_count)

    @staticmethod
    def from_board(board: Board, step_counter: StepCounter) -> CandidateTable:
        return CandidateTable(board.width, vec[i64](board.cells), step_counter)

    def create_full_set(self) -> vec[i64]:
        """Return a new set of all the candidates."""
        return self._ends_below[: self.word_count]

    def get_overlapping(self, rectangle: Rectangle, word: i64) -> i64:
        """Return one word of the set of candidates that overlap `rectangle`."""
        top, left, bottom, right = unpack_rectangle(rectangle)
        word_count = self.word_count
        return (
            self._starts_above[bottom * word_count + word]
            & self._ends_below[top * word_count + word]
            & self._starts_left[right * word_count + word]
            & self._ends_right[left * word_count + word]
        )

    def get_clue_candidates(self, clue_cell: i64, word: i64) -> i64:
        """Return one word of the set of candidates of the clue at `clue_cell`."""
        start = _clamp_to_word(self.offsets[clue_cell] - word * WORD_BITS)
        end = _clamp_to_word(self.offsets[clue_cell + 1] - word * WORD_BITS)
        return (i64(1) << end) - (i64(1) << start)

    def get_word_range(self, rectangle: Rectangle) -> tuple[i64, i64]:
        """Return the half-open range of words in which `get_overlapping` can be non-zero."""
        top, bottom = get_top(rectangle), get_bottom(rectangle)
        return self._first_words[top], self._end_words[bottom]

    def list_overlapping(self, rectangle: Rectangle, candidate_set: vec[i64]) -> vec[i64]:
        """Return the members of `candidate_set` that overlap `rectangle`, in ascending order."""
        candidates = vec[i64](capacity=8)
        first_word, end_word = self.get_word_range(rectangle)
        for word in range(first_word, end_word):
            bits = candidate_set[word] & self.get_overlapping(rectangle, word)
            while bits:
                candidates = append(candidates, word * WORD_BITS + find_lowest_bit(bits))
                bits &= bits - 1
        return candidates

    def _find_empty_spans(self) -> None:
        width, clues, lefts, rights = self.width, self.clues, self._span_lefts, self._span_rights
        for row in range(self.height):
            start = row * width
            left: i64 = 0
            right = width
            for column in range(width):
                lefts[start + column] = left
                left = column + 1 if clues[start + column] else left
                mirrored = width - 1 - column
                rights[start + mirrored] = right
                right = mirrored if clues[start + mirrored] else right

    def _add_candidates(self, row: i64, column: i64) -> None:
        """Extend a band of rows up and down from a clue, narrowing it to exclude other clues."""
        width, clues, lefts, rights = self.width, self.clues, self._span_lefts, self._span_rights
        area = clues[row * width + column]
        max_height = self.height if area == ANY else area
        upper_left: i64 = 0
        upper_right = width
        for top in range(row, max(-1, row - max_height), -1):
            cell = top * width + column
            if top < row and clues[cell]:
                break
            left = upper_left = max(upper_left, lefts[cell])
            right = upper_right = min(upper_right, rights[cell])
            for last_row in range(row, min(self.height, top + max_height)):
                cell = last_row * width + column
                if last_row > row and clues[cell]:
                    break
                left, right = max(left, lefts[cell]), min(right, rights[cell])
                height = last_row + 1 - top
                if height * (right - left) < area:
                    continue
                band = pack_rectangle(top, left, last_row + 1, right)
                if area == ANY:
                    for room_width in range(1, right - left + 1):
                        self._add_placements(row, column, band, room_width)
                elif (room_width := area // height) * height == area:
                    self._add_placements(row, column, band, room_width)

    def _add_placements(self, row: i64, column: i64, band: Rectangle, room_width: i64) -> None:
        """Add each part of `band` that is `room_width` columns wide and contains the clue."""
        top, left, bottom, right = unpack_rectangle(band)
        for start in range(max(left, column - room_width + 1), min(column, right - room_width) + 1):
            rectangle = pack_rectangle(top, start, bottom, start + room_width)
            self.rectangles = append(self.rectangles, rectangle)
            self.clue_cells = append(self.clue_cells, row * self.width + column)
            self._total_area += (bottom - top) * room_width
        if self._total_area > MAX_TOTAL_AREA:
            raise StepLimitError

    def _index_candidates(self) -> None:
        """Record each candidate at its own four grid lines, and then accumulate along each axis."""
        rectangles, word_count = self.rectangles, self.word_count
        starts_above, ends_below = self._starts_above, self._ends_below
        starts_left, ends_right = self._starts_left, self._ends_right
        for word in range(word_count):
            bit: i64 = 1
            for candidate in range(word * WORD_BITS, min((word + 1) * WORD_BITS, len(rectangles))):
                top, left, bottom, right = unpack_rectangle(rectangles[candidate])
                starts_above[(top + 1) * word_count + word] |= bit
                ends_below[(bottom - 1) * word_count + word] |= bit
                starts_left[(left + 1) * word_count + word] |= bit
                ends_right[(right - 1) * word_count + word] |= bit
                bit <<= 1
        _accumulate_sets(starts_above, ends_below, word_count)
        _accumulate_sets(starts_left, ends_right, word_count)
        first_word: i64 = 0
        for line in range(self.height + 1):
            while first_word < word_count and not ends_below[line * word_count + first_word]:
                first_word += 1
            end_word = word_count
            while end_word and not starts_above[line * word_count + end_word - 1]:
                end_word -= 1
            self._first_words[line], self._end_words[line] = first_word, end_word


def _clamp_to_word(bit_index: i64) -> i64:
    return max(i64(0), min(bit_index, i64(WORD_BITS)))


def _accumulate_sets(forward: vec[i64], backward: vec[i64], word_count: i64) -> None:
    """Add to each set in `forward` all earlier sets, and to each in `backward` all later ones."""
    last = len(forward) - 1
    for index in range(word_count, last + 1):
        forward[index] |= forward[index - word_count]
        backward[last - index] |= backward[last - index + word_count]
