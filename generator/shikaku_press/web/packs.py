"""Packs: scripts that each hold up to PACK_SIZE consecutive boards of a counted collection.

A pack is a classic script, so that it loads from file://, and it contains no translated text.
Each board is [storage key, digest, grade, rooms, solving path]. The last two are sequences of
integers, written by `_encode_integers`. static/packs.js decodes them.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import batched, pairwise

from ..errors import InputError
from ..formats.puzz_link import parse_link_body
from ..graphics.tints import assign_tints
from ..library.model import Collection
from ..lockfile.model import LockEntry
from ..puzzle.board import Board
from ..puzzle.deduction.solver import WHAT_IF
from ..puzzle.deduction.tracer import Inference, trace_inferences
from ..puzzle.verdict import Puzzle
from .player_data import get_storage_key
from .targets import BuildTarget

PACK_SIZE = 200
PACK_VERSION = 1
PACK_PATH = re.compile(r"packs/([a-z0-9][a-z0-9-]*)/([0-9]+)\.js")  # slug, first board's number
PACK_PREFIX, PACK_SUFFIX = b"Shikaku.addPack(", b");\n"
# An integer is written least significant digit first, in printable ASCII characters.
FINAL_DIGIT_OFFSET, FINAL_DIGIT_BASE = 35, 57
OTHER_DIGIT_OFFSET, OTHER_DIGIT_BASE = 93, 34


@dataclass(frozen=True)
class PackJob:
    """Proves, grades and traces its boards. A cached pack skips all three."""

    slug: str
    first_number: int
    entries: tuple[LockEntry, ...]

    def render(self) -> bytes:
        pack = {
            "version": PACK_VERSION,
            "slug": self.slug,
            "first": self.first_number,
            "boards": [_serialize_puzzle(entry.prove_board()) for entry in self.entries],
        }
        return PACK_PREFIX + json.dumps(pack, separators=(",", ":")).encode() + PACK_SUFFIX


def get_pack_directory(slug: str) -> str:
    return f"packs/{slug}"


def create_pack_targets(collection: Collection) -> Iterator[BuildTarget]:
    for index, entries in enumerate(batched(collection.lock_entries, PACK_SIZE, strict=False)):
        first_number = index * PACK_SIZE + 1
        yield BuildTarget(
            f"{get_pack_directory(collection.slug)}/{first_number}.js",
            f"the collection {collection.slug}",
            PackJob(collection.slug, first_number, entries),
        )


def parse_pack(data: bytes) -> tuple[str, int, list[Board]]:
    """Return a pack's slug, first number and boards. Raise `InputError` if `data` is invalid."""
    try:
        pack = json.loads(data.removeprefix(PACK_PREFIX).removesuffix(PACK_SUFFIX))
        if pack["version"] != PACK_VERSION:
            raise InputError(f"unsupported pack version: expected {PACK_VERSION}")
        boards = [parse_link_body(board[0]) for board in pack["boards"]]
        return str(pack["slug"]), int(pack["first"]), boards
    except ValueError, LookupError, TypeError:
        raise InputError("the pack is truncated or invalid") from None


def _serialize_puzzle(puzzle: Puzzle) -> list[str]:
    return [
        get_storage_key(puzzle),
        _compute_board_digest(puzzle.board),
        puzzle.grade,
        _encode_integers(_flatten_rooms(puzzle)),
        _encode_integers(_flatten_inferences(trace_inferences(puzzle.board)[1])),
    ]


def _compute_board_digest(board: Board) -> str:
    """Printed sheet codes and the sheet maker's history depend on this value, so it is fixed."""
    return sha256(repr((board.width, board.cells)).encode()).hexdigest()[:10]


def _flatten_rooms(puzzle: Puzzle) -> Iterator[int]:
    """Yield the top, left, width and tint of each clue's room, in the order of the clue cells."""
    room_indexes = puzzle.board.map_cells_to_rooms(puzzle.rooms)
    for clue_cell, tint in assign_tints(puzzle).items():
        room = puzzle.rooms[room_indexes[clue_cell]]
        yield from (room.top, room.left, room.width, tint)


def _flatten_inferences(inferences: list[Inference]) -> Iterator[int]:
    """Yield the count, then each inference's level, cell, eliminated indexes and what-if chain.

    The indexes are preceded by their count, and each is the difference from the previous one.
    """
    yield len(inferences)
    for inference in inferences:
        indexes = sorted(candidate.index for candidate in inference.eliminated)
        yield from (inference.technique_level, inference.cell, len(indexes))
        yield from (index - previous for previous, index in pairwise([0, *indexes]))
        if inference.technique_level == WHAT_IF:
            yield from _flatten_inferences(inference.chain)


def _encode_integers(integers: Iterable[int]) -> str:
    codes = bytearray()
    for integer in integers:
        remainder = integer
        while remainder >= FINAL_DIGIT_BASE:
            remainder, digit = divmod(remainder, OTHER_DIGIT_BASE)
            codes.append(OTHER_DIGIT_OFFSET + digit)
        codes.append(FINAL_DIGIT_OFFSET + remainder)
    return codes.decode()
