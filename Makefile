PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run lab test lint setup lock

run: $(READY)
	$(BIN)/evenfall serve $(ARGS)

lab: $(READY)
	$(BIN)/evenfall lab

test: $(READY)
	$(BIN)/pytest -n 2 --dist loadscope $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(READY)

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Evenfall needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.lock -e .
	touch $@

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" -o requirements.lock
