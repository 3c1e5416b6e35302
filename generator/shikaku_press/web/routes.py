"""Map the paths that templates use to output paths and URLs.

Templates treat each language as a site of its own, with paths that start at the language's root.
The first language is at the root of the output, and each other one is below /CODE/. Files without
translated text, such as packs, images and the owner's static files, exist once, at the root.
"""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from ..util.urls import EXTERNAL_URL, remove_html_suffix
from .packs import PACK_PATH

LOCALIZED_SUFFIXES = (".html", ".js", ".pdf", ".webmanifest", ".xml")
START_TAG = re.compile(r"""<[a-zA-Z](?:"[^"]*"|'[^']*'|[^"'<>])*>""")
ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(["']?)((?<=")[^"]*|(?<=')[^']*|[^\s>]*)\2""")
URL_ATTRIBUTES = frozenset({"data", "href", "poster", "src"})
SRCSET_CANDIDATE = re.compile(r"([^\s,]\S*[^\s,])([^,]*)")  # a URL and its descriptor


@dataclass(frozen=True)
class Routes:
    prefix: str = ""  # such as "de/"; empty for the first language
    base_url: str = ""  # of the whole site, in ASCII
    clean_urls: bool = False
    shared_paths: tuple[str, ...] = ()  # the owner's static files whose names look localized

    def is_shared(self, path: str) -> bool:
        if not path or path.endswith("/"):
            path += "index.html"
        if path in self.shared_paths or PACK_PATH.fullmatch(path):
            return True
        is_thumbnail = path.startswith("downloads/") and path.endswith("-pages.png")
        return not (is_thumbnail or path.endswith(LOCALIZED_SUFFIXES))

    def get_output_path(self, link: str) -> str:
        """Return the path from the site's root, for a `link` from the language's root."""
        path = re.split("[?#]", unquote(link), maxsplit=1)[0]  # templates encode play.html's query
        return link if not self.prefix or self.is_shared(path) else self.prefix + link

    def create_relative_url(self, page_path: str, link: str) -> str:
        """Return a URL for `link` that works on the page `page_path` under any host or path."""
        if EXTERNAL_URL.match(link):
            return link
        link = link.lstrip("/") or "index.html"
        leaves_language = bool(self.prefix) and self.get_output_path(link) == link
        return "../" * (page_path.count("/") + leaves_language) + quote(link, safe="/#?=&%")

    def create_absolute_url(self, link: str) -> str:
        """Return the public URL of `link`, without .html if the site has `clean_urls`."""
        path = self.get_output_path(link)
        return self.base_url + (remove_html_suffix(path) if self.clean_urls else path)

    def rewrite_absolute_urls(self, text: str) -> str:
        """Apply `create_absolute_url` to each URL that a template made from `site.base_url`.

        An Atom <id> is an identifier and not a link, so it is never changed. Nor is a URL without
        a file extension, which is a directory or an owner's link to a clean URL.
        """
        if not (self.base_url and (self.prefix or self.clean_urls)):
            return text
        pattern = rf"(?<!<id>){re.escape(self.base_url + self.prefix)}([\w./%~-]*)"

        def rewrite_url(match: re.Match[str]) -> str:
            has_extension = bool(posixpath.splitext(match[1].rstrip("."))[1])
            return self.create_absolute_url(match[1]) if has_extension else match[0]

        return re.sub(pattern, rewrite_url, text)

    def rewrite_shared_links(self, page_path: str, html: str, is_fallback: bool) -> str:
        """Redirect the relative links of a Markdown page that lead to shared files.

        If `is_fallback`, `html` is in the first language. Its links with a fragment then lead to
        that language too, because a translation's headings have other ids.
        """

        def rewrite_url(url: str) -> str:
            path, *suffix = re.split("(?=[?#])", url, maxsplit=1)
            if not path or EXTERNAL_URL.match(url) or url.startswith(("/", "&")):
                return url
            link = posixpath.normpath(posixpath.join(posixpath.dirname(page_path), path))
            link += "/" if path.endswith("/") else ""
            is_at_root = self.is_shared(unquote(link)) or (is_fallback and "#" in url)
            if link.startswith(("..", "./")) or not is_at_root:
                return url
            return "".join(["../" * (page_path.count("/") + 1), link, *suffix])

        def rewrite_attribute(match: re.Match[str]) -> str:
            name, delimiter, value = match.groups()
            if name.lower() == "srcset":
                value = SRCSET_CANDIDATE.sub(lambda item: rewrite_url(item[1]) + item[2], value)
            elif name.lower() in URL_ATTRIBUTES:
                value = rewrite_url(value)
            return match[0] if value == match[3] else f"{name}={delimiter}{value}{delimiter}"

        if not self.prefix:
            return html
        return START_TAG.sub(lambda tag: ATTRIBUTE.sub(rewrite_attribute, tag[0]), html)
