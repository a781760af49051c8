#!/usr/bin/env bats
# YAML configs: settings, mistakes, groups and expectations.

load helpers

# problem LINE...: a judge.yaml whose one problem is `cases`, with these lines from line 3 on.
problem() {
    printf 'problems:\n  - path: cases\n' >judge.yaml
    printf '    %s\n' "$@" >>judge.yaml
}

# refused LINE:COLUMN ADVICE
refused() {
    exits 2 judge run
    says "judge.yaml:$1: "
    says "$2"
}

subtasks() {
    keys_case cases/small/1 "$1"
    keys_case cases/small/2 "$2"
    keys_case cases/large/1 "$3"
    keys_case cases/large/2 "$4"
    problem 'solutions: [solver: keys]' 'groups:' '- {name: small, cases: "small/*", points: 30}' \
        "- {name: large, cases: \"large/*\", points: 70, $5}"
}

@test "paths start from the config, and scalars stay as they were typed" {
    keys_case course/007/1
    put course/configs/a.yml 'jobs: 1\nreports: {json: out/r.json}
problems: [{name: no, path: ../007, solutions: [solver: keys]}]'
    exits 0 judge run course/configs/a.yml
    [[ $(jq -r '.results[0].problem' course/configs/out/r.json) == no ]]
}

@test "a flag beats a problem's limits, which beat the config's defaults" {
    keys_case a/1
    keys_case b/1
    put judge.yaml 'limits: {time: 3s, memory: 64}
problems: [{path: a, limits: {time: 500ms}}, path: b]'
    judged 0 run --solver keys
    report '.results[] | .time_limit_ms, .memory_limit_kib' '500 65536 3000 65536'
    judged 0 run --solver keys -t 7 -m 1g
    report '.results[] | .time_limit_ms, .memory_limit_kib' '7000 1048576 7000 1048576'
}

@test "the config's defaults yield to a package's limits" {
    put judge.yaml "limits: {time: 9s}\nproblems: [path: '$ROOT/problems/keys']"
    judged 0 run --solver keys --case sample
    report '.results[].time_limit_ms' 1000
}

@test "a config saved on Windows works" {
    keys_case my/cases/1
    local text='\xef\xbb\xbf# 열쇠\r\nproblems: \r\n\t\r\n  - path: my\\cases\r\n    solutions: [solver: keys]'
    put judge.yaml "$text"
    exits 0 judge run
    printf '%b' "$text" | iconv -f UTF-8 -t UTF-16LE >judge.yaml
    exits 0 judge run
}

@test "a folder's judge.yaml is not passed over in silence" {
    keys_case cases/1
    put cases/judge.yaml 'problems: [path: .]'
    exits 0 judge run cases --solver keys
    says 'cases/judge.yaml is not read'
    cd cases
    mv judge.yaml judge.yml
    exits 0 judge run --solver keys
    says 'judge.yml is not read'
}

@test "an unknown or repeated key gets its place and a suggestion" {
    keys_case cases/1
    put judge.yaml 'problms: []'
    refused 1:1 "did you mean 'problems'?"
    problem 'limits: {time_limit: 1s}'
    refused 3:14 "did you mean 'time'?"
    problem 'checker: lines' 'checker: exact'
    refused 4:5 'it is on line 3 too'
}

@test "a wrong value gets its place and a suggestion" {
    keys_case cases/1
    problem 'checker: float:1e6'
    refused 3:14 'did you mean 1e-6?'
    problem 'checker: tokns'
    refused 3:14 "did you mean 'tokens'?"
    problem 'limits: {time: fast}'
    refused 3:20 'write it like 2s'
    problem 'solutions: [solver: key]'
    refused 3:25 "did you mean 'keys'?"
    problem 'solutions: [{solver: keys, expect: TL}]'
    refused 3:40 "did you mean 'TLE'?"
    problem 'solutions: keys'
    refused 3:16 'a list'
    put judge.yaml 'problems:\n\t- path: cases'
    refused 2:1 'not tabs'
    put judge.yaml 'problems: [path: absent]'
    refused 1:18 absent
    put judge.yaml ''
    refused 1:1 'nothing to judge'
}

@test "a wrong group gets its place and a suggestion" {
    keys_case cases/a/1
    problem 'groups: [{name: a, requires: aa}]'
    refused 3:34 "unknown group 'aa'"
    problem 'groups: [{name: a, requires: a}]'
    refused 3:34 circle
    problem 'groups: [{name: a, cases: "b/*"}]'
    refused 3:31 "cases have names like 'a/1'"
    problem 'groups: [{name: a, points: -1}]'
    refused 3:32 'points must be from 0'
    problem 'groups: [name: a, name: a]'
    refused 3:23 'two groups'
}

@test "a group gives its points if all its cases pass, and stops at a failure" {
    subtasks 1 1 9 1
    judged 1 run
    verdicts AC AC WA SKIP
    report '.results[] | .score, .max_score, .groups[].score' '30 100 30 0'
    judged 1 run --no-skip
    verdicts AC AC WA AC
    report '.results[].score' 30
}

@test "under scoring: each, cases share their group's points" {
    subtasks 1 1 9 1 'scoring: each'
    judged 1 run
    verdicts AC AC WA AC
    report '.results[].score' 65
}

@test "a group is not judged if one that it requires failed" {
    subtasks 1 9 1 1 'requires: [small]'
    for jobs in 1 4; do
        judged 1 run -j $jobs
        verdicts AC WA SKIP SKIP
        report '.results[].score' 0
    done
}

@test "cases in no group must pass too, and get a warning" {
    keys_case cases/a/1
    keys_case cases/loose 9
    problem 'solutions: [solver: keys]' 'groups: [name: a]'
    judged 1 run
    says "'loose' are in no group"
    report '.results[] | .verdict, .score' 'WA 100'
}

@test "a solution that fails as expected passes, and one that does not fails" {
    keys_case cases/1 9
    problem 'solutions: [{solver: keys, expect: [TLE, wa]}]'
    judged 0 run
    report '.results[] | .verdict, .as_expected' 'WA true'
    keys_case cases/1
    judged 1 run
    report '.results[] | .verdict, .as_expected' 'AC false'
    says 'expected WA or TLE'
}

@test "the rerun command leaves the config's reports alone" {
    for n in 1 2; do
        put t/$n.in '1\n'
        put t/$n.ans "$n\n"
    done
    put judge.yaml 'problems: [{path: t, solutions: [{command: cat}]}]\nreports: {json: all.json}\n'
    exits 1 judge run
    read -ra rerun < <(sed -n 's/^rerun *//p' "$HERE/stdout")
    exits 1 "${rerun[@]}"
    [[ $(jq '.results[0].cases | length' all.json) == 2 ]]
}
