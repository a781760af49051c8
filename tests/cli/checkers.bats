#!/usr/bin/env bats
# Checker programs under each protocol, partial scores, graders and several passes.

load helpers

CHECKER=$DATA/jury/checker.c

# orders TEXT...: a case for each. `cat` passes it on, and the checker does as it says.
orders() {
    local n=0
    for order; do
        n=$((n + 1))
        put "t/$n.in" "$order\n"
        put "t/$n.ans" 'unused\n'
    done
}

@test "testlib: exit codes are verdicts, and the message is shown" {
    orders '0 ok fine' '1 wrong answer 5 is not 4' '2 wrong output format' '4 dirt' '8 unexpected eof'
    judged 1 run t --command cat --checker "$CHECKER"
    verdicts AC WA WA WA WA
    report '.results[0].cases[1].message' 'wrong answer 5 is not 4'
}

@test "a checker that crashes, loops, fails or exits strangely is JE for that case alone" {
    orders crash loop '3 FAIL no jury' '9 what' 42 '0 ok'
    judged 3 run t --command cat --checker "$CHECKER" --checker-time-limit 200ms
    verdicts JE JE JE JE JE AC
    says 'the checker failed: killed by SIGSEGV'
    says 'of CPU time; the limit is 200 ms'
    says 'FAIL no jury'
    says 'unknown code 9'
    says 'is its protocol icpc?'
}

@test "an uncaught exception in a Python checker is JE, though it exits with 1" {
    orders 1 x
    put check.py 'import sys\nsys.exit(int(open(sys.argv[2]).read()))\n'
    judged 3 run t --command cat --checker check.py
    verdicts WA JE
    says ValueError
}

@test "a checker that does not compile is JE, not the solution's CE" {
    orders 0
    put check.c 'int main( {\n'
    judged 3 run t --command cat --checker check.c
    verdicts JE
    says 'the checker check.c does not compile'
}

@test "testlib: points are a share of the case, and less than all is no pass" {
    orders '7 points 0.5 half' '7 points 1' '7 points 25' '7 points 0' '50 partially correct (50) so so'
    judged 1 run t --command cat --checker "$CHECKER"
    verdicts WA AC WA WA WA
    report '.results[0].score' 45
    orders '7 points 101' '7 points -1' '7 nothing' '7 points nan' '0 partially correct (0)'
    judged 3 run t --command cat --checker "$CHECKER"
    verdicts JE JE JE JE WA
}

@test "partial scores count in groups that sum or take the minimum" {
    orders '7 points 0.5' '7 points 0.25' '0 ok'
    put judge.yaml "problems:
- path: t
  checker: $CHECKER
  solutions: [{command: cat}]
  groups:
  - {name: least, cases: '*', points: 40, scoring: min}
  - {name: each, cases: '*', points: 12, scoring: each}
  - {name: all, cases: '*', points: 48}\n"
    judged 1 run
    report '.results[0].groups[].score, .results[0].score' '10 7 0 17'
}

@test "icpc: 42 accepts, 43 rejects, anything else is JE, and feedback is read" {
    orders 42 '43 judgemessage.txt=secret teammessage.txt=hint' 0 1 '42 score_multiplier.txt=0.5' \
        '43 score.txt=1' '42 score_multiplier.txt=2' '42 score.txt=1 score_multiplier.txt=1' '42 nextpass.in=x'
    judged 3 run t --command cat --checker "$CHECKER" --checker-protocol icpc
    verdicts AC WA JE JE AC JE JE JE JE
    report '.results[0].cases[1].message, .results[0].cases[4].share' 'hint; secret 0.5'
}

@test "icpc: score.txt is the case's score" {
    orders '42 score.txt=20' '42 score.txt=50'
    judged 0 run t --command cat --checker "$CHECKER" --checker-protocol icpc
    report '.results[0].score' 70
}

@test "each protocol gets input, output and answer in its own order, cleaned" {
    put t/1.in 'in\r\n'
    put t/1.ans '\xef\xbb\xbfans\r\n'
    put files.py 'import sys
a, b, c = (open(p, newline="").read() if p[-1] != "/" else sys.stdin.read() for p in sys.argv[1:])
print(0)
print(repr((a, b, c)), file=sys.stderr)
sys.exit(43 if sys.argv[3][-1] == "/" else 0 if b == "ans\\n" else 1)\n'
    judged 1 run t --command 'echo out' --checker files.py
    says "('in\\n', 'out\\n', 'ans\\n')"
    for protocol in icpc cms; do
        judged 1 run t --command 'echo out' --checker files.py --checker-protocol $protocol
        says "('in\\n', 'ans\\n', 'out\\n')"
    done
}

@test "cms: the printed number is the share" {
    orders 1.0 0.5 0 1.5 words
    # shellcheck disable=SC2016 # the checker expands it
    put check.sh 'cat "$3"; echo translate:success >&2\n'
    judged 3 run t --command cat --checker check.sh --checker-protocol cms
    verdicts AC WA WA JE JE
    report '.results[0].cases[1].share' 0.5
    lacks 'translate:success; '
}

@test "a checker is confined, and judges stored outputs too" {
    orders 0
    put out/1.out '0\n'
    put private 'x'
    put check.sh "cat '$PWD/private' && exit 1; exit 0\n"
    judged 0 check t --outputs out --checker check.sh
    judged 1 check t --outputs out --checker check.sh --sandbox off
}

@test "a stock checker's name needs no program, and a misspelt one gets a suggestion" {
    put t/1.in '0.10001\n'
    put t/1.ans '0.1\n'
    judged 0 run t --command cat --checker rcmp4
    judged 1 run t --command cat --checker rcmp6
    exits 2 judge run t --command cat --checker wcmpp
    says "did you mean 'wcmp'?"
    exits 2 judge run t --command cat --checker gone.cpp
    says 'cannot open gone.cpp'
}

@test "passes: nextpass.in is the next input, feedback stays, and the solution's folder does not" {
    put t/1.in '1\n'
    put t/1.ans '\n'
    put check.py 'import sys
n = int(open(sys.argv[1]).read())
with open(sys.argv[3] + "judgemessage.txt", "a") as log:
    log.write(input())
if n < 3:
    open(sys.argv[3] + "nextpass.in", "w").write(str(n + 1))
sys.exit(42)\n'
    put stateful.sh 'cat - memory 2>/dev/null | tr -d "\\n"; echo; echo leaked >memory\n'
    judged 0 run t -s stateful.sh --checker check.py --checker-protocol icpc --passes 3
    report '.results[0].cases[0].message' 123
    judged 3 run t -s stateful.sh --checker check.py --checker-protocol icpc --passes 2
    says 'more than the limit of 2 passes'
}

@test "graders and headers are compiled with each solution of their language" {
    put t/1.in '20\n'
    put t/1.ans '40\n'
    put jury/twice.h 'int twice(int);\n'
    put jury/grader.c '#include <stdio.h>\n#include "twice.h"\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n'
    put jury/grader.py 'from solution import twice\nprint(twice(int(input())))\n'
    put good.c '#include "twice.h"\nint twice(int n) { return 2 * n; }\n'
    put bad.c '#include "twice.h"\nint twice(int n) { return n; }\n'
    put good.py 'def twice(n):\n    return 2 * n\n'
    put judge.yaml 'problems: [{path: t, graders: [jury/twice.h, jury/grader.c, jury/grader.py]}]\n'
    judged 1 run -s good.c -s bad.c -s good.py
    verdicts AC WA AC
}
