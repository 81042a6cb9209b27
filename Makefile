PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
CHECK_VERSION := -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null

.PHONY: play test test-lowest test-wine lint bench screenshots

play: .venv/.ai
	@$(BIN)/daily2048 $(ARGS)

test: .venv/.ai .venv/.test
	$(BIN)/pytest -n 2 $(ARGS)

# Uses the lowest versions that pyproject.toml allows.
test-lowest:
	PYTHON=$(PYTHON) .ci/lowest $(ARGS)

# Uses Python for Windows. Needs wine and micromamba.
test-wine: .venv/.base
	.ci/wine $(ARGS)

lint: .venv/.ai .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test
	PYTHONPATH=tests $(BIN)/python benchmarks/side_by_side.py $(ARGS)

screenshots: .venv/.ai .venv/.test .venv/.dev
	PYTHONPATH=tests $(BIN)/python docs/screenshots.py

# Each file below is a stamp for one completed install. An environment that is incomplete, or
# has an older Python, is replaced.
.venv/.base: pyproject.toml
	@if ! { [ -x $(BIN)/pip ] && $(BIN)/python $(CHECK_VERSION); }; then \
	    $(PYTHON) $(CHECK_VERSION) || { \
	        echo "Daily 2048 needs Python 3.15 or later, and $(PYTHON) is older or missing."; \
	        echo "Install it, then run: make $(MAKECMDGOALS) PYTHON=python3.15"; exit 1; } >&2; \
	    $(PYTHON) -m venv --clear .venv; \
	fi
	$(INSTALL) --editable .
	@touch $@

# Numba cannot be built from source without LLVM, so only wheels are tried.
.venv/.ai: .venv/.base
	@echo "Installing the AI..."
	@$(INSTALL) --only-binary numba,llvmlite,numpy --editable '.[ai]' 2>.venv/ai-install.log || { \
	    echo "Numba could not be installed on this system (see .venv/ai-install.log)."; \
	    echo "You have the light game: everything but hints, reviews and the other AI features."; \
	    echo "To try again, delete .venv/.ai."; }
	@touch $@

.venv/.test .venv/.dev: .venv/.%: .venv/.base
	$(INSTALL) --editable '.[$*]'
	@touch $@
