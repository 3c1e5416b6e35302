"""The cost of generating boards, compared with sgt-rect."""

import shlex
from pathlib import Path

from measure import GENERATE, measure_command, print_table_header, print_table_row

from shikaku_press.puzzle.deduction.grading import GRADES

PICTURES_PATH = shlex.quote(
    str(Path(__file__).parent.parent.resolve() / "content/patterns/pictures.txt")
)
RUN_COUNT = 3
BOARD_COUNTS = {
    "7x7": 6000, "10x10": 6000, "12x12": 3000, "14x14": 2000, "18x10": 2000, "20x20": 600,
    "30x30": 150,
}  # fmt: skip


def measure_peer_board(size: str, count: int, directory: Path) -> float:
    """Return the CPU seconds per board of sgt-rect."""
    return measure_command(f"sgt-rect --generate {count} {size}", directory, RUN_COUNT).cpu / count


def measure_own_board(options: str, count: int, directory: Path) -> float:
    """Return the CPU seconds per board of `generate` with `options`, in one process."""
    command = f"{GENERATE} {options} --count {count} --jobs 1 --format tatham"
    return measure_command(command, directory, RUN_COUNT).cpu / count


def benchmark_generation(directory: Path) -> None:
    print_table_header(
        "Size",
        "Boards",
        "sgt-rect, ms each",
        "Default, ms each",
        "Times as fast",
        "With `--symmetry none`, times as fast",
    )
    for size, count in BOARD_COUNTS.items():
        peer_seconds = measure_peer_board(size, count // 5, directory)
        default_seconds = measure_own_board(f"--size {size}", count, directory)
        asymmetric_seconds = measure_own_board(f"--size {size} --symmetry none", count, directory)
        print_table_row(
            size,
            count,
            f"{1000 * peer_seconds:.2f}",
            f"{1000 * default_seconds:.2f}",
            f"{peer_seconds / default_seconds:.1f}",
            f"{peer_seconds / asymmetric_seconds:.1f}",
        )


def benchmark_grades(directory: Path) -> None:
    print_table_header("Cost in sgt-rect boards", *(grade.capitalize() for grade in GRADES))
    for size in ("10x10", "14x14"):
        for symmetry in ("rotational", "mirror", "fourfold", "pinwheel", "none"):
            peer_seconds = measure_peer_board(size, 200, directory)
            options = f"--size {size} --symmetry {symmetry} --grade"
            seconds = [measure_own_board(f"{options} {grade}", 100, directory) for grade in GRADES]
            print_table_row(
                f"{size}, {symmetry}", *(f"{each / peer_seconds:.1f}" for each in seconds)
            )

    print_table_header("7x7 expert boards in the run", "Cost of one, in sgt-rect boards")
    for count in (100, 1000, 3000):
        peer_seconds = measure_peer_board("7x7", 2000, directory)
        own_seconds = measure_own_board("--size 7x7 --grade expert", count, directory)
        print_table_row(f"{count:,}", f"{own_seconds / peer_seconds:.0f}")


def benchmark_patterns(directory: Path) -> None:
    print_table_header(
        "The 12 pictures, 5 boards of each", *(grade.capitalize() for grade in GRADES[:3])
    )
    options = f"--pattern {PICTURES_PATH} --grade"
    seconds = [measure_own_board(f"{options} {grade}", 60, directory) for grade in GRADES[:3]]
    print_table_row("CPU ms each", *(f"{1000 * each:.1f}" for each in seconds))


def benchmark_workers(directory: Path) -> None:
    print_table_header("100,000 boards of 10x10", "Wall s", "CPU s", "MB")
    for jobs in (1, 2):
        cost = measure_command(f"{GENERATE} --size 10x10 --count 100000 --jobs {jobs}", directory)
        print_table_row(
            f"`--jobs {jobs}`", f"{cost.wall:.1f}", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"
        )
