# PYTHON makes the environment. `make run PORT=8080` picks the port.
PYTHON ?= $(shell python3.11 -c "" 2>/dev/null && echo python3.11 || echo python3)
BIN := .venv/bin
NODE := tests/node/node_modules
BIOME := $(NODE)/.bin/biome check --config-path tests/node service/web
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# The service is several programs, and each would compile all the source at every start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test thorough node-tools lint lint-web format spec bench record pins

run: .venv/.run
	@exec $(BIN)/hustings up $(if $(PORT),--port $(PORT))

install: .venv/.dev

# A third process uses the two cores while the others wait for Redis, a disk or a worker.
test: .venv/.dev
	$(BIN)/pytest -n 3 --dist worksteal -m 'not thorough' $(ARGS)

thorough: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal -m thorough $(ARGS)

node-tools: $(NODE)/.package-lock.json

$(NODE)/.package-lock.json: tests/node/package-lock.json
	npm ci --prefix tests/node --no-audit --no-fund --silent

lint: .venv/.dev lint-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-web: node-tools
	$(NODE)/.bin/openapi-typescript openapi.yaml --output tests/node/hustings.d.ts > /dev/null
	$(NODE)/.bin/tsc --project tests/node
	$(BIOME) --error-on-warnings

format: .venv/.dev node-tools
	$(BIOME) --write
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

spec: .venv/.run
	$(BIN)/python -m service.spec > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.$(or $(BENCH),speed) $(ARGS)

record: .venv/.dev
	$(BIN)/python -m tests.recorded.record

# After a change to the dependencies in setup.cfg. Delete a line first to let that package move.
pins: $(BIN)/pip
	$(BIN)/python -m venv --clear .venv/pins
	.venv/pins/bin/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	.venv/pins/bin/pip freeze --all --exclude-editable --exclude pip > constraints.txt
	rm -r .venv/pins

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hustings needs Python 3.11 or later. Name one: make PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: setup.cfg constraints.txt | $(BIN)/pip
	@echo "Installing into .venv" >&2
	@$(PIP) --editable .
	@touch $@

.venv/.dev: setup.cfg constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, with the tools for development" >&2
	@$(PIP) --editable '.[dev]'
	@touch .venv/.run $@
