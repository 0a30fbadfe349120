# Each target sets up what it needs in $(VENV). Only `proofs` needs more than Python: Lean 4,
# which it installs with micromamba or elan.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: audit test test-long lint coverage docs proofs mutation wheel-check core-only lower-bounds

audit: $(VENV)/.base
	$(BIN)/limitlearn audit

test: $(VENV)/.test
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 $(PYTEST_ARGS)

# Every property gets an equal share of the time. SEED=7 chooses other examples.
test-long: $(VENV)/.test
	OMP_NUM_THREADS=1 $(BIN)/pytest -q --hypothesis-profile=long $(if $(SEED),--hypothesis-seed=$(SEED)) $(PYTEST_ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/python -m tests.client_types
	$(BIN)/lint-imports

coverage: $(VENV)/.test
	$(BIN)/python -m tests.branch_coverage

# The site is written to build/site.
docs: $(VENV)/.test
	$(BIN)/python -m mkdocs build --strict

proofs: $(VENV)/.test
	lean=$$($(BIN)/python -m proofs.prover.install) && \
	PATH="$$lean:$$PATH" LIMITLEARN_REQUIRE_LEAN=1 $(BIN)/pytest -q tests/proofs/prover
	$(BIN)/limitlearn audit --get-lean

mutation: $(VENV)/.dev
	$(BIN)/python -m tests.mutation.run $(MODULES)

wheel-check: $(VENV)/.dev
	bash .ci/wheel-check $(BIN)/python

core-only: | $(BIN)/python
	bash .ci/core-only $(BIN)/python

lower-bounds: | $(BIN)/python
	bash .ci/lower-bounds $(BIN)/python

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "limitlearn needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

$(VENV)/.test $(VENV)/.dev: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	@touch $@ $(VENV)/.base $(VENV)/.test
