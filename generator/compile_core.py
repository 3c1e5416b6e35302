"""The build hook that compiles the engine's Python source with mypyc.

Without a C compiler, the same source is installed uncompiled and runs more slowly. Any other
compilation failure fails the installation.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ENGINE_PATH = Path("shikaku_press", "puzzle")
# A module is compiled if it imports native integer types.
COMPILED_MODULE_MARKER = "from mypy_extensions import"
SETUP_SCRIPT = """
import os
import sys
from mypyc.build import mypycify
from setuptools import setup
modules = mypycify(
    sys.argv[1:],
    group_name="shikaku_press.puzzle.core",
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
    debug_level="0",
)
# Most engine functions are a few lines, plus mypyc's error handling. These flags let the compiler
# inline them, which gives about 10% more speed.
for module in modules:
    module.extra_compile_args = [
        *module.extra_compile_args, "-fomit-frame-pointer", "-finline-limit=400"
    ]
setup(ext_modules=modules, packages=[], script_args=["--quiet", "build_ext", "--inplace"])
"""


class CompileCoreHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        source_directory = Path(self.root, "generator")
        self.temporary_directory = tempfile.TemporaryDirectory()
        build_directory = Path(self.temporary_directory.name)
        extension_paths = self.compile_modules(source_directory, build_directory)
        if version == "editable":
            for stale_path in list_extensions(source_directory):
                (source_directory / stale_path).unlink()
            for extension_path in extension_paths:
                shutil.copy(build_directory / extension_path, source_directory / extension_path)
        elif extension_paths:
            build_data.update(pure_python=False, infer_tag=True)
            for extension_path in extension_paths:
                build_data["force_include"][str(build_directory / extension_path)] = str(
                    extension_path
                )

    def compile_modules(self, source_directory: Path, build_directory: Path) -> list[Path]:
        if not has_compiler():
            self.app.display_warning("With no C compiler and headers, the solvers will run slower.")
            return []
        ignore_build_products = shutil.ignore_patterns(
            "__pycache__", *(f"*{suffix}" for suffix in EXTENSION_SUFFIXES)
        )
        shutil.copytree(
            source_directory / ENGINE_PATH,
            build_directory / ENGINE_PATH,
            ignore=ignore_build_products,
        )
        (build_directory / ENGINE_PATH.parent / "__init__.py").touch()
        shutil.copy(
            source_directory / ENGINE_PATH.parent / "errors.py",
            build_directory / ENGINE_PATH.parent,
        )
        module_paths = [
            file
            for file in sorted(build_directory.rglob("*.py"))
            if COMPILED_MODULE_MARKER in file.read_text("utf-8")
        ]
        command = [
            sys.executable,
            "-c",
            SETUP_SCRIPT,
            *(str(file.relative_to(build_directory)) for file in module_paths),
        ]
        if subprocess.run(command, cwd=build_directory).returncode:
            self.app.abort("The solvers failed to compile. To install them uncompiled, set CC=none")
        return list_extensions(build_directory)


def has_compiler() -> bool:
    """Return whether the C compiler that setuptools uses and Python.h are both installed."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl")[0]
    if not (shutil.which(compiler) and Path(sysconfig.get_path("include"), "Python.h").exists()):
        return False
    # Without the Xcode command-line tools, macOS has a stub compiler that fails.
    return sys.platform != "darwin" or not subprocess.run([compiler, "--version"]).returncode


def list_extensions(directory: Path) -> list[Path]:
    """Return the paths of the compiled modules, relative to `directory`."""
    files = (directory / ENGINE_PATH).rglob("*")
    return [file.relative_to(directory) for file in files if file.suffix in EXTENSION_SUFFIXES]
