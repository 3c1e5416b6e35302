"""Debian's Firefox and WebKitGTK, driven by W3C WebDriver commands.

Debian has no geckodriver, so Firefox gets the same commands through its Marionette port.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

TIMEOUT_SECONDS = 60
# Each command's Marionette name, and its path below an HTTP session.
COMMAND_PATHS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}


def wait_until(get_value):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := get_value()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def try_connection(port):
    try:
        return socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
    except ConnectionRefusedError:
        return None


@contextmanager
def start_process(*command):
    with subprocess.Popen(command, process_group=0) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def open_firefox(profile_directory):
    port = find_free_port()
    preferences = {"marionette.port": port, "remote.prefs.recommended": True}
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in preferences.items()
    )
    (profile_directory / "user.js").write_text("\n".join(lines))
    with (
        start_process("firefox-esr", "--headless", "--marionette", "--profile", profile_directory),
        wait_until(lambda: try_connection(port)) as connection,
        connection.makefile("rb") as stream,
    ):

        def read_message():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send_command(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = read_message()
            assert not error
            return result.get("value")

        read_message()
        send_command("NewSession")
        yield send_command


@contextmanager
def open_webkit(_profile_directory):
    port = find_free_port()

    def post_json(path, body):
        connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)
        connection.request("POST", path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with start_process("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"):
        wait_until(lambda: try_connection(port)).close()
        session_id = post_json("/session", {"capabilities": {}})["sessionId"]
        yield lambda name, **body: post_json(f"/session/{session_id}/{COMMAND_PATHS[name]}", body)


class Browser:
    def __init__(self, send_command):
        self.send_command = send_command

    def open_url(self, url):
        self.send_command("Navigate", url=url)

    def evaluate_script(self, expression):
        return self.send_command("ExecuteScript", script=f"return {expression}", args=[])

    def wait_for_script(self, expression):
        return wait_until(lambda: self.evaluate_script(expression))

    def drag_mouse(self, first_selector, last_selector):
        """Press the mouse on one element, and release it on another."""
        self.wait_for_script(f"document.querySelector({first_selector!r}) !== null")
        self.evaluate_script(
            f"document.querySelector({first_selector!r}).scrollIntoView({{block: 'nearest'}})"
        )
        moves = []
        for selector in (first_selector, last_selector):
            box = self.evaluate_script(
                f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()"
            )
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            moves.append({"type": "pointerMove", "x": x, "y": y})
        actions = [
            moves[0],
            {"type": "pointerDown", "button": 0},
            moves[1],
            {"type": "pointerUp", "button": 0},
        ]
        self.send_command(
            "PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )


@pytest.fixture(scope="module", params=[open_firefox, open_webkit], ids=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as send_command:
        yield Browser(send_command)
