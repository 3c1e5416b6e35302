"""Declare a PDF as PDF/X-1a:2003, and check the declaration and the colours of a finished file."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import pydyf
from PIL import Image, ImageMath
from pypdf import PdfReader

from ..config.printers import MAX_INK_COVERAGE

# PDF/X requires dates. A fixed one keeps the output reproducible.
DOCUMENT_DATE = "2000-01-01T00:00:00Z"
REQUIRED_INFO_KEYS = ("/GTS_PDFXVersion", "/Title", "/CreationDate", "/ModDate", "/Trapped")
COLOUR_OPERATOR = re.compile(rb"^((?:[-\d.]+ ){3,4})(?:rg|RG|k|K|scn|SCN)$", re.MULTILINE)
INK_VIOLATION = f"more than {MAX_INK_COVERAGE:.0%} ink coverage"


def add_output_intent(pdf: pydyf.PDF) -> None:
    """Name SWOP as the printing condition. It is registered, so it needs no ICC profile."""
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": pydyf.String("CGATS TR 001"),
        "RegistryName": pydyf.String("http://www.color.org"),
        "Info": pydyf.String("SWOP"),
    }
    pdf.catalog["OutputIntents"] = pydyf.Array([pydyf.Dictionary(intent)])
    for item in pdf.objects:  # WeasyPrint defines Lab colour spaces even if nothing uses them
        if isinstance(item, dict) and "lab-d50" in item:
            item.clear()


def find_pdfx_violations(reader: PdfReader, allows_colour: bool) -> Iterator[str]:
    """Yield violations of PDF/X-1a, of the ink limit and, unless `allows_colour`, of black only."""
    info = reader.metadata or ()
    if not all(key in info for key in REQUIRED_INFO_KEYS):
        yield "incomplete PDF/X metadata"
    if "/OutputIntents" not in reader.root_object:
        yield "no output intent"
    resources: Any = reader.pages[0]["/Resources"]  # all pages share them
    x_objects = [item.get_object() for item in resources["/XObject"].values()]
    contents: list[tuple[str, Any]] = [
        *((f"on page {number}", page["/Contents"]) for number, page in enumerate(reader.pages, 1)),
        *(("in a picture", item) for item in x_objects if item["/Subtype"] == "/Form"),
    ]
    for location, content in contents:
        for operands in set(COLOUR_OPERATOR.findall(content.get_data())):
            inks = [float(operand) for operand in operands.split()]
            if len(inks) != 4 or (any(inks[:3]) and not allows_colour):
                expected = "CMYK" if allows_colour else "black"
                yield f"a colour {location} that is not {expected}"
            if sum(inks) > MAX_INK_COVERAGE + 1e-6:
                yield INK_VIOLATION
    if resources["/Pattern"]:  # WeasyPrint paints patterns through transparency groups
        yield "a gradient or a background image, which needs transparency"
    for x_object in x_objects:
        colour_space = x_object.get("/ColorSpace", "/DeviceGray")
        if colour_space == "/DeviceCMYK" and allows_colour:
            if _compute_max_ink_coverage(x_object.get_data()) > MAX_INK_COVERAGE:
                yield f"an image with {INK_VIOLATION}"
        elif colour_space != "/DeviceGray":
            yield f"an image in the colour space {colour_space[1:]}"


def _compute_max_ink_coverage(jpeg: bytes) -> float:
    plates = dict(zip("cmyk", Image.open(BytesIO(jpeg)).split(), strict=True))
    total = ImageMath.lambda_eval(lambda p: p["c"] + p["m"] + p["y"] + p["k"], **plates)
    return float(total.getextrema()[1] / 255)
