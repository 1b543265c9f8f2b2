PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest

.PHONY: run test test-oldest bench messages reference screenshots

run: .venv/installed
	$(BIN)/tracker

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto -rfEs

# pip can only pick the newest versions, and uv can pick the oldest.
test-oldest:
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/bin/python -m pip install --quiet uv
	$(OLDEST)/bin/uv pip install --python $(OLDEST) --resolution lowest-direct --editable '.[dev]'
	$(OLDEST)/bin/pytest -q -n auto -rfEs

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
