"""Impose the pages of a folded booklet."""

from io import BytesIO

lazy from pypdf import PdfReader, PdfWriter

from ..errors import InputError


def impose_pages(data: bytes) -> tuple[bytes, int]:
    """Impose two pages on each side for folding (8|1, 2|7, 6|3, 4|5).

    Return the PDF and its number of sides.
    """
    reader, writer = PdfReader(BytesIO(data)), PdfWriter()
    width, height = reader.pages[0].mediabox.width, reader.pages[0].mediabox.height
    for number, page in enumerate(reader.pages, 1):
        if list(page.mediabox) != [0, 0, width, height]:
            raise InputError(
                f"page {number}: the pages of a folded booklet must have one size and no bleed. "
                "Correct the @page rule of the style sheet in print/"
            )
    padded_count = -(-len(reader.pages) // 4) * 4
    for side in range(padded_count // 2):
        sheet = writer.add_blank_page(2 * width, height)
        pair = (side, padded_count - 1 - side)
        for half, index in enumerate(pair if side % 2 else reversed(pair)):
            if index < len(reader.pages):
                reader.pages[index].annotations = None
                sheet.merge_translated_page(reader.pages[index], half * width, 0)
        sheet.compress_content_streams()
    writer.metadata = reader.metadata
    writer.compress_identical_objects()
    writer.write(file := BytesIO())
    return file.getvalue(), padded_count // 2
