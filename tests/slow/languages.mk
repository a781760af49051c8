# Every language, and what else needs more compiling than `make test` has time for.

SLOW_SUITES += test-languages
.PHONY: test-languages

test-languages:
	@.ci/packages install build test languages
	@$(MAKE) all
	@BUILD=$(abspath $(BUILD)) tests/run $(wildcard tests/slow/language*.bats)
