"""`python build.py` is `shikaku-press build`, for the Python that `make` sets up in .venv."""

from shikaku_press.cli import start

if __name__ == "__main__":
    start("build")
