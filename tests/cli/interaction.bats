#!/usr/bin/env bats
# Interactive problems: the order of precedence, under both protocols.

load helpers

INTERACTOR=$DATA/jury/interactor.c

# talk EXIT SECRET FAULT [FLAG...]: judges the guesser with that fault.
talk() {
    [[ -e guesser ]] || cc -w "$DATA/jury/guesser.c" -o guesser
    put t/1.in "$2\n"
    judged "$1" run t --command "./guesser $3" --interactor "$INTERACTOR" "${@:4}"
}

@test "a right dialogue is AC under each protocol, and needs no answer file" {
    talk 0 37 ''
    talk 0 37 '' --checker-protocol icpc
}

@test "the interactor rejects; the solution then crashes or spins: WA" {
    for fault in bad-crash bad-spin; do
        talk 1 37 $fault -t 10
        verdicts WA
        says 'bad query 1'
        report '.results[0].cases[0].cpu_ms < 9000' true
    done
}

@test "a solution that crashes with no bad query is RE, though the interactor would reject its silence" {
    talk 1 37 crash
    verdicts RE
    says 'exit code 3'
    talk 1 37 ask-crash --checker-protocol icpc
    verdicts RE
    talk 1 37 right-crash
    verdicts RE
}

@test "the solution exits 0 while the interactor is writing: WA, not JE" {
    for secret in 37 -1 -2; do
        talk 1 $secret quit --checker-protocol icpc
        verdicts WA
    done
    says 'while the interactor was still writing'
}

@test "a bad query, then exit 1 at once: WA 1,000 times under load" {
    mkdir t
    for n in $(seq 1000); do echo 37 >"t/$n.in"; done
    talk 1 37 bad-exit -j 16
    report '[.results[0].cases[].verdict] | length, unique[]' '1000 WA'
}

@test "a good query, then exit at once: RE every time under load" {
    mkdir t
    for n in $(seq 200); do echo 37 >"t/$n.in"; done
    talk 1 37 ask-crash -j 16
    report '[.results[0].cases[].verdict] | length, unique[]' '200 RE'
}

@test "right answers, then an endless loop: TLE and no points" {
    talk 1 37 right-spin -t 200ms
    verdicts TLE
    report '.results[0].score' 0
}

@test "both sides wait: TLE long before the wall limit, with a hint" {
    talk 1 37 no-flush -t 30
    verdicts TLE
    says flush
    report '.results[0].cases[0].wall_ms < 30000' true
}

@test "an interactor that crashes is JE, whatever the solution does" {
    for fault in '' crash bad-spin; do
        talk 3 0 "$fault"
        verdicts JE
        says 'the interactor failed: killed by SIGABRT'
    done
}

@test "a slow interactor does not cost the solution its time" {
    talk 0 -3 '' --wall-limit 300ms
}

@test "a testlib interactor's file is checked if a checker is given" {
    put t/1.ans '3\n'
    talk 0 37 '' --checker tokens
    talk 1 50 '' --checker tokens
    says 'expected "3", received "1"'
}

@test "a transcript holds the dialogue, and changes no verdict" {
    talk 0 37 '' --transcript log
    [[ $(cat log/t/*/1.interaction) == $'>50\n<lower\n>25\n<higher\n>37\n<right' ]]
    talk 1 37 bad-crash --transcript log
    verdicts WA
    talk 1 37 ask-crash --transcript log
    verdicts RE
    talk 1 -1 quit --transcript log
    verdicts WA
    talk 1 37 no-flush --transcript log -t 30
    says flush
}

@test "stored outputs and built-in solvers cannot be interactive" {
    put t/1.in '37\n'
    mkdir out
    exits 2 judge check t --outputs out --interactor "$INTERACTOR"
    says 'stored outputs cannot be judged'
    exits 2 judge run t --solver keys --interactor "$INTERACTOR"
}

@test "a solution that floods a slow interactor with questions is TLE, not JE" {
    put t/1.in '1\n'
    put slow.py 'import sys, time\nfor line in sys.stdin:\n    time.sleep(0.01)\n    print(0, flush=True)\n'
    put flood.py 'while True:\n    print("?", flush=True)\n'
    judged 1 run t -s flood.py --interactor slow.py -t 200ms
    verdicts TLE
}
