"""The web app manifest and its icons, for a phone's home screen."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

lazy from PIL import Image, ImageOps
lazy from resvg_py import svg_to_bytes

from ..errors import InputError
from ..graphics.colours import PAPER
from .site_context import HOME_PATH, SiteContext
from .targets import BuildTarget, BytesJob

ICON_SIZES = (192, 512)  # in pixels


@dataclass(frozen=True)
class IconJob:
    """Centres the logo on a square, with a margin that a circular mask can crop."""

    logo_data: bytes
    is_svg: bool
    size: int
    background_colour: str

    def render(self) -> bytes:
        try:
            data = self.logo_data
            if self.is_svg:
                svg = data.decode("utf-8-sig")
                data = bytes(svg_to_bytes(svg_string=svg, width=self.size, dpi=96))
            logo = Image.open(BytesIO(data)).convert("RGBA")
        except OSError, ValueError:
            raise InputError("the logo cannot be read as an image") from None
        logo = ImageOps.contain(logo, (self.size * 2 // 3,) * 2)
        icon = Image.new("RGB", (self.size, self.size), self.background_colour)
        icon.paste(logo, ((self.size - logo.width) // 2, (self.size - logo.height) // 2), logo)
        icon.save(file := BytesIO(), "PNG")
        return file.getvalue()


def create_icon_targets(site: SiteContext, logo_data: bytes) -> Iterator[BuildTarget]:
    background_colour = site.colours.paper or PAPER
    is_svg = site.icon.lower().endswith(".svg")
    icons = []
    for size in ICON_SIZES:
        path = f"static/icon-{size}.png"
        yield BuildTarget(path, site.icon, IconJob(logo_data, is_svg, size, background_colour))
        icons.append(
            {
                "src": f"../{path}",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
        )
    manifest = {
        "name": site.title,
        "description": site.description,
        "lang": site.language,
        "start_url": f"../{HOME_PATH}",
        "scope": "../",
        "display": "standalone",
        "background_color": background_colour,
        "theme_color": background_colour,
        "icons": icons,
    }
    job = BytesJob(json.dumps(manifest).encode())
    yield BuildTarget("static/site.webmanifest", "the web app manifest", job)
