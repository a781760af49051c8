#!/usr/bin/env bats
# `judge init`, and the config's JSON Schema.

load helpers

@test "init finds the cases and the solutions, and its config runs" {
    put 'my tests/1.in' '1\n'
    put 'my tests/1.out' '1\n'
    put "it's: #1 풀이.py" 'print(input())\n'
    put gen.py 'print("not a solution")\n'
    exits 0 judge init
    says 'for 1 case and 1 solution'
    judged 0 run
    report '.results[] | .problem, .solution' "my tests it's: #1 풀이.py"
}

@test "init tells a checker from a solution" {
    put in/1 '1\n'
    put out/1 '2\n'
    put a.py 'print(3)\n'
    put checker.py 'import sys\nsys.exit(0)\n'
    exits 0 judge init
    judged 0 run
    report '.results[].solution' a.py
}

@test "init in a package leaves its limits and solutions to it" {
    put problem.yaml 'problem_format_version: 2025-09\nname: Echo\nlimits: {time_limit: 7}\n'
    put data/secret/1.in '1\n'
    put data/secret/1.ans '1\n'
    put submissions/accepted/echo.sh 'cat\n'
    exits 0 judge init
    judged 0 run
    report '.results[] | .solution, .time_limit_ms' 'submissions/accepted/echo.sh 7000'
}

@test "init in an empty folder says what to add, and its comments are settings that work" {
    exits 0 judge init
    says 'tests/1.in'
    for name in small/1 large/1; do
        put tests/$name.in '1\n'
        put tests/$name.ans '1\n'
    done
    touch solution.cpp
    sed -i -E 's/^( *)# ( *(- |[a-z]+:))/\1\2/' judge.yaml
    exits 0 judge list
    says 'requires small'
    says solution.cpp
}

@test "init overwrites nothing, and hides no broken data" {
    put judge.yaml 'mine\n'
    exits 2 judge init
    [[ $(cat judge.yaml) == mine ]]
    rm judge.yaml
    put 1.in '1\n'
    exits 2 judge init
    says 'no answer for 1.in'
    [[ ! -e judge.yaml ]]
}

@test "the schema and the loader agree on every key, and on good and bad values" {
    # The system's Python: the one that the packages install modules for.
    exits 0 /usr/bin/python3 "$BATS_TEST_DIRNAME/schema_check.py" "$ROOT/configs"
}
