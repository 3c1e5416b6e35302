"""Images, bookmarks and footnotes of the Markdown parts of a booklet."""

from base64 import b64encode
from io import BytesIO

import pdfplumber
import pytest
from PIL import Image, ImageCms
from pypdf import PdfReader

from paper import generate_boards
from support import write_file

RED, WHITE, GREY = (255, 0, 0), (255, 255, 255), (128, 128, 128)
SIZE = (60, 30)
SECRET = "Sample Street 12"


def encode_image(mode, colour, format_="PNG", size=SIZE, **options):
    Image.new(mode, size, colour).save(file := BytesIO(), format_, **{"dpi": (300, 300)} | options)
    return file.getvalue()


def create_exif(orientation=1):
    exif = Image.Exif()
    exif[0x112], exif[0x10E] = orientation, SECRET
    return exif


def write_front_matter(directory, images):
    for name, data in images.items():
        (directory / name).write_bytes(data)
    return write_file(directory / "front.md", "\n\n".join(f"![x]({name})" for name in images))


def render_image_centres(page):
    pixels = page.to_image(144).original.convert("RGB")
    return [
        pixels.getpixel((image["x0"] + image["x1"], image["top"] + image["bottom"]))
        for image in page.images
    ]


@pytest.mark.parametrize(("preset", "red"), [("a4", RED), ("kdp-6x9", (76, 76, 76))])
def test_images_of_every_mode_keep_their_colours_or_become_grey(book, tmp_path, preset, red):
    srgb_profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped_profile = srgb_profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ")
    swapped_profile = swapped_profile.replace(b"....", b"bXYZ")
    cases = {
        "opaque.png": (encode_image("RGBA", (*RED, 255)), RED),
        "translucent.png": (encode_image("RGBA", (0, 0, 0, 127)), GREY),
        "grey16.png": (encode_image("I;16", 0x8080), GREY),
        "grey16-key.png": (encode_image("I;16", 0x8080, transparency=0x8080), WHITE),
        "grey16.tif": (encode_image("I;16B", 0x8080, "TIFF"), GREY),
        "grey-alpha.png": (encode_image("LA", (0, 127)), GREY),
        "grey-key.png": (encode_image("L", 9, transparency=9), WHITE),
        "palette.png": (encode_image("P", RED), RED),
        "palette-key.png": (encode_image("P", RED, transparency=0), WHITE),
        "bilevel.png": (encode_image("1", 0), (0, 0, 0)),
        "cmyk.jpg": (encode_image("CMYK", (0, 255, 255, 0), "JPEG"), RED),
        "cmyk.tif": (encode_image("CMYK", (0, 255, 255, 0), "TIFF"), RED),
        "profile.png": (encode_image("RGB", (0, 0, 255), icc_profile=swapped_profile), RED),
        "bad-profile.png": (encode_image("RGB", RED, icc_profile=b"invalid"), RED),
        "really-jpeg.png": (encode_image("RGB", RED, "JPEG"), RED),
        "wide.webp": (encode_image("RGBA", (0, 0, 0, 127), "WEBP", (1600, 60)), GREY),
        "wide.gif": (encode_image("P", RED, "GIF", (1600, 60), transparency=0), WHITE),
    }
    front = write_front_matter(tmp_path, {name: data for name, (data, _) in cases.items()})
    file = book(
        generate_boards("5x5", 1 if red == RED else 20), "--preset", preset, "--front-matter", front
    )
    with pdfplumber.open(file) as document:
        colours = render_image_centres(document.pages[1 if red == RED else 2])
    assert dict(zip(cases, colours, strict=True)) == {
        name: pytest.approx(red if expected == RED else expected, abs=3)
        for name, (_, expected) in cases.items()
    }


def test_exif_is_applied_and_not_published(book, tmp_path):
    upright = encode_image("RGB", RED, "JPEG", exif=create_exif(), comment=SECRET)
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30"><image width="60" '
        f'height="30" href="data:image/jpeg;base64,{b64encode(upright).decode()}"/></svg>'
    )
    rotated = encode_image("RGB", RED, "JPEG", exif=create_exif(orientation=6))
    images = {"upright.jpg": upright, "rotated.jpg": rotated, "photo.svg": svg.encode()}
    file = book(generate_boards("5x5"), "--front-matter", write_front_matter(tmp_path, images))
    with pdfplumber.open(file) as document:
        page_images = document.pages[1].images
        assert [image["srcsize"] for image in page_images] == [(60, 30), (30, 60), (60, 30)]
        assert not any(SECRET.encode() in image["stream"].get_data() for image in page_images)


