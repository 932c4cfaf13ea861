PYTHON ?= python3
VENV ?= .venv
NEWEST = .newest-python
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test test-newest-python test-thorough test-windows lint bench messages

demo: $(VENV)/.installed
	$(BIN)/gridhop solve flea examples/flea.in
	$(BIN)/gridhop solve puzzle examples/puzzle.in
	@if command -v g++ > /dev/null; then \
		cd examples/range_sum && $(abspath $(BIN))/gridhop stress mine.cpp accepted.py statement.md --explain; \
		test $$? = 1; \
	else echo "With g++ installed, this demo also finds a bug in a C++ program."; fi

test: $(VENV)/.installed-test
	$(BIN)/python -m pytest -n auto -m "not thorough" $(ARGS)

# The quick tests again, on the newest Python of conda-forge. Its builds lack some system calls.
test-newest-python: $(NEWEST)/bin/python
	$(MAKE) test PYTHON=$< VENV=$(NEWEST)/venv

$(NEWEST)/bin/python:
	micromamba create --quiet --yes --prefix $(abspath $(NEWEST)) --channel conda-forge python

test-thorough: $(VENV)/.installed-test
	$(BIN)/python -m pytest -n auto -m thorough $(ARGS)

test-windows:
	tests/windows/run -m pytest -n 2 -p no:cacheprovider @tests/windows/subset.txt $(ARGS)

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.installed-test
	$(BIN)/python benchmarks/run.py $(ARGS)

# Adds new messages to the Chinese catalogue, and compiles it.
messages: $(VENV)/.installed-test
	$(BIN)/pybabel -q extract --project gridhop -k tr -k tr_n:1,2 --no-location -o $(VENV)/messages.pot src
	$(BIN)/pybabel -q update -l zh -N --ignore-obsolete --ignore-pot-creation-date -w 100 \
		-i $(VENV)/messages.pot -o src/gridhop/i18n/zh.po
	$(BIN)/pybabel -q compile -l zh -i src/gridhop/i18n/zh.po -o src/gridhop/i18n/zh.mo

# An editable install compiles nothing, and start-up doubles where Python may not cache bytecode.
$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
