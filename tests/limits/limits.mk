# Input at and past the limits that docs/limits.md states.

SLOW_SUITES += test-limits
.PHONY: test-limits

test-limits: $(JUDGE)
	@.ci/packages install test
	@BUILD=$(abspath $(BUILD)) SANITIZE=$(SANITIZE) tests/run $(wildcard tests/limits/*.bats)
