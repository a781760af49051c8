#!/bin/bash
# Usage: run.sh FOLDER SECONDS TARGET...
# Runs FOLDER/fuzzer on one target after another. The corpus in FOLDER grows from run to run.
set -uo pipefail
folder=$(realpath "$1") seconds=$2 passed=0 failed=0
shift 2

# Most targets write a folder of files for each input.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
TMPDIR=$(mktemp -d) || exit
trap 'rm -rf "$TMPDIR"' EXIT
export TMPDIR UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=8
TIMEFORMAT='stat::cpu_seconds: %U %S'

for target; do
    log=$folder/logs/$target.log
    mkdir -p "$folder"/{logs,findings,corpus/"$target"}
    if { time FUZZ_TARGET=$target "$folder/fuzzer" -max_total_time="$seconds" -timeout=20 \
        -rss_limit_mb=2048 -max_len=12000 -print_final_stats=1 \
        -dict="$folder/seeds/$target.dict" -artifact_prefix="$folder/findings/$target-" \
        "$folder/corpus/$target" "$folder/seeds/$target"; } >"$log" 2>&1; then
        awk -v target="$target" '/number_of_executed_units/ { runs = $2 } /cpu_seconds/ {
            printf "ok   %-10s %9d inputs %5d s of CPU\n", target, runs, $2 + $3 }' "$log"
        passed=$((passed + 1))
    else
        echo "FAIL $target: see $log"
        grep -aE 'broken promise|runtime error|^SUMMARY' "$log" | cut -c 1-300
        sed -n "s|.*Test unit written to |again: FUZZ_TARGET=$target $folder/fuzzer |p" "$log"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
((failed == 0))
