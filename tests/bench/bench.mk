# Benchmarks. Each tests/bench/*_bench.c is a program, linked with what it uses of
# tests/bench/support/, the runner and the solver library. `make bench` runs them one at a time from
# the top folder, with the build folder in $BUILD; `make bench BENCH=solver` runs only those named.

BENCH ?= $(patsubst tests/bench/%_bench.c,%,$(sort $(wildcard tests/bench/*_bench.c)))
BENCH_PROGRAMS := $(BENCH:%=$(BUILD)/tests/bench/%_bench)
BENCH_SUPPORT := $(BUILD)/libbenchsupport.a

.PHONY: bench

ifneq ($(and $(SANITIZE),$(filter bench,$(MAKECMDGOALS))),)
$(error a sanitizer would distort the figures: run `make bench` without SANITIZE)
endif

$(BENCH_SUPPORT): $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/support/*.c))
	$(call step,AR)
	$(Q)rm -f $@ && $(AR) qcs $@ $^

$(BENCH_PROGRAMS): %: %.o $(BENCH_SUPPORT) $(RUNNER_ARCHIVE) $(SOLVER_ARCHIVE)
	$(call step,LD)
	$(Q)$(FULL_CC) $(LDFLAGS) $(filter %.o %.a,$^) $(LIBS) -o $@

bench: all $(BENCH_PROGRAMS)
	@for program in $(BENCH_PROGRAMS); do BUILD=$(abspath $(BUILD)) $$program || exit; done
