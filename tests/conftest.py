import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from support import SMALL_SITE, start_command, write_file

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def site_directory(tmp_path):
    """A small site, not yet built."""
    write_file(tmp_path / "site/content/site.toml", SMALL_SITE)
    return tmp_path / "site"


@pytest.fixture(scope="session")
def stock_directory(tmp_path_factory):
    """The stock site, built once for all test processes. Tests only read it."""
    base_directory = tmp_path_factory.getbasetemp()
    directory = (
        base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory
    ) / "stock"
    with FileLock(directory.with_suffix(".lock")):
        if not (directory / "output/index.html").exists():
            directory.mkdir(exist_ok=True)
            process = start_command("build", directory, "--base-url", "https://example.org/stock")
            errors = process.communicate()[1]
            assert process.returncode == 0, errors
            write_file(directory / "report.txt", errors)
    return directory
