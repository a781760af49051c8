# Faults of the machine, injected into a small run of each command.

SLOW_SUITES += test-faults
.PHONY: test-faults test-faults-all

FAULT_TOOLS := $(addprefix $(BUILD)/tests/faults/,inject allocator.so)
FAULT_SWEEP = BUILD=$(abspath $(BUILD)) python3 -B tests/faults/sweep.py

$(BUILD)/tests/faults/inject: tests/faults/inject.c tests/faults/marker.h | build-packages
	$(call step,CC)
	$(Q)$(PLAIN_CC) $< -lseccomp -o $@

$(BUILD)/tests/faults/allocator.so: tests/faults/allocator.c tests/faults/marker.h
	$(call step,CC)
	$(Q)$(PLAIN_CC) -shared -fPIC $< -o $@

test-faults: all $(FAULT_TOOLS)
	@.ci/packages install test
	@$(FAULT_SWEEP) --sample 6

test-faults-all: all $(FAULT_TOOLS)
	@.ci/packages install test
	@$(FAULT_SWEEP)
