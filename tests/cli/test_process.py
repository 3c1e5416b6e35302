"""The command as a process: its streams, Ctrl-C, and what it loads."""

import os
import signal
import subprocess
import sys

import pytest

from shikaku_press.errors import InputError
from shikaku_press.util.worker_pool import WorkerPool
from support import AMBIGUOUS, COMMAND, FOUR_ROOMS, ROOT, start_command, write_file

ENDLESS = ["generate", "--size", "10x10", "--count", 10**8]


def run_shell(line):
    command = ["sh", "-c", f'"$0" {line}', COMMAND]
    return subprocess.run(command, capture_output=True, text=True)


def run_python(script):
    return subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True).stdout


def test_output_streams_and_stops_quietly_when_the_reader_does():
    with start_command(*ENDLESS, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.parametrize("arguments", [["--help"], ["check", "--help"], ["check", FOUR_ROOMS]])
def test_broken_pipe_exits_with_141(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with start_command(*arguments, stdout=writer) as process:
        os.close(writer)
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check - <&-", "standard input"),
        (f"check {FOUR_ROOMS} >&-", "writing"),
        ("generate --size 5x5 >&-", "writing"),
        ("--help >&-", "writing"),
    ],
)
def test_closed_stream_that_is_needed_is_an_error(line, cause):
    result = run_shell(line)
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"error: {cause}")
    assert result.returncode == 2


def test_unused_closed_stream_is_ignored():
    result = run_shell(f"check {FOUR_ROOMS} {AMBIGUOUS} --format json <&- 2>&-")
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 2)


@pytest.mark.parametrize("program", [[COMMAND, "build"], [sys.executable, ROOT / "build.py"]])
@pytest.mark.parametrize("module", ["typing", "click", "pydantic"])
def test_sigint_during_start_up_exits_silently(site_directory, tmp_path, program, module):
    write_file(tmp_path / f"{module}.py", "import signal\nsignal.raise_signal(signal.SIGINT)")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(
        program, cwd=site_directory, env=environment, capture_output=True, text=True
    )
    assert result.stderr == ""
    assert result.returncode in (130, -signal.SIGINT)  # to a shell, these are the same


def test_sigint_stops_command_and_workers_silently():
    with start_command(
        *ENDLESS, "--jobs", 2, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        assert process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("", 130)


@pytest.mark.parametrize(
    "arguments", [["--help"], ["check", FOUR_ROOMS], ["generate", "--size", "5x5"]]
)
def test_quick_commands_load_no_heavy_library(arguments):
    script = f"""
import sys
from shikaku_press.cli.main import main
main({arguments}, standalone_mode=False)
print(*sys.modules)
"""
    loaded = set(run_python(script).splitlines()[-1].split())
    assert "click" in loaded
    assert not loaded & {
        "babel",
        "jinja2",
        "multiprocessing",
        "pydantic",
        "rich",
        "svgwrite",
        "weasyprint",
    }


def test_using_the_package_leaves_python_and_the_public_names_as_they_were():
    script = """
import signal, sys
state = lambda: (sys.getrecursionlimit(), signal.getsignal(signal.SIGINT))
before = state()
import shikaku_press
(puzzle,) = shikaku_press.generate("5x5")
print(shikaku_press.draw(puzzle) == shikaku_press.draw(puzzle), state() == before)
"""
    assert run_python(script) == "True True\n"


def test_worker_crash_suggests_fewer_jobs():
    with pytest.raises(InputError, match="fewer --jobs"), WorkerPool(2) as workers:
        list(workers.map(os._exit, [1, 1]))
