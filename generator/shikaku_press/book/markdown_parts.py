"""Convert the Markdown parts of a booklet to HTML."""

import re
from hashlib import sha256
from html import escape, unescape
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
lazy from urllib.request import urlopen
lazy from xml.etree import ElementTree

from markupsafe import Markup

from ..errors import InputError
from ..util.urls import EXTERNAL_URL, create_data_uri
from .images import encode_data_uri, load_image
lazy from ..theme.markdown import SHORTCODE_LINE, create_markdown_converter, split_front_matter

PAGE_BREAK = "page break"
PAGE_BREAK_HTML = '<div class="page-break"></div>'
HEADING = re.compile(r"<h([1-6])\b[^>]*>(.*?)</h\1>", re.DOTALL)
FOOTNOTE_MARK = re.compile(r"<sup id=.*?</sup>")
DEDICATION_TAGS = {"p", "em", "strong", "br"}
MAX_DEDICATION_LENGTH = 200  # in characters
PRINT_DPI = 300
PAGE_COLOUR = "#fff"
IMAGE_TAG_OR_COMMENT = re.compile(
    r"""<!--.*?-->|(<img\s(?:"[^"]*"|'[^']*'|[^"'>])*>)""", re.DOTALL | re.IGNORECASE
)
JPEG_DATA_URI = re.compile(rb"""data:image/jpe?g;base64,[^"')]+""")
FOOTNOTE_ID = re.compile(r'( id="| href="#)(fn(?:ref\d*)?:)')


class MarkdownPart(NamedTuple):
    title: str  # the first heading, for the table of contents
    html: Markup
    is_dedication: bool = False


def read_markdown_parts(path: Path, option: str) -> tuple[MarkdownPart, ...]:
    """Read the Markdown file `path`, which the booklet option `option` names.

    Front and back matter are split at each page break that precedes a top-level heading. A first
    page of front matter that has only a few words of plain paragraphs is a dedication.
    """
    html = _convert_markdown(path)
    if option not in ("front_matter", "back_matter"):
        return (_create_part(html),)
    parts = []
    first_page, _, other_pages = html.partition(PAGE_BREAK_HTML)
    if option == "front_matter" and _is_dedication(first_page):
        parts.append(MarkdownPart("", Markup(first_page), is_dedication=True))
        html = other_pages
    top_level = min((level for level, _ in HEADING.findall(html)), default=1)
    chapters = re.split(rf"{PAGE_BREAK_HTML}\s*(?=<h{top_level}\b)", html)
    return (*parts, *(_create_part(chapter) for chapter in chapters if chapter.strip()))


def _create_part(html: str) -> MarkdownPart:
    heading = HEADING.search(html)
    title = Markup(FOOTNOTE_MARK.sub("", heading[2])).striptags() if heading else ""
    return MarkdownPart(title, Markup(html))


def _is_dedication(html: str) -> bool:
    tags = set(re.findall(r"<(\w+)", html))
    return tags <= DEDICATION_TAGS and 0 < len(Markup(html).striptags()) <= MAX_DEDICATION_LENGTH


def _convert_markdown(path: Path) -> str:
    """Convert the Markdown file `path` to self-contained HTML, with its images embedded."""
    front_matter, text = split_front_matter(path)
    for shortcode in SHORTCODE_LINE.finditer(text):
        if shortcode[1].lower().split() != PAGE_BREAK.split():
            raise InputError(
                f"{path}: {shortcode[0]} does not work in a booklet; only [[{PAGE_BREAK}]] does"
            )
    markdown = create_markdown_converter(lambda _attribute, url: url)
    converted = markdown.convert(SHORTCODE_LINE.sub(f"\n{PAGE_BREAK_HTML}\n", text))
    # All parts share one document, and each numbers its footnotes from 1.
    id_prefix = sha256(text.encode()).hexdigest()[:8]
    converted = FOOTNOTE_ID.sub(rf"\g<1>{id_prefix}-\2", converted)
    html = IMAGE_TAG_OR_COMMENT.sub(
        lambda tag: _embed_image(tag[1], path) if tag[1] else "", converted
    )
    return f"<h1>{escape(front_matter.title)}</h1>{html}" if front_matter.title else html


class _AttributeParser(HTMLParser):
    attributes: dict[str, str]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.attributes = {name: value or "" for name, value in attrs}


def _embed_image(tag: str, markdown_path: Path) -> str:
    """Return the `<img>` tag `tag` with its image converted for print and embedded."""
    parser = _AttributeParser()
    parser.feed(tag)
    attributes = parser.attributes
    url = attributes.get("src", "")
    name = f"{markdown_path}: the image {url[:80]}"
    data = _read_image_file(url, markdown_path.parent, name)
    if url.lower().endswith(".svg") or url.startswith("data:image/svg"):
        attributes["src"] = _encode_svg(data, name)
    else:
        image = load_image(data, name, PAGE_COLOUR)
        attributes["src"] = encode_data_uri(image, image.format)
        if min(image.info["dpi"]) >= PRINT_DPI - 0.5:  # PNG stores pixels per metre
            attributes["data-for-print"] = ""
    # WeasyPrint ignores these attributes. Using only one keeps the aspect ratio.
    for side in ("width", "height"):
        if length := re.fullmatch(r"([\d.]+)(%|px|pt|mm|cm|in|em)?", attributes.get(side, "")):
            declaration = f"{side}: {length[1]}{length[2] or 'px'}; object-fit: contain; "
            attributes["style"] = declaration + attributes.get("style", "")
            break
    return f"<img {' '.join(f'{key}="{escape(value)}"' for key, value in attributes.items())}>"


def _read_image_file(url: str, directory: Path, name: str) -> bytes:
    if EXTERNAL_URL.match(url) and not url.startswith("data:"):
        raise InputError(
            f"{name} is not a relative path. A booklet can use only local files, "
            "named as in ![text](picture.png)"
        )
    try:
        if url.startswith("data:"):
            with urlopen(url) as response:
                return bytes(response.read())
        return (directory / unquote(url)).read_bytes()
    except OSError, ValueError:
        raise InputError(f"{name} cannot be read") from None


def _encode_svg(data: bytes, name: str) -> str:
    """Return a data URI for the SVG `data`, with any embedded JPEG re-encoded.

    WeasyPrint copies a JPEG into the PDF unchanged, including its EXIF data.
    """

    def convert_jpeg(uri: re.Match[bytes]) -> bytes:
        jpeg = _read_image_file(unescape(uri[0].decode("ascii", "replace")), Path(), name)
        return encode_data_uri(load_image(jpeg, name, PAGE_COLOUR), "JPEG").encode()

    try:
        ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{name} is not valid SVG: {error}") from None
    return create_data_uri("image/svg+xml", JPEG_DATA_URI.sub(convert_jpeg, data))
