PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4
FOLDERS := sandbox tasks grading retrieval envs agents experiments training integrations cli

.PHONY: demo test test-slow verify-core lint setup

demo: .venv/installed
	$(BIN)/apigym demo

test: setup
	$(PYTEST)

test-slow: setup
	$(PYTEST) -m slow

verify-core: .venv/installed
	$(BIN)/apigym verify core

lint: setup build/typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p apigym
	$(BIN)/mypy benchmarks examples
	cd build/typing && ../../$(BIN)/lint-imports --config ../../pyproject.toml --no-cache

setup: .venv/ready

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "apigym needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# The demo doesn't wait for the extras and the tools of development.
.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch .venv/installed $@

# Type checkers and editors can't follow the folder mapping in pyproject.toml, so they read this tree of links.
build/typing: $(wildcard apigym/*.py) Makefile
	rm -rf $@ && mkdir -p $@/apigym
	for source in apigym/*.py apigym/py.typed $(FOLDERS); do ln -s ../../../$$source $@/apigym/; done
