"""Link preview images, of an unsolved board or of a site.

A site has thousands, so they use a 16-colour palette, which is small and fast to compress. The
pixels are palette indexes, and the site's colours are attached when the image is encoded.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image

from ..config.site import Palette
from ..puzzle.board import Board, Room
from .colours import ACCENT, INK, PAPER, mix_colours
from .png import render_board_pixels
from .svg import DrawingStyle
lazy from .title_image import render_title

WIDTH, HEIGHT = 1200, 630
MARGIN = 45
MAX_CELL_SIZE = 135

# Palette indexes. CARD to FULL_INK is a gradient for antialiased text.
CARD, FULL_INK = 0, 10
PAGE, FAINT, PALE, STRONG, FULL_ACCENT = range(11, 16)
GREY_TO_INDEX = [round((1 - shade / 255) * FULL_INK) for shade in range(256)]  # by grey level

# Decorative rooms for the background, on a grid of 20 by 10.5 cells.
BACKGROUND_CELL = 60
BACKGROUND = {
    FULL_ACCENT: [Room(0, 0, 3, 2), Room(7, 2, 4, 2), Room(3, 17, 3, 3)],
    STRONG: [Room(3, 3, 2, 3), Room(9, 15, 2, 3), Room(0, 14, 1, 4)],
    PALE: [Room(5, 0, 2, 3), Room(0, 18, 3, 2), Room(6, 14, 3, 3), Room(0, 6, 2, 4)],
    FAINT: [Room(0, 2, 1, 4), Room(9, 4, 2, 5), Room(6, 18, 5, 2), Room(3, 0, 2, 1)],
}


@dataclass(frozen=True)
class BoardPreview:
    """A centred board, which remains whole if the image is cropped to a square."""

    board: Board
    colours: Palette

    def render(self) -> bytes:
        image = _render_background().copy()
        board = _render_board(self.board, WIDTH - 2 * MARGIN)
        _insert_centred(image, board, WIDTH // 2, HEIGHT // 2)
        return _encode_png(image, self.colours)


@dataclass(frozen=True)
class SitePreview:
    """The title beside a board, or the board alone if no font can draw the title."""

    title: str
    board: Board
    colours: Palette

    def render(self) -> bytes:
        half = WIDTH // 2
        title = render_title(self.title, half - 3 * MARGIN, HEIGHT - 4 * MARGIN)
        if title is None:
            return BoardPreview(self.board, self.colours).render()
        image = Image.new("L", (WIDTH, HEIGHT), CARD)
        image.paste(FULL_ACCENT, (half, 0, WIDTH, HEIGHT))
        _insert_centred(image, title.point(GREY_TO_INDEX), half // 2, HEIGHT // 2)
        _insert_centred(
            image, _render_board(self.board, half - 3 * MARGIN), half + half // 2, HEIGHT // 2
        )
        return _encode_png(image, self.colours)


def _render_board(board: Board, max_width: int) -> Image.Image:
    cell = min(max_width // board.width, (HEIGHT - 2 * MARGIN) // board.height, MAX_CELL_SIZE)
    thin, thick = (2, 6) if cell > 30 else (1, 2)
    style = DrawingStyle(cell, digits=0.62 * cell, thin=thin, thick=thick, outlined=True)
    return render_board_pixels(board, (), style).point(GREY_TO_INDEX)


@cache
def _render_background() -> Image.Image:
    image = Image.new("L", (WIDTH, HEIGHT), PAGE)
    for colour, rooms in BACKGROUND.items():
        for room in rooms:
            top, left, height, width = (cells * BACKGROUND_CELL for cells in room)
            image.paste(colour, (left, top, left + width, top + height))
    return image


def _insert_centred(image: Image.Image, overlay: Image.Image, x: int, y: int) -> None:
    image.paste(overlay, (x - overlay.width // 2, y - overlay.height // 2))


def _encode_png(image: Image.Image, colours: Palette) -> bytes:
    image.putpalette(
        _create_palette(colours.paper or PAPER, colours.ink or INK, colours.accent or ACCENT)
    )
    image.save(file := BytesIO(), "PNG", bits=4)
    return file.getvalue()


@lru_cache
def _create_palette(paper: str, ink: str, accent: str) -> bytes:
    card = mix_colours(paper, "#fff", 0.75 if paper == PAPER else 0.06)
    inks = [mix_colours(card, ink, step / FULL_INK) for step in range(FULL_INK + 1)]
    accents = [mix_colours(paper, accent, ratio) for ratio in (0, 0.1, 0.25, 0.55, 1)]
    return bytes.fromhex("".join(inks + accents).replace("#", ""))
