"""Each of KDP's rules, with one page that just satisfies it and one that just violates it."""

import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import Text

from shikaku_press.book import preflight
from shikaku_press.book.pdf_output import PdfProfile, write_document
from shikaku_press.book.pdf_renderer import import_weasyprint
from shikaku_press.config.printers import PrinterSpec
from shikaku_press.config.trims import KDP_TRIMS
from shikaku_press.errors import InputError
from shikaku_press.util.urls import create_data_uri

KDP = PrinterSpec(KDP_TRIMS["6x9"])
OTHER_PRINTER = PrinterSpec(KDP.trim, is_kdp=False)
PAGE_BREAK = '<div style="break-before: page; height: 1px"></div>'
LINE = '<svg width="9" height="9"><path d="M0 0H9" stroke="#000" stroke-width="{}"/></svg>'
BACKGROUND = '<p style="left: 0; top: 0; width: 100%; height: 100%; background: red"></p>'


def create_image_tag(pixels, style, mode="RGB"):
    Image.new(mode, (pixels, pixels)).save(file := BytesIO(), "PNG")
    return f'<img src="{create_data_uri("image/png", file.getvalue())}" style="{style}">'


def render_pdf(html, size="6in 9in", finisher=lambda _, pdf: pdf.info.clear()):
    style = f"@page {{ size: {size}; margin: 0 }} body {{ margin: 0; font: 8pt/1 sans-serif }}"
    positioning = (
        "p, img { position: absolute; left: 1in; top: 1in; margin: 0; white-space: nowrap }"
    )
    source = import_weasyprint().HTML(string=f"<style>{style} {positioning}</style>{html}")
    return source.write_pdf(finisher=finisher)


def check_page(html, printer=KDP):
    preflight.validate_interior(render_pdf(html), printer)


def check_cover(html, pages=200, size=None, printer=KDP):
    size = size or f"{12.25 + pages * 0.002252}in 9.25in"
    preflight.validate_cover(render_pdf(html, size), preflight.CoverGeometry(printer, pages))


