"""Booklets compared with sgt-rect and ps2pdf, and class sets, covers and pictures."""

from pathlib import Path

from measure import GENERATE, measure_command, print_table_header, print_table_row

# Ghostscript reads a pipe several times as slowly as a file, so the peer uses a file.
PEER = "sgt-rect --print 1x2 --with-solutions < 1000.txt > book.ps && ps2pdf book.ps book.pdf"
BOOK = "shikaku-press book -o book.pdf --jobs 1"
PAPERBACK = f"{BOOK} 200.txt --preset kdp-6x9"
PUPIL_COUNT = 300


def benchmark_books(directory: Path) -> None:
    for count in (200, 600, 1000, 5000):
        measure_command(
            f"{GENERATE} --size 10x10 --count {count} --format tatham > {count}.txt", directory
        )
    names = (f"Pupil {'ab' * (number % 7)} {number}\n" for number in range(PUPIL_COUNT))
    (directory / "class.txt").write_text("".join(names))
    _compare_with_peer(directory)
    _benchmark_other_books(directory)
    _benchmark_images(directory)


def _compare_with_peer(directory: Path) -> None:
    print_table_header("1,000 boards of 10x10, with answers", "CPU s", "Times the peer's", "MB")
    peer_seconds = 0.0
    for name, command in [
        ("sgt-rect and ps2pdf", PEER),
        ("Preset a4", f"{BOOK} 1000.txt --preset a4"),
        ("A paperback, two on a page", f"{BOOK} 1000.txt --preset kdp-6x9 --per-page 2"),
    ]:
        usage = measure_command(command, directory, runs=3)
        peer_seconds = peer_seconds or usage.cpu
        ratio = usage.cpu / peer_seconds
        print_table_row(name, f"{usage.cpu:.2f}", f"{ratio:.1f}", f"{usage.megabytes:.0f}")


def _benchmark_other_books(directory: Path) -> None:
    print_table_header("Other books of 10x10", "CPU s", "MB")
    for name, command in [
        ("200 boards, preset a4", f"{BOOK} 200.txt --preset a4"),
        ("5,000 boards, preset a4", f"{BOOK} 5000.txt --preset a4"),
        ("A paperback of 200", PAPERBACK),
        ("The same with its cover", f"{PAPERBACK} --cover cover.pdf"),
        ("The same as PDF/X", f"{PAPERBACK} --cover cover.pdf --pdfx --isbn 9780306406157"),
        (
            f"{PUPIL_COUNT} pupils with two each, and the key",
            f"{BOOK} 600.txt --names class.txt --key key.pdf",
        ),
    ]:
        usage = measure_command(command, directory)
        print_table_row(name, f"{usage.cpu:.2f}", f"{usage.megabytes:.0f}")


def _benchmark_images(directory: Path) -> None:
    print_table_header("Pictures of 10x10, by convert", "One, CPU s", "200, CPU s", "KB each")
    for format_ in ("svg", "png", "pdf"):
        convert = f"shikaku-press convert --format {format_}"
        one = measure_command(f"head -1 200.txt | {convert} - -o one.{format_}", directory, runs=2)
        many = measure_command(f"{convert} 200.txt -o {format_}/", directory)
        size = (directory / f"one.{format_}").stat().st_size // 1000
        print_table_row(format_.upper(), f"{one.cpu:.2f}", f"{many.cpu:.2f}", size)
