# The commands that the README, the docs and the manual pages show.

SLOW_SUITES += test-docs
.PHONY: test-docs

test-docs:
	@.ci/packages install build test manual docs
	@$(MAKE) all
	@BUILD=$(abspath $(BUILD)) tests/run tests/docs/commands.py
