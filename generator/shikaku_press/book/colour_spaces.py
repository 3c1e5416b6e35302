"""Convert the colours of a PDF from sRGB, in which WeasyPrint paints, to a printer's inks.

An RGB black separates into four plates, which blur if they are out of register. Every conversion
therefore maps a neutral colour to black ink alone.
"""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageFilter

from ..config.printers import MAX_INK_COVERAGE
from .images import JPEG_QUALITY, LOSSY_FORMATS

LUMA_WEIGHTS = (0.299, 0.587, 0.114)  # as in Pillow's conversion to mode L
TARGET_INK_COVERAGE = MAX_INK_COVERAGE - 0.1  # leaves a tolerance for JPEG artefacts
FILL_OPERATORS = {1: b"g", 3: b"rg", 4: b"k"}  # by component count; upper case for strokes
LOOKUP_TABLE_SIZE = 33


class ColourSpace(Enum):
    RGB = "/DeviceRGB"
    GREY = "/DeviceGray"
    CMYK = "/DeviceCMYK"


def convert_colour(rgb: Sequence[float], space: ColourSpace) -> Sequence[float]:
    """Return the components of `rgb` in `space`, each from 0 to 1.

    The CMYK conversion uses no ICC profile. It replaces all of the grey component with black, and
    scales the other inks down to TARGET_INK_COVERAGE.
    """
    if space is ColourSpace.CMYK:
        brightest = max(rgb)
        inks = [1 - channel / brightest if brightest else 0 for channel in rgb]
        black = 1 - brightest
        scale = min(1, (TARGET_INK_COVERAGE - black) / max(1, sum(inks)))
        return [*(ink * scale for ink in inks), black]
    if space is ColourSpace.GREY or min(rgb) == max(rgb):
        return [sum(weight * channel for weight, channel in zip(LUMA_WEIGHTS, rgb, strict=True))]
    return rgb


def convert_content(operators: list[Any], space: ColourSpace) -> None:
    """Convert, in place, each item of a content stream that sets an RGB colour."""
    for index, operator in enumerate(operators):
        if type(operator) is bytes and operator.endswith((b" rg", b" RG")):
            operators[index] = _convert_operator(operator, space)


def convert_shading(shading: dict[str, Any], space: ColourSpace) -> None:
    """Convert, in place, the colour stops of an RGB gradient."""
    functions = shading["Function"].get("Functions", [shading["Function"]])
    if space is not ColourSpace.RGB and len(functions[0]["C0"]) == 3:
        shading["ColorSpace"] = space.value
        for function in functions:
            for stop in (function["C0"], function["C1"]):
                stop[:] = convert_colour(stop, space)


def convert_image(data: bytes, space: ColourSpace) -> bytes:
    """Return the image file `data` in grey or CMYK. One with transparency is left unchanged."""
    image = Image.open(BytesIO(data))
    if image.has_transparency_data or image.mode == "L":
        return data
    output_format = "jpeg" if image.format in LOSSY_FORMATS else "png"
    if space is ColourSpace.GREY:
        image.convert("L").save(file := BytesIO(), output_format, quality=JPEG_QUALITY)
    else:  # WeasyPrint accepts CMYK only as JPEG
        table = ImageFilter.Color3DLUT.generate(
            LOOKUP_TABLE_SIZE, lambda *rgb: tuple(convert_colour(rgb, space)), 4, "CMYK"
        )
        image.convert("RGB").filter(table).save(file := BytesIO(), "jpeg", quality=100)
    return file.getvalue()


@lru_cache
def _convert_operator(operator: bytes, space: ColourSpace) -> bytes:
    *channels, name = operator.split()
    components = convert_colour([float(channel) for channel in channels], space)
    new_name = FILL_OPERATORS[len(components)]
    operands = [f"{round(component, 4):g}".encode() for component in components]
    return b" ".join([*operands, new_name.upper() if name.isupper() else new_name])
