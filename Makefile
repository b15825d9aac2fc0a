PYTHON ?= python3
BIN := .venv/bin
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))
SAME_PYTHON = $(if $(filter file,$(origin PYTHON)),true,[ "$$($(BIN)/python -V)" = "$$($(PYTHON) -V)" ])
INSTALL := $(BIN)/pip install -q -c constraints.txt
TORCH := $(shell grep '^torch==' constraints.txt)

.PHONY: demo test lint docs always

demo: .venv/train
	$(BIN)/tablezoo train holy_roller --recipe zero --steps 5000000

test: .venv/dev
	$(BIN)/pytest -n auto

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A warning, such as that of a broken link, fails the build.
docs: .venv/dev
	$(BIN)/sphinx-build --fail-on-warning --fresh-env --quiet docs build/docs
	@echo "Open build/docs/index.html"

# An environment is made again if its Python is unsupported, or is not the one asked for.
$(BIN)/pip: always
	@$(BIN)/python -c '$(SUPPORTED)' 2>/dev/null && [ -e $@ ] && $(SAME_PYTHON) || { \
		$(PYTHON) -c '$(SUPPORTED)' || { \
			echo "tablezoo needs Python 3.11 to 3.13. Name one, as in: make PYTHON=python3.12" >&2; \
			exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }

# The CPU build of torch is a tenth the size. Where none is on offer, the next rule takes any.
.venv/torch: constraints.txt $(BIN)/pip
	$(INSTALL) --no-deps $(TORCH)+cpu 2>/dev/null \
		|| $(INSTALL) --no-deps --retries 0 torch --index-url https://download.pytorch.org/whl/cpu \
		|| true
	touch $@

.venv/train .venv/dev: .venv/%: pyproject.toml .venv/torch
	$(INSTALL) -e '.[$*]'
	touch $@
