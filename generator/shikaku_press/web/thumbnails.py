"""The image of a booklet on the downloads page: its first page, and a page of its puzzles."""

from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

lazy import pypdfium2
lazy from PIL import Image, ImageOps

WIDTH, HEIGHT = 720, 500  # in pixels, which is twice the displayed size
GAP = 16
BORDER_COLOUR = "#999"
PALETTE_SIZE = 64


@dataclass(frozen=True)
class ThumbnailJob:
    digests: tuple[str, ...]  # of the PDFs, for the cache key
    interior_file: Path = field(repr=False)
    cover_file: Path | None = field(repr=False)  # a paperback's cover, with the front on its right

    def render(self) -> bytes:
        with pypdfium2.PdfDocument(self.interior_file) as interior:
            # The puzzles start after a few pages of text, and take most of the rest.
            pages = [_render_page(interior[index]) for index in (0, len(interior) // 2)]
        if self.cover_file:
            with pypdfium2.PdfDocument(self.cover_file) as cover:
                image = _render_page(cover[0])
            pages[0] = image.crop((image.width - pages[1].width, 0, image.width, image.height))
        thumbnail = Image.new("RGBA", (WIDTH, HEIGHT))
        for index, page in enumerate(pages):
            page = ImageOps.contain(
                page, ((WIDTH - GAP) // 2 - 2, HEIGHT - 2), Image.Resampling.LANCZOS
            )
            page = ImageOps.expand(page, 1, BORDER_COLOUR)
            left = (WIDTH + GAP) // 2 if index else (WIDTH - GAP) // 2 - page.width
            thumbnail.paste(page, (left, (HEIGHT - page.height) // 2))
        thumbnail.quantize(PALETTE_SIZE).save(file := BytesIO(), "PNG")
        return file.getvalue()


def _render_page(page: pypdfium2.PdfPage) -> Image.Image:
    image: Image.Image = page.render(scale=2 * HEIGHT / page.get_height()).to_pil()
    return image
