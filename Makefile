# Each target sets up what it needs in $(VENV). Only `proofs` needs more than Python: Lean 4,
# which it installs with micromamba or elan.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: audit test test-long lint coverage docs proofs mutation wheel-check core-only lower-bounds

# Checks the paper's claims.
audit: $(VENV)/.base
	$(BIN)/limitlearn audit

# Runs every test, with the same 60 examples for each property, or fewer for a slow one.
test: $(VENV)/.test
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 $(PYTEST_ARGS)

# Runs every test with many more examples, in about 30 minutes on one core. `SEED=7` chooses others.
test-long: $(VENV)/.test
	OMP_NUM_THREADS=1 $(BIN)/pytest -q --hypothesis-profile=long $(if $(SEED),--hypothesis-seed=$(SEED)) $(PYTEST_ARGS)

# Runs Ruff, checks the layers, and runs `mypy --strict`, also on the manual's examples as a user's
# scripts.
lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/python -m tests.client_types
	$(BIN)/lint-imports

# Demands that the core's tests reach all of its lines and branches.
coverage: $(VENV)/.test
	$(BIN)/python -m tests.branch_coverage

# Builds the site in `build/site`, and fails on a dead link.
docs: $(VENV)/.test
	$(BIN)/python -m mkdocs build --strict

# Checks the Lean proofs, the Python against Lean's definitions, and the CrossHair contracts.
proofs: $(VENV)/.test
	lean=$$($(BIN)/python -m proofs.prover.install) && \
	PATH="$$lean:$$PATH" LIMITLEARN_REQUIRE_LEAN=1 $(BIN)/pytest -q tests/proofs/prover
	$(BIN)/limitlearn audit --get-lean

# Demands that the core's tests catch its mutants. `MODULES` narrows it.
mutation: $(VENV)/.dev
	$(BIN)/python -m tests.mutation.run $(MODULES)

# Checks that the wheel works.
wheel-check: $(VENV)/.dev
	bash .ci/wheel-check $(BIN)/python

# Checks that the core works with only pydantic and python-flint.
core-only: | $(BIN)/python
	bash .ci/core-only $(BIN)/python

# Runs some tests on the oldest allowed dependencies and Dask, and allows no warning for users.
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
