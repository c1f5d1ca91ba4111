PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4
FOLDERS := $(filter-out apigym,$(patsubst %/__init__.py,%,$(wildcard */__init__.py)))

.PHONY: demo test test-slow verify-core lint schemas reference setup

demo: .venv/installed
	$(BIN)/apigym demo

test: setup
	$(PYTEST)

test-slow: setup
	$(PYTEST) -m slow

verify-core: .venv/installed
	$(BIN)/apigym verify core

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p apigym
	$(BIN)/mypy benchmarks examples docs/generate
	cd build/typing && ../../$(BIN)/lint-imports --config ../../pyproject.toml --no-cache

schemas: .venv/installed
	for name in suite task knowledge experiment; do $(BIN)/apigym schema $$name > schemas/$$name.json || exit; done

reference: .venv/installed
	$(BIN)/python docs/generate

setup: .venv/ready build/typing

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

# Type checkers and editors can't follow the folder mapping in pyproject.toml. They find this tree of links on .venv's path.
build/typing: $(wildcard apigym/*.py */__init__.py) Makefile .venv/ready
	rm -rf $@ && mkdir -p $@/apigym
	for source in apigym/*.py apigym/py.typed $(FOLDERS); do ln -s ../../../$$source $@/apigym/; done
	echo "$(CURDIR)/$@" > "$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')/apigym-links.pth"