@pytest.mark.parametrize(
    ("html", "valid", "invalid", "violation"),
    [
        ('<p style="font-size: {}pt">x</p>', 7, 6.9, "text smaller than 7 pt"),
        ('<p style="transform: scale({})">x</p>', 0.9, 0.8, "text smaller than 7 pt"),
        ('<p style="opacity: {}">x</p>', 1, 0.5, "transparency"),
        ('<p style="color: #000{}">x</p>', "f", 8, "transparency"),
        ('<p style="left: {}in">x</p>', 0.38, 0.37, "in its margin"),
        ('<p style="left: auto; right: {}in">A long line</p>', 0.26, 0.24, "in its margin"),
        ('<p style="top: {}in">x</p>', 0.28, 0.2, "in its margin"),
        ('<p style="top: {}in">x</p>', 8.6, 8.7, "in its margin"),
        (f"<p>{LINE}</p>", 1, 0.9, "thinner"),
        ('<p style="width: 1in; height: {}pt; background: #000"></p>', 0.75, 0.5, "thinner"),
        ('<p style="border-top: {}pt solid">x</p>', 0.75, 0.3, "thinner"),
        (create_image_tag(300, "width: {}in"), 1, 1.01, "an image of 297 dpi"),
        (create_image_tag(300, "width: 1in; height: {}in"), 0.5, 2, "an image of 150 dpi"),
        (
            "{}",
            create_image_tag(300, "width: 1in"),
            create_image_tag(300, "width: 1in", "RGBA"),
            "transparency",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_page_violation_is_rejected(html, valid, invalid, violation):
    check_page(html.format(valid))
    with pytest.raises(InputError, match=f"page 1: it has .*{violation}"):
        check_page(html.format(invalid))


@pytest.mark.parametrize(
    ("attribute", "valid", "invalid", "violation"),
    [
        ('transform="scale({})"', 0.9, 0.85, "text smaller than 7 pt"),
        ('transform="translate({})"', 440, 460, "in its margin"),
        ('fill-opacity="{}"', 1, 0.5, "transparency"),
        ('opacity="{}"', 1, 0.5, "transparency"),
    ],
)
def test_svg_text_is_checked_like_other_text(attribute, valid, invalid, violation):
    def check_text(value):
        text = f'<text x="100" y="100" font-size="8pt" {attribute.format(value)}>x</text>'
        style = "@page { size: 6in 9in; margin: 0 } body { margin: 0 }"
        html = f'<style>{style}</style><svg width="576" height="200">{text}</svg>'
        document = import_weasyprint().HTML(string=html).render()
        profile = PdfProfile.from_printer(KDP, is_cover=False)
        preflight.validate_interior(write_document(document, profile), KDP)

    check_text(valid)
    with pytest.raises(InputError, match=f"page 1: it has .*{violation}"):
        check_text(invalid)


def test_gutter_depends_on_page_side_and_page_count():
    pages = ['<p style="left: 1in">x</p>'] * 152

    def check_pages(count, near_left_index):
        texts = [*pages[:count]]
        texts[near_left_index] = '<p style="left: 0.45in">x</p>'
        check_page("".join(PAGE_BREAK + text for text in texts))

    check_pages(150, 60)
    check_pages(152, 61)
    with pytest.raises(InputError, match="page 61: it has something in its margin"):
        check_pages(152, 60)


def test_other_printer_requires_wider_margins_and_blank_last_page():
    text = '<p style="left: auto; right: {}in">x</p>'
    check_page(text.format(0.51) + PAGE_BREAK * 2, OTHER_PRINTER)
    with pytest.raises(InputError, match="page 1: it has something in its margin"):
        check_page(text.format(0.45) + PAGE_BREAK * 2, OTHER_PRINTER)
    with pytest.raises(InputError, match="content on its last page"):
        check_page(text.format(0.51), OTHER_PRINTER)
    check_cover('<p style="left: 0.38in">x</p>', printer=OTHER_PRINTER)
    with pytest.raises(InputError, match=re.escape("within 0.25 in of an edge")):
        check_cover('<p style="left: 0.36in">x</p>', printer=OTHER_PRINTER)


def test_metadata_and_wrong_size_are_rejected():
    with pytest.raises(InputError, match="metadata"):
        preflight.validate_interior(render_pdf("<p>x</p>", finisher=None), KDP)
    with pytest.raises(InputError, match="wrong size"):
        check_page("<p>x</p>", PrinterSpec(KDP_TRIMS["6.14x9.21"]))
    with pytest.raises(InputError, match="incomplete PDF/X metadata"):
        check_page("<p>x</p>", PrinterSpec(KDP.trim, is_pdfx=True))


@pytest.mark.parametrize("violation", ["annotations", "not embedded"])
def test_annotation_and_unembedded_font_are_rejected(violation):
    writer = PdfWriter(clone_from=BytesIO(render_pdf("<p>x</p>")))
    if violation == "annotations":
        writer.add_annotation(0, Text(rect=(90, 90, 99, 99), text="A note"))
    else:
        (font,) = writer.pages[0]["/Resources"]["/Font"].values()
        del font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
    writer.metadata = None
    writer.write(file := BytesIO())
    with pytest.raises(InputError, match=violation):
        preflight.validate_interior(file.getvalue(), KDP)


def test_five_consecutive_blank_pages_are_rejected():
    """A page with only its number is blank, and one with a heading or a line is not."""
    heading, line, number = "<p>Text</p>", f"<p>{LINE.format(1)}</p>", '<p style="top: 8.5in">3</p>'
    pages = [heading, "", number, "", "", line, "", ""]
    check_page("".join(PAGE_BREAK + page for page in pages))
    pages[5] = number
    with pytest.raises(InputError, match="more than 4 blank pages in a row, from page 2"):
        check_page("".join(PAGE_BREAK + page for page in pages))


@pytest.mark.parametrize(("colour", "max_page_count"), [("white", 828), ("cream", 776)])
def test_page_count_must_be_even_and_in_range(colour, max_page_count):
    for pages in (24, max_page_count):
        preflight.validate_page_count(pages, PrinterSpec(KDP.trim, colour))
    for pages in (22, 25, max_page_count + 2):
        with pytest.raises(InputError, match=f"count {pages}: .* from 24 to {max_page_count} "):
            preflight.validate_page_count(pages, PrinterSpec(KDP.trim, colour))


ON_SPINE = '<p style="left: {}in; transform: rotate(90deg); transform-origin: 0 0">Title</p>'
BLOCK = '<p style="left: 3in; top: 8in; width: {}in; height: 9pt; background: #000"></p>'


@pytest.mark.parametrize(
    ("html", "valid", "invalid", "violation"),
    [
        ('<p style="font-size: {}pt">x</p>', 7, 6.5, "text smaller"),
        ('<p style="left: {}in">x</p>', 0.26, 0.24, "of an edge"),
        ('<p style="top: {}in">x</p>', 0.28, 0.2, "of an edge"),
        ('<p style="left: {}in">x</p>', 6.71, 6.69, "of an edge or a fold"),
        ('<p style="left: auto; right: {}in">A line</p>', 0.26, 0.24, "of an edge"),
        (ON_SPINE, 6.4, 6.55, "within 0.0625 in of a fold"),
        ('<p style="left: 4.5in; top: {}in">x</p>', 7.5, 7.7, "barcode"),
        (BACKGROUND + BLOCK, 0.8, 0.9, "barcode"),
        (BACKGROUND.replace("top: 0", "top: {}in"), 0, 0.125, "does not fill the bleed"),
        (
            BACKGROUND + create_image_tag(300, "width: 1in; left: {}in"),
            0,
            0.125,
            "does not fill the bleed",
        ),
        (create_image_tag(300, "width: {}in"), 1, 2, "150 dpi"),
        ('<div style="height: {}in"></div><div>x</div>', 1, 9.25, "more than one page"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_cover_violation_is_rejected(html, valid, invalid, violation):
    html = html.replace("<div>", '<div style="margin: 1in">')
    check_cover(html.format(valid))
    with pytest.raises(InputError, match=f"the cover: it has .*{violation}"):
        check_cover(html.format(invalid))


def test_cover_size_must_match_page_count():
    check_cover(BACKGROUND, 200, "12.7004in 9.25in")
    with pytest.raises(InputError, match=re.escape("should be 12.705 × 9.250 in")):
        check_cover(BACKGROUND, 202, "12.7004in 9.25in")


def test_spine_text_below_80_pages_is_rejected():
    with pytest.raises(InputError, match="needs 80 pages"):
        check_cover(ON_SPINE.format(6.27), 78)
