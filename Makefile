# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)

.PHONY: demo test lint docs constraints

demo: .venv/installed
	$(BIN)/byleave demo

test: .venv/installed-dev tests/node/node_modules
	$(BIN)/pytest --numprocesses auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python scripts/reference.py

# Pins the newest versions that pyproject.toml allows.
constraints:
	rm -rf .venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[autogen,dev,scanners,semantic]'
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[autogen,dev,scanners,semantic]'
	touch $@ .venv/installed

# Without Node, the tests that need it skip.
tests/node/node_modules: tests/node/package.json
	@if command -v npm >/dev/null; then \
		npm install --prefix tests/node --no-package-lock --no-audit --no-fund --silent && touch $@; \
	fi
