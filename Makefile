.PHONY: run test lint benchmark reference

run:
	@scripts/in-env scripts/first-run

test:
	@scripts/in-env python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint:
	@scripts/in-env ruff check .
	@scripts/in-env ruff format --check .
	@scripts/in-env mypy
	@scripts/in-env lint-imports

benchmark:
	@scripts/in-env python -m benchmarks

reference:
	@scripts/in-env python scripts/write_reference.py > docs/reference.md
