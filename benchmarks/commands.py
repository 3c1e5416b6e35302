"""The other commands."""

import json
from pathlib import Path

from measure import GENERATE, measure_command, print_table_header, print_table_row


def benchmark_commands(directory: Path) -> None:
    print_table_header("Command", "Wall s")
    for name, choices in [
        ("one", "--size 10x10 --grade expert"),
        ("many", "--size 14x14 --count 2000"),
        ("large", "--size 64x64"),
        ("deep", "--size 30x30 --grade expert"),
    ]:
        measure_command(f"{GENERATE} {choices} > {name}", directory)
    for name, cells in [("lone", [(31, 32)]), ("open", [(9, 50), (22, 13), (35, 41), (60, 58)])]:
        rows = [["?" if (y, x) in cells else 0 for x in range(64)] for y in range(64)]
        (directory / name).write_text(json.dumps(rows))
    for name, command in [
        ("`--help`", "--help"),
        ("`check`, one 10x10", "check one"),
        ("`check`, 2,000 of 14x14", "check many"),
        ("`check`, one 64x64", "check large"),
        ("`check`, a 64x64 with one `?` alone", "check lone"),
        ("`check`, a 64x64 with four `?` alone", "check open; test $? = 1"),
        ("`convert` to links, 2,000 of 14x14", "convert many --format url"),
        ("`explain`, an expert 30x30", "explain deep"),
        ("`generate`, a symmetric 50x50", "generate --size 50x50 --seed bench"),
        ("`book`, one 10x10", "book one -o one.pdf"),
    ]:
        print_table_row(
            name, f"{measure_command(f'shikaku-press {command}', directory, runs=3).wall:.2f}"
        )
