import json
from io import BytesIO

import pytest

from support import run_command


@pytest.fixture
def book(tmp_path):
    """A function that runs `book` on JSON records, returns the PDF and sets its own `stderr`."""

    def run_book(boards, *options, status=0):
        lines, path = "\n".join(map(json.dumps, boards)), tmp_path / "book.pdf"
        path.unlink(missing_ok=True)
        run_book.stderr = run_command(
            "book", "-", "-o", path, "-j", 1, *options, stdin=lines, status=status
        ).stderr
        assert path.exists() == (status == 0)
        return None if status else BytesIO(path.read_bytes())

    return run_book
