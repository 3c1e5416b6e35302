"""The service worker and its companions, with which a site works without a network."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ..config.collection import DAILY_SLUG
from .assets import ScriptJob
from .listings import Listing
from .packs import PACK_SIZE, get_pack_directory
from .site_context import SiteContext
from .targets import BuildTarget
from .template_job import TemplateJob

# A worker controls only its own directory, so it is at the root, with a name that no owner uses.
WORKER_PATH = "shikaku-press-worker.js"
CLIENT_PATH = "static/offline.js"
OFFLINE_PAGE_PATH = "static/offline.html"


def create_offline_targets(
    site: SiteContext,
    listings: Iterable[Listing],
    core_paths: Iterable[str],
    create_page: Callable[..., BuildTarget],
) -> Iterator[BuildTarget]:
    """`core_paths` are the pages to store on the first visit."""
    page = create_page(OFFLINE_PAGE_PATH, "offline/page.html")
    job = page.job
    assert isinstance(job, TemplateJob)
    version, is_first_language = job.theme.digest[:16], not job.routes.prefix

    def create_script(path: str, template_name: str, **context: object) -> BuildTarget:
        script_job = replace(job, template_name=template_name, path=path, context=context)
        return BuildTarget(path, f"templates/{template_name}", ScriptJob((script_job,)))

    if is_first_language:
        prefixes = [language.routes.prefix for language in site.languages]
        template_name = "offline/worker.js" if site.is_offline else "offline/uninstaller.js"
        yield create_script(WORKER_PATH, template_name, version=version, prefixes=prefixes)
    if not site.is_offline:
        return
    root_url = "" if is_first_language else "../"
    listings = list(listings)
    data = {
        "version": version,
        "workerUrl": root_url + WORKER_PATH,
        "corePaths": [OFFLINE_PAGE_PATH, *core_paths],
        "packSize": PACK_SIZE,
        "schedules": [_describe_schedule(each) for each in listings if each.collection.schedule],
        "collections": [
            _describe_collection(listing, root_url)
            for listing in listings
            if not listing.collection.schedule
        ],
    }
    yield page
    yield create_script(CLIENT_PATH, "offline/client.js", data=data)


def _describe_schedule(listing: Listing) -> dict[str, object]:
    collection = listing.collection
    return {
        "directory": collection.directory,
        "firstDay": collection.places[0].name,
        "lastDay": collection.places[-1].name,
        "isWeekly": collection.schedule == "weekly",
        "hasScripts": collection.slug == DAILY_SLUG,  # which the home page loads
    }


def _describe_collection(listing: Listing, root_url: str) -> dict[str, object]:
    collection = listing.collection
    return {
        "directory": collection.directory,
        "id": listing.id,
        "count": collection.count,
        "packUrl": root_url + get_pack_directory(collection.slug) if collection.is_counted else "",
    }
