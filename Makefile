# Each target installs what it needs: Python packages under .venv/, and Debian's where it may.
#
#   make dist          the extension's zip with its players, in dist/
#   make demo          the showcase as a .blend, a web page and if possible a ROM, in build/demo/
#   make examples      a .blend file of each example, in build/examples/
#   make test          the tests, on Blender 4.5
#   make test-all      the same on Blender 4.2, 4.5 and 5.3
#   make test-console  those that need the N64 SDK and ares, which fails without them
#   make lint          ruff, mypy, clang-format, Biome and Blender's manifest validator
#   make bench         the figures of docs/performance.md

BLENDERS := 4.2 4.5 5.3
MAIN := .venv/4.5
LINT := .venv/lint
PYTEST_FLAGS ?= -n auto --dist worksteal
C_FILES = $(shell find runtime tests examples benchmarks -name '*.[ch]')

.PHONY: dist demo examples test test-all test-console lint bench clean system
.PRECIOUS: .venv/%/ready

dist: $(MAIN)/ready
	$(MAIN)/bin/python tools/dist.py dist

demo examples: $(MAIN)/ready system
	PYTHONPATH=tests $(MAIN)/bin/python tools/$@.py build/$@

bench: $(MAIN)/ready system
	PYTHONPATH=tests $(MAIN)/bin/python benchmarks/run.py $(ONLY)

test: test-4.5
test-all: $(BLENDERS:%=test-%)

test-console: $(MAIN)/ready system
	$(MAIN)/bin/python -m pytest $(PYTEST_FLAGS) --console

test-%: .venv/%/ready system
	.venv/$*/bin/python -m pytest $(PYTEST_FLAGS)

quick-%: .venv/%/ready system
	.venv/$*/bin/python -m pytest $(PYTEST_FLAGS) -m quick

lint: $(LINT)/ready $(MAIN)/ready
	$(LINT)/bin/ruff check .
	$(LINT)/bin/ruff format --check .
	tools/typecheck.sh $(abspath $(LINT))/bin/mypy
	$(LINT)/bin/clang-format --dry-run --Werror $(C_FILES)
	npx --yes @biomejs/biome@2.3.8 ci
	$(MAIN)/bin/python tools/extension.py validate

system:
	@tools/system_packages.sh

.venv/%/ready: tools/requirements/%.txt tools/requirements/tests.txt
	tools/venv.sh .venv/$* $(if $(filter 5.3,$*),3.13,3.11) $<
	touch $@

clean:
	rm -rf build dist
