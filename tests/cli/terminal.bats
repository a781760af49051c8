#!/usr/bin/env bats
# The report that people watch.

load helpers

# on_terminal COLUMNS 'COMMAND'
on_terminal() {
    TERM=xterm SHELL=/bin/sh script -qec "stty cols $1; $2" /dev/null </dev/null
}

# Of the last output's lines but the command to copy, with each redrawing as a line.
widest() {
    tr '\r' '\n' <"$HERE/stdout" | sed $'s/\033\\[[0-9;]*[mK]//g; /^rerun/d' | LC_ALL=C.UTF-8 wc -L
}

# large_run ANSWER: 130 cases, of which the 13 named */7 have this answer.
large_run() {
    for i in {0..9}; do keys_case "ten/$i"; done
    keys_case ten/7 "$1"
    mkdir cases
    for i in {1..13}; do ln -s ../ten "cases/$i"; done
}

@test "a small run shows each case, then counts, extremes and how to rerun" {
    keys_case cases/1
    keys_case cases/2 9
    exits 1 judge run cases --solver keys
    grep -Eq '^  AC +1 +[0-9.]+ ms +[0-9.]+ K?i?B$' "$HERE/stdout"
    says 'expected "9", received "1"'
    says '1 AC, 1 WA'
    [[ $(tail -n 5 "$HERE/stdout" | cut -d ' ' -f 1 | xargs) == 'FAILED cases slowest largest rerun' ]]
}

@test "a large run shows only failures, -v all cases, and -q none" {
    large_run 9
    exits 1 judge run cases --solver keys
    [[ $(grep -c '^  WA' "$HERE/stdout") == 13 ]]
    lacks '  AC'
    exits 1 judge run cases --solver keys -v
    [[ $(grep -c '^  AC' "$HERE/stdout") == 117 ]]
    exits 1 judge run cases --solver keys -q
    lacks '  WA'
    says '117 AC, 13 WA'
}

@test "a flood of failures is cut short" {
    large_run 1
    exits 3 judge run cases --solver expansion
    says 'and 110 more; -v shows all'
}

@test "several solutions in a large run get a row each" {
    large_run 9
    exits 3 judge run cases --solver keys --solver expansion
    grep -Eq '^! keys +WA +90 .* (\.{7}W\.\.){13}$' "$HERE/stdout"
    grep -Eq '^! expansion +JE +0 ' "$HERE/stdout"
}

@test "there is colour on a terminal only, and not under NO_COLOR or TERM=dumb" {
    keys_case 1
    exits 0 on_terminal 80 'judge run --solver keys'
    says $'\033[32m'
    exits 0 on_terminal 80 'NO_COLOR=1 judge run --solver keys'
    lacks $'\033[m'
    exits 0 on_terminal 80 'TERM=dumb judge run --solver keys'
    lacks $'\033'
    exits 0 judge run --solver keys
    lacks $'\033'
}

@test "lines fit the terminal's width" {
    large_run "$(printf 'x%.0s' {1..200})"
    keys_case "cases/$(printf '아주 긴 이름 %.0s' {1..9})end" 9
    for columns in 40 61 100; do
        for command in 'run cases --solver keys -v' 'run cases --solver keys --solver keys' \
            'list cases'; do
            exits "$([[ $command == run* ]] && echo 1 || echo 0)" on_terminal $columns "judge $command"
            (($(widest) <= columns)) || complain "$(widest) columns of $columns: $command"
        done
    done
}

@test "COLUMNS sets the width off a terminal too" {
    COLUMNS=50 exits 0 judge run --help
    (($(widest) <= 50))
}

@test "a long run has a progress bar with an ETA, on a terminal only" {
    slow_case one/0
    mkdir many cases
    for i in {1..100}; do ln -s ../one "many/$i" && ln -s ../many "cases/$i"; done
    local command='timeout --foreground 60 judge run cases --solver expansion -j 1 -t 60'
    on_terminal 60 "echo \$\$ >pid; exec $command" >"$HERE/stdout" 3>&- &
    local shell=$!
    until grep -qs ETA "$HERE/stdout"; do
        kill -0 $shell
        sleep 0.05
    done
    kill "$(<pid)"
    wait $shell || true
    grep -aEq '[0-9]+/10000.* ETA [0-9]+:[0-9]{2}' "$HERE/stdout"
    (($(widest) <= 60))

    exits 124 timeout 1 judge run cases --solver expansion -j 1
    lacks ETA
}
