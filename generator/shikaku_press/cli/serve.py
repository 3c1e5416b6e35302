"""The `serve` command: preview a site locally, and rebuild it when its files change."""

import os
import threading
from collections.abc import Iterator
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, override
from urllib.parse import urlsplit

import click
from watchfiles import watch

from ..errors import InputError
from ..lockfile.model import LOCKFILE_NAME
from ..lockfile.reconcile import LockOverrides
from ..pipeline import BuildOptions
from ..util.files import is_ignored, is_visible
from ..util.progress import print_status
from ..util.urls import remove_html_suffix
from ..web.offline import CLIENT_PATH
from .build import build_and_report, correct_option
from .command import Command
from .options import add_site_options

POLL_MILLISECONDS = 200


@click.command(cls=Command)
@add_site_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option(
    "--clean-urls", is_flag=True, help="Redirect /x.html to /x, as Cloudflare Pages does."
)
@correct_option
def serve(
    site_directory: Path,
    jobs: int | None,
    no_pdf: bool,
    port: int,
    clean_urls: bool,
    correct: tuple[str, ...],
) -> None:
    """Build, preview on this computer, and rebuild on each change."""
    options = BuildOptions(None, not no_pdf, jobs, LockOverrides(correct=correct))
    handler = partial(
        PreviewRequestHandler, clean_urls=clean_urls, directory=site_directory / "output"
    )
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise InputError(f"port {port}: {error.strerror}; choose another with --port") from None
    server_thread = threading.Thread(target=server.serve_forever, daemon=True)
    with server:
        for _ in _watch_sources(site_directory):
            try:
                build_and_report(site_directory, options)
            except (InputError, OSError) as error:
                print_status(f"error: {error}\nThe previous build is still being served.")
            if not server_thread.is_alive():
                server_thread.start()
                print_status(f"Serving at http://127.0.0.1:{server.server_port}/ until Ctrl-C")


def _watch_sources(site_directory: Path) -> Iterator[None]:
    """Yield once when watching starts, and then after each change to the site's inputs."""
    while True:
        inodes, lockfile_time, is_first = _get_source_inodes(site_directory), None, True
        for changes in watch(
            *inodes,
            watch_filter=lambda _, path: not is_ignored(Path(path).name),
            rust_timeout=POLL_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if _get_source_inodes(site_directory) != inodes:
                break
            if changes or is_first or _get_lockfile_time(site_directory) != lockfile_time:
                yield
                # Read after the build, whose own write to the lockfile is not a change.
                lockfile_time, is_first = _get_lockfile_time(site_directory), False


def _get_lockfile_time(site_directory: Path) -> int | None:
    """The lockfile is polled, because a watch does not survive the replacement of its file."""
    path = site_directory / LOCKFILE_NAME
    return path.stat().st_mtime_ns if path.exists() else None


def _get_source_inodes(site_directory: Path) -> dict[Path, int]:
    """A source directory that is created or replaced has a new inode, and needs a new watch."""
    directories = (site_directory / "content", site_directory / "templates")
    return {directory: directory.stat().st_ino for directory in directories if directory.is_dir()}


class PreviewRequestHandler(SimpleHTTPRequestHandler):
    """Acts as a static host: no hidden files, no directory listings, and the nearest 404.html."""

    def __init__(self, *args: Any, clean_urls: bool, **kwargs: Any) -> None:
        self._has_clean_urls = clean_urls
        super().__init__(*args, **kwargs)

    @override
    def translate_path(self, path: str) -> str:
        """Serve x.html at /x."""
        filename = super().translate_path(path)
        return f"{filename}.html" if os.path.isfile(f"{filename}.html") else filename  # noqa: PTH113

    @override
    def send_head(self) -> Any:
        url = urlsplit(self.path)
        if self._has_clean_urls and (clean_path := remove_html_suffix(url.path)) != url.path:
            self.send_response(HTTPStatus.PERMANENT_REDIRECT)
            self.send_header("Location", url._replace(path=clean_path).geturl())
            self.send_header("Content-Length", "0")
            return self.end_headers()
        if url.path.endswith(CLIENT_PATH):  # a service worker would outlive the preview
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/javascript")
            self.send_header("Content-Length", "0")
            return self.end_headers()
        path = Path(self.translate_path(self.path))
        components = path.relative_to(self.directory).parts
        is_public = all(map(is_visible, components)) and path.name != ".htaccess"
        if is_public and (path.is_file() or (path / "index.html").is_file()):
            del self.headers["If-Modified-Since"]  # whole seconds are too coarse for quick edits
            return super().send_head()
        error_pages = (
            Path(self.directory, directory, "404.html")
            for directory in Path(*components, "index.html").parents
            if all(map(is_visible, directory.parts))
        )
        if not (error_page := next(filter(Path.is_file, error_pages), None)):
            return self.send_error(HTTPStatus.NOT_FOUND, "The site has not been built yet")
        self.send_response(HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return error_page.open("rb")

    @override
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    @override
    def log_message(self, format: str, *args: Any) -> None:
        """Do not log requests."""
