"""The validated parameters of a board to generate."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from math import gcd, prod

from ...errors import InputError
from ..board import MAX_SIDE, Board
from ..deduction.grading import GRADES
from ..symmetry import supports_size
from .costs import compute_shape_weights

SYMMETRIES = ("rotational", "mirror", "fourfold", "pinwheel", "none")
PLACEMENTS = ("corner", "middle", "anywhere")


@dataclass(frozen=True, slots=True)
class BoardSpec:
    width: int
    height: int
    grade: str | None
    symmetry: str
    placement: str
    areas: tuple[int, ...]
    pattern: Board | None = None
    factors: tuple[int, ...] = ()
    fill: bool = False  # whether clues may be added outside `pattern`

    @classmethod
    def from_options(
        cls,
        size: str | None,
        grade: str | None = None,
        symmetry: str | None = None,
        placement: str = "anywhere",
        areas: Iterable[int] | None = None,
        pattern: Board | None = None,
        factors: Iterable[int] | None = None,
        fill: bool = False,
    ) -> BoardSpec:
        """Apply the defaults. Raise InputError for an invalid or contradictory option."""
        if pattern:
            _validate_pattern(pattern, size, symmetry, placement, fill)
            width, height, symmetry = pattern.width, pattern.height, symmetry or "none"
        elif fill:
            raise InputError("fill adds clues to a pattern: give a pattern, or omit fill")
        elif size is None:
            raise InputError("missing size: give a size, such as 10x10, or a pattern")
        else:
            width, height = parse_size(size)
        symmetry = symmetry or ("rotational" if placement == "anywhere" else "none")
        for name, value, allowed in [
            ("grade", grade or GRADES[0], GRADES),
            ("symmetry", symmetry, SYMMETRIES),
            ("placement", placement, PLACEMENTS),
        ]:
            if value not in allowed:
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
        if placement != "anywhere" and symmetry != "none":
            raise InputError(f"placement {placement} cannot be combined with symmetry {symmetry}")
        if not supports_size(symmetry, width, height):
            raise InputError(f"{symmetry} symmetry needs a square board, not {width}x{height}")
        areas, factors = _sort_values("areas", areas, 1), _sort_values("factors", factors, 2)
        return cls(width, height, grade, symmetry, placement, areas, pattern, factors, fill)

    @property
    def has_restricted_areas(self) -> bool:
        return bool(self.areas or self.factors)

    def find_size_error(self) -> str:
        """Return why the permitted rooms cannot tile the board, or "" if they possibly can."""
        width, height = self.width, self.height
        area_text = f" of area {_join_values(self.areas)}" if self.areas else ""
        side_text = f" with a side of {_join_values(self.factors)}" if self.factors else ""
        # If each room has a side that is a multiple of n, so has the board (de Bruijn's theorem).
        divisor = gcd(*(factor for factor in self.factors if factor <= max(width, height))) or 1
        if width % divisor and height % divisor:
            return (
                f"rooms{side_text} cannot tile a {width}x{height} board, because its width or its "
                f"height must be a multiple of {divisor}"
            )
        # A pattern's given clues may have other areas.
        if self.pattern or not self.has_restricted_areas:
            return ""
        shapes = compute_shape_weights(width, height, self.areas, self.factors)
        if not shapes:
            return f"no room{area_text}{side_text} fits on a {width}x{height} board"
        if width * height % gcd(*map(prod, shapes)):
            return (
                f"rooms{area_text}{side_text} cannot total "
                f"the {width * height} cells of a {width}x{height} board"
            )
        return ""

    def __str__(self) -> str:
        """Return the form that puzzles.lock stores and that seeds include. It must not change."""
        fields = [f"size={self.width}x{self.height}", f"grade={self.grade or 'any'}"]
        if self.pattern:
            clues = ",".join(map(str, self.pattern.cells))
            fields.append(f"pattern={blake2b(clues.encode(), digest_size=6).hexdigest()}")
        else:
            fields += [f"symmetry={self.symmetry}", f"placement={self.placement}"]
        if self.areas:
            fields.append(f"areas={','.join(map(str, self.areas))}")
        if self.factors:
            fields.append(f"factors={','.join(map(str, self.factors))}")
        if self.fill:
            fields.append(f"fill symmetry={self.symmetry}")
        return " ".join(fields)


def parse_size(size: str) -> tuple[int, int]:
    """Parse "WIDTHxHEIGHT". Raise InputError unless each side is from 2 to MAX_SIDE."""
    sides = size.lower().replace("×", "x").replace(" ", "").split("x")
    if len(sides) != 2 or not all(side.isdecimal() and len(side) < 9 for side in sides):
        raise InputError(f"size must be WIDTHxHEIGHT, such as 10x10, not {size!r}")
    width, height = map(int, sides)
    if not (2 <= width <= MAX_SIDE and 2 <= height <= MAX_SIDE):
        raise InputError(f"invalid size {width}x{height}: each side must be 2 to {MAX_SIDE} cells")
    return width, height


def _validate_pattern(
    pattern: Board, size: str | None, symmetry: str | None, placement: str, fill: bool
) -> None:
    location = f"{pattern.credit.origin}: " if pattern.credit.origin else ""
    if not pattern.clues:
        raise InputError(f"{location}the pattern is empty: put a ? in each clue cell")
    if size is not None and parse_size(size) != (pattern.width, pattern.height):
        pattern_size = f"{pattern.width}x{pattern.height}"
        raise InputError(f"{location}the pattern is {pattern_size}, not {size}: omit size")
    if fill and placement != "anywhere":
        raise InputError("fill may add a clue in any cell of its room: omit placement")
    if not fill and (symmetry not in (None, "none") or placement != "anywhere"):
        raise InputError("pattern fixes the clue cells: omit symmetry and placement")


def _sort_values(name: str, values: Iterable[int] | None, minimum: int) -> tuple[int, ...]:
    """Return the distinct `values` in order. Raise InputError if one is less than `minimum`."""
    sorted_values = sorted(set(values or ()))
    if sorted_values and sorted_values[0] < minimum:
        raise InputError(f"each value in {name} must be at least {minimum}, not {sorted_values[0]}")
    return tuple(sorted_values)


def _join_values(values: tuple[int, ...]) -> str:
    return ", ".join(map(str, values))
