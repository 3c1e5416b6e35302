"""Measure Shikaku Press beside its peers, as Markdown tables. Name parts to run only those."""

import sys
import tempfile
from pathlib import Path

from boards import benchmark_generation, benchmark_grades, benchmark_patterns, benchmark_workers
from commands import benchmark_commands
from repairs import benchmark_repairs
from sites import benchmark_builds

from paper import benchmark_books

if __name__ == "__main__":
    for benchmark in (
        benchmark_generation,
        benchmark_grades,
        benchmark_patterns,
        benchmark_workers,
        benchmark_repairs,
        benchmark_books,
        benchmark_builds,
        benchmark_commands,
    ):
        if benchmark.__name__.removeprefix("benchmark_") in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as directory_name:
                benchmark(Path(directory_name))
