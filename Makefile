# Each target sets up what it needs. Pass options on with ARGS, as in: make site ARGS=--no-pdf

PYTHON ?= $(shell python3 -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null && echo python3 || echo python3.15)
BIN := .venv/bin
REQUIRE := PYTHON=$(PYTHON) sh generator/install_packages.sh
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt
PANGO := $(if $(findstring --no-pdf,$(ARGS)),,$(REQUIRE) pango)
# The solvers are compiled from these, so a change to one installs the package again.
CORE := generator/compile_core.py $(shell find generator/shikaku_press/puzzle -name '*.py')

.PHONY: site serve test test-browsers bench words clean

site: .venv/installed
	@$(PANGO)
	$(BIN)/shikaku-press build $(ARGS)

serve: .venv/installed
	@$(PANGO)
	$(BIN)/shikaku-press serve $(ARGS)

test: .venv/installed .venv/tools
	@$(REQUIRE) pango chromium ghostscript git japanese
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

test-browsers: .venv/installed .venv/tools
	@$(REQUIRE) firefox webkit
	$(BIN)/pytest tests/other_browsers $(ARGS)

bench: .venv/installed
	@$(REQUIRE) pango peers
	$(BIN)/python benchmarks/run.py $(ARGS)

words: .venv/installed
	$(BIN)/python generator/extract_messages.py

# puzzles.lock stays: it is the record of what was published.
clean:
	rm -rf .venv .shikaku-press .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find generator -name '*.so' -delete
	if [ -f output/.shikaku-press-files ]; then cd output && \
		grep -v -e '^#' -e '^/' -e '\.\./' .shikaku-press-files | tr '\n' '\0' | xargs -0 rm -f -- && \
		rm .shikaku-press-files && find . -mindepth 1 -type d -empty ! -path './.git/*' -delete; fi

$(BIN)/uv: .python-version
	@$(REQUIRE) python
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet uv

.venv/installed: pyproject.toml constraints.txt $(CORE) | $(BIN)/uv
	@$(REQUIRE) compiler || echo "Going on without a compiler: boards will be generated more slowly."
	$(INSTALL) --compile-bytecode --reinstall-package shikaku-press --editable .
	@$(BIN)/python -m compileall -q generator
	@touch $@

.venv/tools: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --requirements pyproject.toml --extra dev
	@touch $@
