# The first of these that is new enough. `make run PYTHON=/path/to/python` names another.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact
INSTALL := $(BIN)/uv pip install --quiet --editable . --group quick
PYTEST := pytest --numprocesses=auto --dist=worksteal
QUICK := tests/rules tests/campaigns -m "not slow"
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lowest django6 format lint package bench release

run: .venv/.run
	$(BIN)/grindstone serve --lan $(ARGS)

test: .venv/.dev
	$(BIN)/$(PYTEST) $(ARGS)

quick: lint
	$(BIN)/$(PYTEST) $(QUICK) $(ARGS)

# The quick tests on the lowest versions that pyproject.toml allows. It needs a network.
lowest: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --python .venv/lowest --resolution lowest-direct pyproject.toml \
	  | $(INSTALL) --python .venv/lowest --requirement -
	.venv/lowest/bin/$(PYTEST) $(QUICK) $(ARGS)

# The same on Django 6, which needs Python 3.12 or newer: `make django6 PYTHON6=/path/to/python`.
PYTHON6 ?= >=3.12
django6: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python '$(PYTHON6)' .venv/django6
	echo 'django>=6,<7' | $(INSTALL) --python .venv/django6 --override -
	.venv/django6/bin/$(PYTEST) $(QUICK) $(ARGS)

# The checks load the settings, which would otherwise touch the real data folder.
lint: export GRINDSTONE_DATA = .venv/lint-data
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djhtml --tabwidth 2 --check templates
	$(BIN)/djlint --quiet templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/grindstone makemigrations --check --dry-run

format: .venv/.dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	$(BIN)/djhtml --tabwidth 2 templates

# Builds the wheel and installs it, so it needs a network.
package: .venv/.dev
	$(BIN)/pytest --numprocesses=2 tests/hosting/check_package.py

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

# Keeps what this version stores and offers. See docs/releasing.md.
release: .venv/.dev
	$(BIN)/python -m tests.releases.make
	$(BIN)/python -m tests.hosting.make_release
	$(BIN)/pytest tests/releases tests/hosting/test_upgrade.py

$(BIN)/uv:
	@for python in $(PYTHON); do \
	  if $$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	    echo "Setting up .venv with $$($$python --version)"; exec $$python -m venv .venv; \
	  fi; \
	done; \
	echo "Grindstone needs Python 3.11 or newer. Install it, or name it: make run PYTHON=/path/to/python" >&2; \
	exit 1
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# The stamp files let later starts go without a network.
.venv/.run: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC) --no-dev
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC)
	@touch $@ .venv/.run
