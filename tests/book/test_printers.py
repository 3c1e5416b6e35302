"""Separations, PDF/X and barcodes. Ghostscript and ZXing are the oracles."""

import subprocess
from dataclasses import replace
from io import BytesIO

import pdfplumber
import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader

import shikaku_press
from paper import generate_boards, measure_inks
from shikaku_press.book.cover import Cover
from shikaku_press.config.printers import PrinterSpec
from shikaku_press.config.trims import parse_trim
from shikaku_press.errors import InputError
from shikaku_press.theme.environment import Theme
from support import FOUR_ROOMS, run_command, write_file

ISBN = "9780306406157"
MM = 72 / 25.4


def is_black_only(data):
    return not any(any(inks[:3]) for inks in measure_inks(data))


def write_stylesheet(directory, name, css):
    write_file(directory / "own/print" / name, f'{{% include "bundled/print/{name}" %}}\n{css}')
    return directory / "own"


def create_pdfx_cover(templates=None):
    printer = PrinterSpec(parse_trim("6x9in"), is_kdp=False, is_pdfx=True)
    puzzles = tuple(shikaku_press.generate("6x6", seed=1))
    return Cover(Theme.load(templates), printer, 100, puzzles, "Rooms", isbn=ISBN)


def test_worksheets_keys_and_pictures_use_only_black(book, tmp_path):
    boards, key_path = generate_boards("6x6", 2), tmp_path / "key.pdf"
    assert is_black_only(book(boards, "--preset", "worksheet").getvalue())
    assert not is_black_only(book(boards, "--key", key_path).getvalue())
    assert is_black_only(key_path.read_bytes())
    picture = run_command("convert", FOUR_ROOMS, "--format=pdf", "--shade-clues").stdout_bytes
    assert is_black_only(picture)


def test_kdp_interior_with_coloured_content_is_black_only(book, tmp_path):
    Image.new("RGB", (60, 60), "#08f").save(tmp_path / "logo.png", dpi=(300, 300))
    markdown = '![x](logo.png)\n\n<p style="color: red">Red</p>'
    front = write_file(tmp_path / "front.md", markdown)
    options = "--preset", "kdp-6x9", "--paper-colour", "groundwood", "--front-matter", front
    file = book(generate_boards("5x5", 16), *options)
    assert is_black_only(file.getvalue())
    assert f"spine {len(PdfReader(file).pages) * 0.00235:.3f} in" in book.stderr


def test_paperback_interior_converts_gradient_to_grey(book, tmp_path):
    markdown = '<p style="height: 2in; background: linear-gradient(red, blue)"></p>'
    options = "--trim", "6x9in", "--front-matter", write_file(tmp_path / "front.md", markdown)
    with pdfplumber.open(book(generate_boards("5x5"), *options)) as document:
        red, green, blue = document.pages[2].to_image(30).original.convert("RGB").split()
    assert red == green == blue
    assert len(red.getcolors()) > 30


def test_pdfx_book_has_trim_spine_metadata_and_barcode(book, tmp_path):
    options = "--trim", "148x210mm", "--spine", "12.5mm", "--pdfx", "--isbn", ISBN
    interior = book(generate_boards("6x6", 3), *options, "--cover", tmp_path / "cover.pdf")
    cover = BytesIO((tmp_path / "cover.pdf").read_bytes())
    for file, width, height in [(interior, 148, 210), (cover, 314.85, 216.35)]:
        reader = PdfReader(file)
        assert reader.pdf_header == "%PDF-1.4"
        assert reader.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
        assert reader.metadata.title == "Shikaku"
        assert reader.root_object["/OutputIntents"][0]["/S"] == "/GTS_PDFX"
        assert "/ID" in reader.trailer
        assert list(reader.pages[0].mediabox)[2:] == pytest.approx([width * MM, height * MM])
    assert is_black_only(interior.getvalue())
    with pdfplumber.open(interior) as document:
        assert len(document.pages) % 2 == 0
        assert not document.pages[-1].objects
        for page in document.pages:
            assert all(
                36 <= char["top"] < char["bottom"] <= page.height - 36 for char in page.chars
            )
    with pdfplumber.open(cover) as document:
        (barcode,) = zxingcpp.read_barcodes(document.pages[0].to_image(200).original)
    assert barcode.text == ISBN


def test_pdfx_cover_with_dark_photograph_is_within_ink_limit():
    gradient = Image.linear_gradient("L").resize((1900, 1500))
    photograph = Image.merge("RGB", [Image.new("L", gradient.size)] * 2 + [gradient])
    photograph.save(file := BytesIO(), "JPEG")
    data = replace(create_pdfx_cover(), picture=file.getvalue(), ground="#000010").render_pdf()
    command = ["gs", "-q", "-o", "-", "-r72", "-sDEVICE=pamcmyk32", "-"]
    output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    header, _, samples = output.partition(b"ENDHDR\n")
    width, height = map(int, header.split()[2:5:2])
    plates = Image.frombytes("CMYK", (width, height), samples)
    assert 200 < max(sum(inks) for _, inks in plates.getcolors(10**6)) / 2.55 <= 240
    cyan, _, yellow, black = plates.getpixel((width - 100, height - 5))
    assert (cyan > 200, yellow < 20, black < 40) == (True, True, True)
    barcode = plates.crop((285, 560, 420, 635))
    assert {inks for _, inks in barcode.getcolors()} == {(0, 0, 0, 0), (0, 0, 0, 255)}


@pytest.mark.parametrize(
    ("css", "expected_message"),
    [
        (".badge { background: device-cmyk(1 1 1 0) }", "more than 240% ink"),
        (".badge { background: oklch(50% 0.1 20) }", "not CMYK"),
        (".badge { background: linear-gradient(red, blue) }", "needs transparency"),
        (".badge { left: 4.5in; top: 7.5in }", "something in the barcode area"),
    ],
)
def test_pdfx_cover_override_that_breaks_a_rule_is_rejected(tmp_path, css, expected_message):
    with pytest.raises(InputError, match=expected_message):
        create_pdfx_cover(write_stylesheet(tmp_path, "wrap.css", css)).render_pdf()


def test_pdfx_interior_with_coloured_ink_in_svg_text_is_rejected(book, tmp_path):
    text = '<text x="20" y="20" fill="device-cmyk(1 0 0 0)">x</text>'
    front_matter = write_file(tmp_path / "front.md", f'<svg width="50" height="50">{text}</svg>')
    options = "--trim", "6x9in", "--pdfx", "--front-matter", front_matter
    book(generate_boards("5x5"), *options, status=2)
    assert "a colour in a picture that is not black" in book.stderr


@pytest.mark.parametrize("trim", ["100x100mm", "100x200mm"])
def test_smallest_trims_pass_cover_preflight(trim):
    printer = PrinterSpec(parse_trim(trim), is_kdp=False)
    puzzles = tuple(shikaku_press.generate("14x14", seed=1))
    data = replace(create_pdfx_cover(), printer=printer, puzzles=puzzles).render_pdf()
    with pdfplumber.open(BytesIO(data)) as document:
        (barcode,) = zxingcpp.read_barcodes(document.pages[0].to_image(200).original)
    assert barcode.text == ISBN


def test_board_too_large_for_trim_is_rejected(book):
    book(generate_boards("30x30"), "--trim", "105x148mm", status=2)
    assert "30×30 board cannot be printed legibly with the trim 105x148mm" in book.stderr
