"""How WeasyPrint loads resources: fonts from the theme, and everything else from data URIs."""

from functools import cache
from typing import Any
from urllib.parse import unquote

from weasyprint.urls import URLFetcher, URLFetcherResponse

from ..theme.environment import Theme
from .colour_spaces import ColourSpace, convert_image

THEME_ROOT_URL = "file:///theme/"


class FontFetcher(URLFetcher):  # type: ignore[misc]
    """Fetches local files, and maps a URL below `THEME_ROOT_URL` to that file of `theme`.

    A font's name in the PDF depends on its URL, so the URL must not contain the real directory.
    """

    def __init__(self, theme: Theme) -> None:
        super().__init__(allowed_protocols={"file", "data"})
        self._theme = theme

    def fetch(self, url: str, headers: Any = None) -> Any:
        path = self._theme.paths.get(unquote(url.removeprefix(THEME_ROOT_URL)))
        return super().fetch(path.resolve().as_uri() if path else url, headers)


class DataFetcher(URLFetcher):  # type: ignore[misc]
    """Fetches data URIs, and converts raster images to `colour_space`."""

    def __init__(self, colour_space: ColourSpace) -> None:
        super().__init__(allowed_protocols={"data"}, fail_on_errors=True)
        self._colour_space = colour_space

    def fetch(self, url: str, headers: Any = None) -> Any:
        response = super().fetch(url, headers)
        is_raster = (
            response.content_type.startswith("image/") and "svg" not in response.content_type
        )
        if self._colour_space is ColourSpace.RGB or not is_raster:
            return response
        data = convert_image(response.read(), self._colour_space)
        return URLFetcherResponse(url, data, response.headers)


@cache
def get_fetcher(colour_space: ColourSpace) -> DataFetcher:
    """Return a shared fetcher, because creating one loads the system's TLS certificates."""
    return DataFetcher(colour_space)
