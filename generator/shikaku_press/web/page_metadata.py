"""Insert the metadata for search engines, and the language switch, into a rendered page.

The markup is inserted after rendering, so that it also reaches a site with its own base.html.
"""

import re
from collections.abc import Callable, Mapping
from html import unescape
from typing import Any
from urllib.parse import quote

from .site_context import HOME_PATH, SiteContext

TITLE = re.compile("<title>(.*?)</title>", re.DOTALL)
DESCRIPTION = re.compile('<meta name="description" content="([^"]*)"')
CANONICAL_URL = re.compile('(?<=<link rel="canonical" href=")[^"]*')
HEAD_END = re.compile("(?=</head>)")
HEADER_END = re.compile(r"(?=</header>|<main\b)")
SCHEMA_TYPES = frozendict(  # by template
    {
        "archive.html": "CollectionPage",
        "collection.html": "CollectionPage",
        "collections.html": "CollectionPage",
        "downloads.html": "CollectionPage",
        "home.html": "WebSite",
        "page.html": "WebPage",
        "puzzle.html": "Game",
        "sheets.html": "WebPage",
    }
)


def insert_page_metadata(
    html: str,
    template_name: str,
    path: str,
    context: Mapping[str, Any],
    render_part: Callable[..., str],
) -> str:
    """Return `html` with parts/metadata.html in its head and parts/languages.html in its header."""
    site: SiteContext = context["site"]
    versions = [version for version in site.languages if path not in version.untranslated_paths]
    is_translated = any(version.code == site.language for version in versions)
    link = "" if path == HOME_PATH else quote(path)
    urls = {version.code: version.routes.create_absolute_url(link) for version in versions}
    head = render_part(
        "parts/metadata.html",
        alternate_urls=urls if site.base_url and is_translated and len(urls) > 1 else {},
        structured_data=_create_structured_data(html, template_name, context, urls),
    )
    if not is_translated:  # the page duplicates the first language's
        html = _replace_first(CANONICAL_URL, urls[versions[0].code], html)
    if len(site.languages) > 1 and path != "404.html":
        html = _replace_first(HEADER_END, render_part("parts/languages.html"), html)
    return _replace_first(HEAD_END, head, html)


def _create_structured_data(
    html: str, template_name: str, context: Mapping[str, Any], urls: Mapping[str, str]
) -> dict[str, object]:
    """Return the page's schema.org description, which is empty if no type fits."""
    site: SiteContext = context["site"]
    title, description = TITLE.search(html), DESCRIPTION.search(html)
    if not (site.base_url and title and template_name in SCHEMA_TYPES and site.language in urls):
        return {}
    data: dict[str, object] = {
        "@context": "https://schema.org",
        "@type": SCHEMA_TYPES[template_name],
        "name": unescape(title[1]).removesuffix(f" · {site.title}"),
        "description": unescape(description[1]) if description else "",
        "url": urls[site.language],
        "inLanguage": site.language,
    }
    if template_name == "home.html":
        data["name"] = site.title
    if entry := context.get("place"):
        data |= {"isAccessibleForFree": True, "datePublished": entry.day and str(entry.day)}
        if author := entry.puzzle.credit.author:
            link = context["authors"].get(author, "")
            url = {"url": link} if link.startswith("http") else {}
            data["author"] = {"@type": "Person", "name": author} | url
    return {key: value for key, value in data.items() if value}


def _replace_first(pattern: re.Pattern[str], replacement: str, html: str) -> str:
    return pattern.sub(lambda _: str(replacement), html, count=1)
