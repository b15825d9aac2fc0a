PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install -q -c constraints.txt
TORCH := $(shell grep '^torch==' constraints.txt)

.PHONY: demo test lint

demo: .venv/train
	$(BIN)/tablezoo train holy_roller -o players=2 --steps 2000000

test: .venv/dev
	$(BIN)/pytest -n auto

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# The CPU build of torch is a tenth the size. Where none is on offer, the next rule takes any.
.venv/torch: constraints.txt | $(BIN)/pip
	$(INSTALL) --no-deps $(TORCH)+cpu 2>/dev/null \
		|| $(INSTALL) --no-deps --retries 0 torch --index-url https://download.pytorch.org/whl/cpu \
		|| true
	touch $@

.venv/train .venv/dev: .venv/%: pyproject.toml .venv/torch
	$(INSTALL) -e '.[$*]'
	touch $@
