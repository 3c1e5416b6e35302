"""Page sizes, and lengths with units. All lengths are in points."""

import re
from dataclasses import dataclass, field

INCH = 72.0
MM = INCH / 25.4
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1}
NUMBER = r"\s*(\d+(?:\.\d*)?|\.\d+)\s*"
UNIT = f"({'|'.join(UNITS)})"
MIN_TRIM_SIDE, MAX_TRIM_SIDE = 100 * MM, 500 * MM


@dataclass(frozen=True)
class Trim:
    name: str
    width: float
    height: float
    max_page_counts: dict[str, int] = field(
        default_factory=dict, hash=False
    )  # KDP's, by paper colour


def parse_length(text: str) -> float:
    """Convert text such as "12.5mm" to points. Raise ValueError unless it is a positive length."""
    match = re.fullmatch(NUMBER + UNIT, text.strip().lower())
    if not match or not float(match[1]):
        raise ValueError(
            f"expected a positive length with a unit ({', '.join(UNITS)}), such as 12.5mm, "
            f"not {text!r}"
        )
    return float(match[1]) * UNITS[match[2]]


def parse_trim(text: str) -> Trim:
    """Parse text such as "148x210mm". Raise ValueError if it is malformed or out of range."""
    match = re.fullmatch(f"{NUMBER}{UNIT}?\\s*[x×]{NUMBER}{UNIT}", text.strip().lower())
    if not match:
        raise ValueError(
            f"expected a width and a height with a unit ({', '.join(UNITS)}), "
            f"such as 148x210mm or 6x9in, not {text!r}"
        )
    width, height = float(match[1]) * UNITS[match[2] or match[4]], float(match[3]) * UNITS[match[4]]
    if min(width, height) < MIN_TRIM_SIDE - 0.01 or max(width, height) > MAX_TRIM_SIDE + 0.01:
        raise ValueError(
            f"{text} is too {'small' if min(width, height) < MIN_TRIM_SIDE else 'large'}: "
            f"each side must be from {MIN_TRIM_SIDE / MM:.0f} to {MAX_TRIM_SIDE / MM:.0f} mm"
        )
    return Trim(text, width, height)


def _create_kdp_trims(names: str, white: int, cream: int) -> dict[str, Trim]:
    """Groundwood paper is thinner than cream, so cream's limit is safe for it."""
    trims = {}
    for name in names.split():
        width, height = (float(side) * INCH for side in name.split("x"))
        trims[name] = Trim(
            name, width, height, {"white": white, "cream": cream, "groundwood": cream}
        )
    return trims


PAPERS = {
    "a4": Trim("a4", 210 * MM, 297 * MM),
    "letter": Trim("letter", 8.5 * INCH, 11 * INCH),
}
TABLET = Trim("tablet", 157.5 * MM, 210 * MM)
KDP_TRIMS = {
    **_create_kdp_trims("5x8 5.06x7.81 5.25x8 5.5x8.5 6x9 6.14x9.21", white=828, cream=776),
    **_create_kdp_trims("6.69x9.61 7x10 7.44x9.69 7.5x9.25 8x10", white=828, cream=776),
    **_create_kdp_trims("8.25x6 8.25x8.25", white=800, cream=750),
    **_create_kdp_trims("8.5x8.5 8.5x11", white=590, cream=550),
    **_create_kdp_trims("8.27x11.69", white=780, cream=730),
}
