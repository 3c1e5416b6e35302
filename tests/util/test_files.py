"""Decoding, listing and writing files."""

import pytest

from shikaku_press.errors import InputError
from shikaku_press.util.files import decode_text, write_file_atomically


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_decode_text_normalizes_line_endings(line_ending, encoding):
    assert decode_text(f"Zoë{line_ending}b{line_ending}".encode(encoding), "f") == "Zoë\nb\n"


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        (b"a\rb\rZo\xeb", 'f:3: this is not UTF-8 text.*workbook.*"CSV UTF-8"'),
        (b"a\n\xeb", "f:2: this is not UTF-8 text"),
        ("a\nb".encode("utf-16-le"), "f:1: .*NUL byte"),
        (b"a\n\nb\0", "f:3: .*NUL byte"),
        (b"a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> other\n", "f:2: .*merge conflict"),
        (b"a\r\nc\r\n>>>>>>> other\r\n", "f:3: .*merge conflict"),
    ],
)
def test_decode_text_error_names_line_and_cause(data, expected_message):
    with pytest.raises(InputError, match=expected_message):
        decode_text(data, "f")


def test_decode_text_accepts_markdown_that_resembles_conflict_markers():
    text = "Heading\n=======\n\n|||||||\n\n<<<<<<<<<<\n"
    assert decode_text(text.encode(), "f") == text


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_replaced_file_keeps_permissions(tmp_path, mode):
    path = tmp_path / ("long" * 62 + ".txt")
    path.write_text("old")
    path.chmod(mode)
    write_file_atomically(path, b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", mode)
