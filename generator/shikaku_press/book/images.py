"""Convert users' raster images for print: upright, 8-bit grey or sRGB, opaque, without metadata."""

from io import BytesIO
from struct import error as struct_error

lazy from PIL import Image, ImageCms, ImageColor, ImageFile, ImageOps

from ..errors import InputError
from ..util.urls import create_data_uri

LOSSY_FORMATS = ("JPEG", "MPO", "AVIF")
JPEG_QUALITY = 95


def load_image(data: bytes, name: str, background_colour: str) -> Image.Image:
    """Decode `data` to an upright image in mode L or RGB, flattened onto `background_colour`.

    The result has the source's `format`, and its `info` holds only the source's "dpi".
    Raise InputError, starting with `name`, if `data` is not a complete image.
    """
    source = _decode_image(data, name)
    image = _convert_to_srgb(_reduce_to_8_bits(source), source.info.get("icc_profile"))
    is_grey = image.mode == "LA" and len(set(ImageColor.getrgb(background_colour))) == 1
    result = Image.new("L" if is_grey else "RGB", image.size, background_colour)
    result.paste(image.convert(result.mode), mask=image.getchannel("A"))
    result.format = source.format
    result.info["dpi"] = source.info.get("dpi", (0, 0))
    return result


def encode_data_uri(image: Image.Image, source_format: str | None) -> str:
    """Encode a result of `load_image` as JPEG if `source_format` is lossy, and otherwise as PNG."""
    output_format = "jpeg" if source_format in LOSSY_FORMATS else "png"
    image.save(file := BytesIO(), output_format, quality=JPEG_QUALITY, subsampling=0)
    return create_data_uri(f"image/{output_format}", file.getvalue())


def _decode_image(data: bytes, name: str) -> Image.Image:
    Image.init()
    formats = [format_ for format_ in Image.ID if format_ != "EPS"]  # EPS would run Ghostscript
    # WeasyPrint makes Pillow accept truncated files, whose missing rows would print grey.
    previous_setting, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        image = Image.open(BytesIO(data), formats=formats)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except OSError, SyntaxError, ValueError, struct_error:
        raise InputError(
            f"{name} is truncated or in an unsupported format. Export it as PNG or JPEG"
        ) from None
    except Image.DecompressionBombError:
        raise InputError(f"{name} has too many pixels; scale it down") from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = previous_setting
    return image


def _reduce_to_8_bits(image: Image.Image) -> Image.Image:
    """Scale 16-bit and floating-point grey to 8 bits. Pillow's `convert` would clip it."""
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if not image.mode.startswith("I"):
        return image
    samples = image.convert("I")
    grey = samples.point(lambda value: value / 257 + 0.5).convert("L")
    if (transparent_value := image.info.get("transparency")) is not None:
        grey.putalpha(samples.point([255 * (n != transparent_value) for n in range(2**16)], "L"))
    return grey


def _convert_to_srgb(image: Image.Image, icc_profile: bytes | None) -> Image.Image:
    """Return `image` in mode LA if it is grey, and otherwise in sRGB with mode RGBA."""
    if image.mode in ("1", "L", "LA"):
        return image.convert("LA")
    if icc_profile:
        source = image if image.mode == "CMYK" else image.convert("RGBA")
        target_profile = ImageCms.createProfile("sRGB")
        try:
            transform = ImageCms.buildTransform(
                ImageCms.ImageCmsProfile(BytesIO(icc_profile)), target_profile, source.mode, "RGBA"
            )
        except OSError, ImageCms.PyCMSError:  # image viewers also ignore an invalid profile
            return image.convert("RGBA")
        result = transform.apply(source)
        result.putalpha(source.getchannel("A") if source.mode == "RGBA" else 255)
        return result
    return image.convert("RGBA")
