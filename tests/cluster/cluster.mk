# --slurm and --hosts, with the real Slurm, sshd and GNU parallel.

.PHONY: test-cluster
SLOW_SUITES += test-cluster

test-cluster:
	@.ci/packages install build test cluster
	@$(MAKE) $(JUDGE)
	@BUILD=$(abspath $(BUILD)) SANITIZE=$(SANITIZE) tests/run $(wildcard tests/cluster/*.bats)
