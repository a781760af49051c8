# The programs that the sandbox's tests and benchmark run. Some are faulty on purpose.

SANDBOX_DATA := $(BUILD)/tests/data/sandbox
SANDBOX_PROGRAMS := $(addprefix $(SANDBOX_DATA)/,act trespass empty plugin.so)
SANDBOX_CC = $(CC) -D_GNU_SOURCE -Isolvers -O1 -Wall -Wno-unused-result -pthread

$(SANDBOX_DATA)/%: tests/data/sandbox/%.c
	$(call step,CC)
	$(Q)$(SANDBOX_CC) -static $< -o $@

$(SANDBOX_DATA)/%.so: tests/data/sandbox/%.c solvers/judge_solver.h
	$(call step,CC)
	$(Q)$(SANDBOX_CC) -shared -fPIC $< -o $@

$(BUILD)/tests/unit/support/rig.o $(BUILD)/tests/bench/launch_bench.o: | $(SANDBOX_PROGRAMS)
