PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench messages reference screenshots

run: .venv/installed
	$(BIN)/tracker

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto -rfEs

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks

messages: .venv/installed-dev
	$(BIN)/python -m tests.tools.messages

reference: .venv/installed-dev
	$(BIN)/python -m tests.tools.reference

screenshots: .venv/installed-dev
	$(BIN)/python -m tests.tools.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q rules tracker
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
