# What the tests of both engines judge. The flags that choose the engine are in the array SPREAD.
# shellcheck shell=bash

# A run in the background that a failed test has left must not outlive it.
teardown() {
    rm -f "$HERE/hold"
    [[ -z ${BACKGROUND:-} ]] || { kill "$BACKGROUND" && wait "$BACKGROUND"; } || true
    [[ $(type -t teardown_hosts) != function ]] || teardown_hosts
    cd / && chmod -R u+rwx "$HERE" && rm -rf "$HERE"
}

# Twelve cases in three groups, and a solution that is wrong on case 7. It notes each case that it
# begins in $HERE/tally, and stays on case 9 for as long as there is a file $HERE/hold.
held_problem() {
    local i
    for i in {1..12}; do
        put "cases/g$(((i + 3) / 4))/$i.in" "$i\n"
        put "cases/g$(((i + 3) / 4))/$i.ans" "$((i == 7 ? 0 : 2 * i))\n"
    done
    cat >solve.sh <<SCRIPT
read -r n
echo \$n >>'$HERE/tally'
while [ \$n = 9 ] && [ -e '$HERE/hold' ]; do echo \$\$ >>'$HERE/held'; sleep 0.1; done
echo \$((2 * n))
SCRIPT
    cat >judge.yaml <<'CONFIG'
jobs: 1
limits: {time: 60s}
problems:
  - path: cases
    solutions: [{command: [sh, solve.sh]}]
    groups:
      - {name: g1, cases: "g1/*", points: 20}
      - {name: g2, cases: "g2/*", points: 30}
      - {name: g3, cases: "g3/*", points: 50}
CONFIG
}

essence() {
    jq -S '[.complete, (.results[] | {problem, solution, student, verdict, as_expected, score,
        max_score, cases: [.cases[] | {name, verdict}]})]' "$HERE/report.json"
}

# alone CODE ARGUMENT...: the single run that same_as_alone compares with.
alone() {
    judged "$@"
    essence >"$HERE/alone.json"
    rm -f "$HERE/tally" "$HERE/report.json"
}

same_as_alone() {
    essence | diff "$HERE/alone.json" - || complain "the merged report differs"
}

# like_alone CODE ARGUMENT...
like_alone() {
    alone "$@"
    judged "$@" "${SPREAD[@]}"
    same_as_alone
}

# Starts the held problem on the cluster, and returns once a shard is on case 9.
hold_a_shard() {
    : >"$HERE/hold"
    judge run --sandbox off "${SPREAD[@]}" --json "$HERE/report.json" "$@" \
        >"$HERE/stdout" 2>"$HERE/stderr" 3>&- &
    BACKGROUND=$!
    eventually test -s "$HERE/held" || complain "no shard came to case 9"
    read -r SOLUTION <"$HERE/held"
}

# The id of the held solution's nearest ancestor whose command line matches.
ancestor() {
    local pid=$SOLUTION
    until [[ $(ps -o args= -p "$pid") =~ $1 ]]; do
        pid=$(($(ps -o ppid= -p "$pid")))
        ((pid > 1)) || return 1
    done
    echo "$pid"
}

ends_with() {
    local code=0
    wait "$BACKGROUND" || code=$?
    BACKGROUND=
    ((code == $1)) || complain "exit $code, not $1"
}

# Once the held shard was struck: the results are a single run's, and no other case ran twice.
recovers() {
    eventually is_gone "$SOLUTION"
    rm "$HERE/hold"
    ends_with 1
    same_as_alone
    report '.results[].score' 70
    [[ $(sort "$HERE/tally" | uniq -d) == 9 ]] || complain "ran twice: $(sort "$HERE/tally" | uniq -d)"
}

check_killed_shard() {
    held_problem
    alone 1 run --sandbox off
    hold_a_shard
    kill -KILL "$(ancestor '/judge run .*--shard=')"
    recovers
    says 'was ended by signal 9'
}

check_interrupt_and_resume() {
    held_problem
    alone 1 run --sandbox off
    hold_a_shard --journal "$HERE/journal"
    kill -INT "$BACKGROUND"
    ends_with 130
    report .complete false
    report '[.results[].cases[] | select(.verdict == "AC")] | length > 0' true
    eventually is_gone "$SOLUTION"
    left_nothing

    rm "$HERE/hold"
    judged 1 run --sandbox off "${SPREAD[@]}" --journal "$HERE/journal"
    same_as_alone
    (($(grep -cx 1 "$HERE/tally") == 1))
    judged 1 merge "$HERE/journal"
    same_as_alone
}

# Every path that a shard needs is awkward, and reached in another way.
check_awkward_names() {
    local odd=$'한글 it\'s "$(touch oops)" `x` {} %a \\ *;!' i
    mkdir "$odd" && cd "$odd" || return
    for i in 1 2 3; do
        put "../-$odd data/$i $odd.in" "$i\n"
        put "$HERE/answers/$i" "$((i == 3 ? 0 : 2 * i))\n"
        ln -s "$HERE/answers/$i" "../-$odd data/$i $odd.ans"
    done
    put "$HERE/lib/twice.h" '#define TWICE(n) (2 * (n))\n'
    put "$HERE/$odd/a.c" '#include <stdio.h>\n#include "../lib/twice.h"
int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\\n", TWICE(n)) < 0; }\n'
    put $'two\nlines.py' 'import helper\nprint(helper.FACTOR * int(input()))\n'
    put helper.py 'FACTOR = 2\n'
    XDG_CACHE_HOME="$HERE/cache $odd" TMPDIR="$HERE/$odd" like_alone 1 run "../-$odd data" \
        -s "$HERE/$odd/a.c" --command "/usr/bin/env python3 'two"$'\n'"lines.py'" --case='*' -t 10
    verdicts AC AC WA AC AC WA
    [[ -z $(find "$HERE" "$ENGINES" -name oops) ]]
}

check_class() {
    put sum/1.in '1\n'
    put sum/1.ans '2\n'
    put sum/2.in '2\n'
    put sum/2.ans '4\n'
    put "class/김 민준/sum.py" 'print(2 * int(input()))\n'
    put "class/o'neil/sum.py" 'print(2)\n'
    mkdir class/thief
    ln -s "$PWD/class/김 민준/sum.py" class/thief/sum.py
    alone 0 grade sum --class "$PWD/class" -t 10 --feedback-data all --feedback expected
    judged 0 grade sum --class "$PWD/class" -t 10 --feedback-data all --feedback notes "${SPREAD[@]}"
    same_as_alone
    report '[.results[].score] | sort[]' '0 50 100'
    grep -q 'expected' notes/*neil*
    diff -r -I ' m\?s ' expected notes
}

check_config_reports() {
    keys_case "$HERE/cases/1"
    keys_case "$HERE/cases/2"
    keys_case "$HERE/cases/3" 5
    put judge.yaml "problems: [{path: $HERE/cases, solutions: [{solver: keys, expect: WA}]}]
reports: {json: out/all.json}\n"
    exits 0 judge run "${SPREAD[@]}"
    cp out/all.json "$HERE/report.json"
    verdicts AC AC WA
    left_nothing
}
