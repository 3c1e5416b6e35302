"""Mix and compare colours in #rgb or #rrggbb notation."""

from PIL.ImageColor import getrgb

# The same values as in static/site.css.
PAPER = "#faf6ee"
INK = "#23262f"
ACCENT = "#ad3a1b"

MIN_CONTRAST = 4.5  # WCAG's minimum for text


def mix_colours(colour: str, other: str, ratio: float) -> str:
    """Interpolate from `colour` at `ratio` 0 to `other` at `ratio` 1."""
    pairs = zip(getrgb(colour), getrgb(other), strict=True)
    return "#" + bytes(round(start + ratio * (end - start)) for start, end in pairs).hex()


def compute_contrast(colour: str, other: str) -> float:
    """Return the WCAG contrast ratio, from 1 to 21."""
    dark, light = sorted(map(_compute_luminance, (colour, other)))
    return (light + 0.05) / (dark + 0.05)


def choose_legible_colour(background: str, *candidates: str) -> str:
    """Return the first of `candidates`, white and black that has MIN_CONTRAST on `background`."""
    return next(
        colour
        for colour in (*candidates, "#fff", "#000")
        if compute_contrast(background, colour) >= MIN_CONTRAST
    )


def darken_for_white(colour: str) -> str:
    """Darken `colour` until it has MIN_CONTRAST on white."""
    while compute_contrast(colour, "#fff") < MIN_CONTRAST:
        colour = mix_colours(colour, "#000", 0.05)
    return colour


def _compute_luminance(colour: str) -> float:
    channels = (value / 255 for value in getrgb(colour))
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
