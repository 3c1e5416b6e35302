"""URLs in pages, settings and booklets."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Container
from urllib.parse import quote, unquote, urlsplit

lazy import idna

EXTERNAL_URL = re.compile(r"[a-zA-Z][\w+.-]*:|//")  # with a scheme or a host


def rewrite_markdown_link(url: str, static_paths: Container[str], directory: str = "") -> str:
    """Rewrite a link to a Markdown file as a link to its page, unless it is in `static_paths`.

    A relative `url` starts from `directory`, which is relative to the site's root.
    """
    path, *rest = re.split(r"(?=[#?])", url, maxsplit=1)
    output_path = posixpath.normpath(posixpath.join(directory, unquote(path))).lstrip("/")
    if EXTERNAL_URL.match(url) or output_path in static_paths:
        return url
    return "".join([re.sub(r"(?i)\.(md|markdown)$", ".html", path), *rest])


def encode_url(url: str) -> str:
    """Return `url` in ASCII, with an IDNA host and a percent-encoded path."""
    parts = urlsplit(url)
    host, separator, port = parts.netloc.partition(":")
    if not host.isascii():  # the standard library's IDNA 2003 would turn ß into ss
        host = idna.encode(host, uts46=True).decode()
    path = quote(re.sub(r"%(?![0-9a-fA-F]{2})", "%25", parts.path), safe="/%:@!$&'()*+,;=")
    return parts._replace(netloc=host + separator + port, path=path).geturl()


def create_data_uri(media_type: str | None, data: bytes) -> str:
    """Return a data: URI that contains `data`."""
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def remove_html_suffix(path: str) -> str:
    """Convert "a/b.html?n=1" to "a/b?n=1", and "a/index.html" to "a/"."""
    return re.sub(r"((?<![^/])index)?\.html(?=$|[?#]|%3F)", "", path, count=1)
