"""The `build` command."""

from pathlib import Path
from time import monotonic

import click

from ..lockfile.reconcile import LockOverrides
from ..pipeline import BuildOptions, build_site
from ..util.progress import format_count, print_status
from .command import Command
from .options import add_site_options

correct_option = click.option(
    "--correct",
    metavar="SLUG/NUMBER",
    multiple=True,
    help="Publish an edited handmade board at its existing URL.",
)


@click.command(cls=Command)
@add_site_options
@click.option("--base-url", metavar="URL", help="Override base_url.")
@correct_option
@click.option(
    "--discard", metavar="SLUG", multiple=True, help="Replace a collection's locked boards."
)
@click.option("--recover", is_flag=True, help="Rebuild a lost puzzles.lock from the output.")
def build(
    site_directory: Path,
    jobs: int | None,
    no_pdf: bool,
    base_url: str | None,
    correct: tuple[str, ...],
    discard: tuple[str, ...],
    recover: bool,
) -> None:
    """Build the site in DIR/content, or the stock site, into DIR/output."""
    overrides = LockOverrides(discard, correct, recover)
    build_and_report(site_directory, BuildOptions(base_url, not no_pdf, jobs, overrides))


def build_and_report(site_directory: Path, options: BuildOptions) -> None:
    start_time = monotonic()
    summary = build_site(site_directory, options)
    print_status(
        f"Built {format_count(summary.puzzle_count, 'puzzle')} ({summary.generated_count:,} new) "
        f"and {format_count(summary.pdf_count, 'PDF')} in {monotonic() - start_time:.1f} s: "
        f"{summary.written_count:,} of {summary.file_count:,} files written, "
        f"{summary.removed_count:,} removed. The site takes {summary.byte_count / 10**6:,.1f} MB."
    )
    for warning in summary.warnings:
        print_status(warning)
    print_status(f"Open {site_directory / 'output' / 'index.html'}")
