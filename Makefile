PYTHON ?= python3
BIN := .venv/bin
# Each module that can be run, but for training, which would rewrite the bot's own weights.
RUNNABLE = $(basename $(notdir $(shell grep -ls '^if __name__ ==' benchmarks/*.py)))
BENCHMARKS ?= $(filter-out train_%,$(RUNNABLE))

.PHONY: run test test-processes test-browser test-languages lint bench screenshots

# Starts the bot, or the demo when no token is set.
run: .venv/has-demo
	@token=$$($(BIN)/python -c 'from bot import settings; print(bool(settings.load().token))' 2>/dev/null); \
	if [ "$$token" = False ]; then \
		echo "No DISCORD_TOKEN is set, so this is the demo."; exec $(BIN)/rpsbot demo; \
	else exec $(BIN)/rpsbot; fi

test: .venv/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m "not (processes or browser or tour)"

test-processes: .venv/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m processes

test-browser: .venv/has-dev
	$(BIN)/python -m pytest -m browser

test-languages: .venv/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m tour tests/test_every_card.py

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One at a time, so that none slows another. PEOPLE=path adds recorded people's games.
bench: .venv/has-bench $(if $(PEOPLE),.venv/has-train)
	@set -e; for name in $(BENCHMARKS); do \
		echo "== benchmarks.$$name"; \
		if [ $$name = opponents ] || [ $$name = tells ]; then set -- $(if $(PEOPLE),--people "$(PEOPLE)"); else set --; fi; \
		$(BIN)/python -m benchmarks.$$name "$$@"; \
	done

screenshots: .venv/has-dev
	$(BIN)/python -m docs.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("rpsbot needs Python 3.11 or later: name one, as in `make PYTHON=python3.12 run`.")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@