def test_html_tags_and_data_uris_are_converted_and_sized(book, tmp_path):
    data = encode_image("I;16", 0x8080)
    (tmp_path / "my logo.png").write_bytes(data)
    markdown = (
        "<img src='my logo.png' alt='a > b' width=200>\n\n<!-- <img src='absent.png'> -->\n\n"
        "![x](my%20logo.png){height=1in}\n\n`<img src='absent.png'>`\n\n"
        f"![x][pasted]\n\n[pasted]: <data:image/png;base64,{b64encode(data).decode()}>"
    )
    file = book(
        generate_boards("5x5"), "--front-matter", write_file(tmp_path / "front.md", markdown)
    )
    with pdfplumber.open(file) as document:
        page = document.pages[1]
        assert [image["width"] for image in page.images] == pytest.approx([150, 144, 14.4])
        assert render_image_centres(page) == [GREY] * 3


@pytest.mark.parametrize(
    ("name", "data", "expected_message"),
    [
        ("half.jpg", encode_image("RGB", RED, "JPEG", (900, 900))[:2000], "is truncated"),
        ("phone.heic", b"\0\0\0\x18ftypheic" + bytes(40), "unsupported format"),
        ("empty.png", b"", "unsupported format"),
        ("half.svg", b"<svg><path", "is not valid SVG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_image_is_rejected_by_name(book, tmp_path, name, data, expected_message):
    book(
        generate_boards("5x5"),
        "--front-matter",
        write_front_matter(tmp_path, {name: data}),
        status=2,
    )
    assert f"front.md: the image {name}" in book.stderr
    assert expected_message in book.stderr


def list_bookmarks(outline, depth=0):
    """Return the titles in order, each prefixed by one hyphen for each ancestor."""
    titles = []
    for item in outline:
        is_subtree = isinstance(item, list)
        titles += list_bookmarks(item, depth + 1) if is_subtree else ["-" * depth + item.title]
    return titles


def test_markdown_headings_contain_only_their_own_subheadings(book, tmp_path):
    options = [
        *("--title-page", write_file(tmp_path / "title.md", "# My Title\n\n## Subtitle")),
        *(
            "--front-matter",
            write_file(tmp_path / "front.md", "### Motto\n\n# Preface\n\n### Thanks"),
        ),
        *("--back-matter", write_file(tmp_path / "back.md", "### Also by\n\n#### Book")),
    ]
    file = book(generate_boards("7x7", 1, "--grade", "easy"), "--sections", *options)
    bookmarks = list_bookmarks(PdfReader(file).outline)
    assert bookmarks.pop(8).startswith("-A tip")
    assert bookmarks == [
        *("My Title", "-Subtitle", "Motto", "Preface", "-Thanks", "How to play", "Contents"),
        *("Easy", "-1 Easy", "Answers", "Also by", "-Book"),
    ]


def test_built_in_title_contains_the_parts_before_any_markdown(book, tmp_path):
    back = write_file(tmp_path / "back.md", "## Also by")
    file = book(generate_boards("7x7", 1, "--grade", "easy"), "--back-matter", back)
    assert list_bookmarks(PdfReader(file).outline) == [
        *("Shikaku", "-How to play", "-Contents", "-Puzzles", "--1 Easy", "-Answers", "Also by")
    ]


def test_footnote_links_stay_within_their_part(book, tmp_path):
    front = write_file(tmp_path / "front.md", "Front[^1]\n\n[^1]: First note")
    back = write_file(tmp_path / "back.md", "Back[^1]\n\n[^1]: Second note")
    reader = PdfReader(book(generate_boards("5x5"), "--front-matter", front, "--back-matter", back))
    for page in (reader.pages[1], reader.pages[-1]):
        destination = reader.named_destinations[page.annotations[0].get_object()["/Dest"]]
        assert reader.get_destination_page_number(destination) == page.page_number
