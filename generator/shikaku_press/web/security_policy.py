"""The Content Security Policy sources that the owner's snippet, parts/head.html, requires."""

from base64 import b64encode
from collections.abc import Sequence
from fnmatch import fnmatch
from hashlib import sha256
from html.parser import HTMLParser
from urllib.parse import urlsplit

from markupsafe import Markup

from ..errors import InputError


def format_csp_sources(snippet: str, allowed_hosts: Sequence[str]) -> Markup:
    """Return `allowed_hosts` and the hash of each inline script or style, each after a space.

    Raise `InputError` if `snippet` loads from a host that is not allowed.
    """
    csp_sources = list(allowed_hosts)
    if snippet.strip():
        parser = _SnippetParser(snippet)
        for host in parser.hosts:
            if not any(fnmatch(host, allowed_host) for allowed_host in allowed_hosts):
                raise InputError(
                    f"parts/head.html loads from {host}, which browsers would block. "
                    f'Put allowed_hosts = ["{host}"] in site.toml'
                )
        for code in parser.inline_code:
            csp_sources.append(f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'")
    # The configuration's schema allows no markup in a host.
    return Markup("".join(f" {source}" for source in csp_sources))


class _SnippetParser(HTMLParser):
    def __init__(self, snippet: str) -> None:
        super().__init__()
        self.hosts: list[str] = []
        self.inline_code: list[str] = []
        self.feed(snippet.replace("\r\n", "\n"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        url_attribute = "href" if attributes.get("rel") == "stylesheet" else "src"
        url = urlsplit(attributes.get(url_attribute) or "")
        if url.netloc and tag != "img":  # the policy allows images from any host
            self.hosts.append(f"{url.scheme or 'https'}://{url.netloc}")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem in ("script", "style"):
            self.inline_code.append(data)
