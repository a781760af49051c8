# A long run of mixed programs on many workers.

SLOW_SUITES += test-soak
.PHONY: soak test-soak

SOAK = BUILD=$(abspath $(BUILD)) python3 -B tests/soak/soak.py

soak: $(JUDGE)
	@.ci/packages install test
	@$(SOAK) 100000

test-soak: $(JUDGE)
	@.ci/packages install test
	@$(SOAK) 10000
