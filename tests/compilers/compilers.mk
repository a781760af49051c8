# Other compilers than this machine's own: clang, and gcc for arm64.

SLOW_SUITES += test-compilers
.PHONY: test-compilers

test-compilers:
	@.ci/packages install build test manual compilers $(if $(filter x86_64,$(shell uname -m)),cross)
	@$(MAKE) all
	@BUILD=$(abspath $(BUILD)) tests/run $(wildcard tests/compilers/*.bats)
