PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock -e
TO_PLAY := .venv/.to-play
TO_DEVELOP := .venv/.to-develop

.PHONY: run lab test test-heavy lint setup compile lock

run: $(TO_PLAY)
	$(BIN)/evenfall serve $(ARGS)

lab: $(TO_PLAY)
	$(BIN)/evenfall lab $(ARGS)

# The tests start hundreds of processes, and each would compile the package where Python writes no bytecode.
# In their own order, the files end with the many short notebooks, which keeps both workers busy to the end.
test: $(TO_DEVELOP)
	$(BIN)/python -m compileall -q evenfall
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder -m "not heavy" $(ARGS)

test-heavy: $(TO_DEVELOP)
	$(BIN)/pytest -m heavy tests/browser $(ARGS)

lint: $(TO_DEVELOP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(TO_DEVELOP)

compile: $(TO_DEVELOP)
	$(BIN)/python hatch_build.py

$(TO_PLAY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Evenfall needs Python 3.11 or later. Name one: make run PYTHON=python3.11")'
	@echo "Installing Evenfall into .venv. The first time takes a few minutes."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

$(TO_DEVELOP): $(TO_PLAY)
	$(INSTALL) ".[all,dev]"
	touch $@

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" -o requirements.lock
