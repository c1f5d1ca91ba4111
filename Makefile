PYTHON ?= python3
BIN := .venv/bin
FOLDERS := sandbox tasks grading retrieval envs agents experiments training integrations cli

.PHONY: demo test test-slow verify-core lint setup

demo: setup
	$(BIN)/apigym demo

test: setup
	$(BIN)/python -m pytest

test-slow: setup
	$(BIN)/python -m pytest -m slow

verify-core: setup
	$(BIN)/apigym verify core

lint: setup build/typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p apigym
	$(BIN)/mypy benchmarks examples
	cd build/typing && ../../$(BIN)/lint-imports --config ../../pyproject.toml --no-cache

setup: .venv/ready

.venv/ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "apigym needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# Type checkers and editors can't follow the folder mapping in pyproject.toml, so they read this tree of links.
build/typing: $(wildcard apigym/*.py) Makefile
	rm -rf $@ && mkdir -p $@/apigym
	for source in apigym/*.py apigym/py.typed $(FOLDERS); do ln -s ../../../$$source $@/apigym/; done
