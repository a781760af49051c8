#!/usr/bin/env bats
# judge run with the built-in solvers, judge solve, judge list and the command line.

load helpers

@test "the ready config judges both problems" {
    judged 0 run "$ROOT/configs/solvers.yaml"
    report '.results[] | .problem, .solution, .verdict, .score' \
        'keys keys AC 100 expansion expansion AC 100'
    report '.format, .complete' '1 true'
    report '[.results[].cases[] | .cpu_ms > 0 and .wall_ms > 0 and .memory_kib > 0] | all' true
}

@test "the outside data is all AC" {
    for problem in keys expansion; do
        needs_outside_data $problem
        judged 0 run "$OUTSIDE/$problem" --solver $problem
        report '.results[].cases | map(select(.verdict == "AC")) | length' \
            "$(find "$OUTSIDE/$problem" -name '*.in' | grep -c .)"
    done
}

@test "a solver can exceed each limit" {
    slow_case cases/1
    judged 1 run cases --solver expansion -t 1ms
    verdicts TLE
    judged 1 run cases --solver expansion -m 64k
    verdicts MLE
    says 'memory limit of 64 KiB'
    judged 1 run cases --solver expansion --output-limit 2b
    verdicts OLE
}

@test "a malformed input is JE with its line, and the other cases go on" {
    keys_case cases/1
    keys_case cases/2
    put cases/1.in '1\n2 2\n$.\n.?\n0\n'
    judged 3 run cases --solver keys
    verdicts JE AC
    says '1.in, line 4'
}

@test "results come in case order, however many workers there are" {
    slow_case cases/0
    for i in {1..60}; do
        put "cases/$i.in" '1 1 1\n1\n1\n'
        put "cases/$i.ans" "$((i % 7 ? 1 : 2))\n"
    done
    for jobs in 1 16; do
        judged 1 run cases --solver expansion -j $jobs -t 60
        report '.workers, .results[].cases[].name' "$jobs $(echo {0..60})"
        [[ $(awk '$1 == "AC" || $1 == "WA" { print $2 }' "$HERE/stdout" | xargs) == $(echo {0..60}) ]]
        judged 1 run cases --solver expansion -j $jobs -t 60 --fail-fast
        report '.results[].cases | .[6:9][].verdict, (map(select(.verdict == "SKIP")) | length)' \
            'AC WA SKIP 53'
    done
}

@test "flags select problems, solutions and cases" {
    keys_case a/small/1
    keys_case a/large/1
    keys_case b/small/1
    judged 0 run --solver keys a b --solver expansion --only keys --problem a --case 's*'
    report '.results[] | .problem, .solution, .cases[].name' 'a keys small/1'
    for flag in --only --problem --case; do
        exits 2 judge run a b --solver keys $flag nothing
        says "matches $flag nothing"
    done
}

@test "with no solution there is nothing to judge" {
    keys_case cases/1
    exits 2 judge run cases
    says 'no solution'
}

@test "the target is the current folder by default, and nothing is written into it" {
    keys_case 1
    judged 0 run --solver keys
    [[ $(find . "$TMPDIR" -mindepth 1 | sort | xargs) == './1.ans ./1.in' ]]
}

@test "a report on standard output sends the terminal report to standard error" {
    keys_case 1
    exits 0 judge run --solver keys --json -
    [[ $(jq -r '.results[0].verdict' "$HERE/stdout") == AC ]]
    grep -q PASSED "$HERE/stderr"
}

@test "a report that cannot be written is never a pass" {
    keys_case 1
    exits 2 judge run --solver keys --json 1.in/report.json
    lacks PASSED
    exits 3 judge run --solver keys --json /dev/full
    says 'cannot write /dev/full'
}

@test "a config that follows a report's flag by mistake is not overwritten" {
    keys_case 1
    put judge.yaml 'problems: [{path: ., solutions: [solver: keys]}]'
    exits 2 judge run --json judge.yaml
    says 'would overwrite judge.yaml'
    exits 0 judge run
}

