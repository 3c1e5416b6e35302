"""Benchmark site builds."""

import shutil
from pathlib import Path

from measure import measure_command, print_table_header, print_table_row

STOCK_CONTENT = Path(__file__).parents[1] / "content"
SIZES = ("8x8", "10x10", "12x12", "14x14", "16x16")
STYLES = ("", 'grade = "easy"', 'grade = "medium"', 'symmetry = "none"')


def benchmark_builds(directory: Path) -> None:
    print_table_header(
        "Build", "Cold s", "Memory MB", "Unchanged s", "Page edited s", "Files", "MB"
    )
    stock_config = (STOCK_CONTENT / "site.toml").read_text()
    for number, (name, config, options) in enumerate(
        [
            ("The stock site", stock_config, ""),
            ("With link previews", stock_config, "--base-url https://example.org/"),
            ("Without PDFs", stock_config, "--no-pdf"),
            (
                "Without PDFs, in two languages",
                f'languages = ["en", "de"]\n{stock_config}',
                "--no-pdf",
            ),
            ("100,000 puzzles in 20 collections", _create_large_config(), ""),
        ]
    ):
        site_directory = directory / f"site-{number}"
        if config.endswith(stock_config):
            shutil.copytree(STOCK_CONTENT, site_directory / "content")
        page_path = site_directory / "content/pages/rules.md"
        page_path.parent.mkdir(parents=True, exist_ok=True)
        (site_directory / "content/site.toml").write_text(config)
        command = f"shikaku-press build {site_directory} {options}"
        cold = measure_command(command, directory)
        unchanged = measure_command(command, directory, runs=3)
        edited = measure_command(f"echo More. >> {page_path} && {command}", directory, runs=3)
        sizes = [path.stat().st_size for path in site_directory.glob("output/**") if path.is_file()]
        print_table_row(
            name,
            f"{cold.wall:.1f}",
            f"{cold.megabytes:.0f}",
            f"{unchanged.wall:.2f}",
            f"{edited.wall:.2f}",
            f"{len(sizes):,}",
            f"{sum(sizes) / 10**6:.0f}",
        )


def _create_large_config() -> str:
    tables = (
        f'[[collections]]\nslug = "{size}-{number}"\nsize = "{size}"\n{style}\n'
        "count = 5000\npages = 20\n"
        for size in SIZES
        for number, style in enumerate(STYLES)
    )
    return 'title = "Large"\n' + "".join(tables)
