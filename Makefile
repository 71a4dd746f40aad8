PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact

.PHONY: run test lint bench

run: .venv/.run
	$(BIN)/grindstone serve --lan $(ARGS)

test: .venv/.dev
	$(BIN)/pytest $(ARGS)

# The checks load the settings, which would otherwise touch the real data folder.
lint: export GRINDSTONE_DATA = .venv/lint-data
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/grindstone makemigrations --check --dry-run

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# The stamp files let later starts go without a network.
.venv/.run: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC) --no-dev
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC)
	@touch $@ .venv/.run