@test "the rerun command judges just the first failure, with the same settings" {
    keys_case "it's 한글/1"
    keys_case "it's 한글/-x [2] \$y" '1 '
    keys_case other/1
    exits 1 judge run other "it's 한글" --solver keys --solver expansion --only keys --checker exact
    exits 1 sh -c "$(rerun_command) --json '$HERE/report.json'"
    report '.results[] | .problem, .solution, (.cases[] | .name, .verdict)' \
        "it's 한글 keys -x [2] \$y WA"
}

# interrupted SIGNAL CODE: sends the signal once the first case has been shown.
interrupted() {
    slow_case cases/0
    mkdir many
    for i in {1..40}; do ln -s ../cases "many/$i"; done
    mkdir most
    for i in {1..500}; do ln -s ../many "most/$i"; done
    judge run most --solver expansion -v -j 2 -t 60 --json "$HERE/report.json" \
        >"$HERE/stdout" 2>"$HERE/stderr" 3>&- &
    local pid=$! code=0
    until grep -qs ' AC ' "$HERE/stdout"; do
        kill -0 $pid
        sleep 0.05
    done
    kill "-$1" $pid
    wait $pid || code=$?
    ((code == $2))
    says STOPPED
    report '.complete, (.results[] | .as_expected, .verdict == "AC")' 'false false false'
    report '.results[].cases | length > 0 and length < 20000 and all(.verdict == "AC")' true
}

@test "Ctrl-C leaves a valid, partial report" {
    interrupted INT 130
}

@test "SIGTERM leaves a valid, partial report" {
    interrupted TERM 143
}

@test "solve answers on standard output" {
    put input '\xef\xbb\xbf2\r\n2 2\r\n$$\r\n..\r\n0\r\n2 2\r\n**\r\n**\r\n0'
    exits 0 judge solve keys <input
    [[ $(<"$HERE/stdout") == $'2\n0' ]]
}

@test "solve gives no part of an answer for a malformed input" {
    put input '2\n2 2\n$$\n..\n0\n2 2\n*\n'
    exits 2 judge solve keys <input
    says 'standard input, line 7'
    [[ ! -s $HERE/stdout ]]
    exits 2 judge solve expnasion <input
    says "did you mean 'expansion'?"
    exits 2 judge solve <input
}

@test "list shows what would be judged" {
    keys_case cases/small/1
    put judge.yaml 'problems: [{path: cases, checker: lines, limits: {time: 1.5},
      solutions: [solver: keys], groups: [name: small]}]'
    exits 0 judge list
    for part in '1 case' '1.5 s, 256 MiB' lines keys '100 points' 'small/1.in  small/1.ans'; do
        says "$part"
    done
}

@test "a flag's value may be attached, and -- ends the flags" {
    keys_case ./-cases/1
    judged 0 run ./-cases --solver=keys -vj1 -t=3s
    report '.results[].time_limit_ms' 3000
    exits 0 judge run --solver keys -- -cases
}

@test "a mistake on the command line is exit 2, with advice" {
    keys_case 1
    while IFS='|' read -r words advice; do
        read -ra words <<<"$words"
        exits 2 judge "${words[@]}"
        says "$advice"
    done <<'TABLE'
rnu|did you mean 'run'?
1.in|judge run 1.in
run --sovler keys|did you mean '--solver'?
run -jobs 2|--jobs
run --solver|needs a value
run --json --solver keys|needs a value
run --verbose=1|takes no value
run --outputs x|does not take --outputs
run -j 0|from 1
run -t 1x|write it like 2s
run --fail-fast --no-skip|contradict
TABLE
}

@test "help names the commands and their flags" {
    exits 2 judge
    says Usage
    exits 0 judge --help
    says check
    exits 0 judge check --help
    says '--outputs DIR'
    exits 0 judge help run
    says '--time-limit'
}

@test "a Go source outside package main is CE" {
    needs go
    put cases/1.in '1\n'
    put cases/1.ans '1\n'
    put library.go 'package library\n'
    judged 1 run cases -s library.go
    verdicts CE
}
