#!/usr/bin/env bats
# The CSV report, feedback, and `judge check` on many contestants.

load helpers
load grade_helpers

@test "outside a class, --csv is a row per case" {
    sum_problem
    put out/sample1.out '3\n'
    put out/secret.out '=1,"\n'
    exits 1 judge check sum --outputs out --csv book.csv
    [[ $(head -1 book.csv) == $'\xef\xbb\xbfproblem,solution,case,verdict,cpu_ms,wall_ms,memory_kib,message\r' ]]
    python3 -I -S - <<'PYTHON'
import csv
right, wrong = csv.DictReader(open("book.csv", encoding="utf-8-sig", newline=""))
assert list(right.values()) == ["sum", "out", "sample1", "AC", "0.000", "0.000", "0", ""], right
assert wrong["verdict"] == "WA" and "=1," in wrong["message"] and len(wrong) == 8, wrong
PYTHON
}

@test "names never become formulas, escapes or paths" {
    sum_problem
    for name in '=1+1' +x -x @x ＝x 'a;=b' 'q"r,s' $'line\n\033[2J' Twin twin; do
        mkdir -p "class/$name"
    done
    put roster.csv 'name\n../../up\n'
    graded sum --roster roster.csv --feedback back
    lacks $'\033'
    sed -i 's/,0,0,.*//' book.csv
    rows <<'CSV'
'+x
'-x
../../up
'=1+1
'@x
"a;'=b"
line\n\x1b[2J
"q""r,s"
Twin
twin
'＝x
CSV
    [[ $(find back -type f | wc -l) == 11 && -f back/_._.._up.txt && -f 'back/twin~2.txt' ]]
}

@test "feedback shows the data of samples only, unless told otherwise" {
    sum_problem
    put class/wrong.py 'print(777)\n'
    put class/leaky.py 'import sys\nsys.exit(input())\n'
    put class/broken.py 'def broken(\n'
    graded sum --feedback back
    grep -qF 'Total: 0/100' back/wrong.txt
    grep -qF 'expected "3", received "777"' back/wrong.txt
    grep -qx ' *1 2' back/wrong.txt
    grep -q 'WA *secret' back/wrong.txt
    grep -qF SyntaxError back/broken.txt
    exits 1 grep -e 42424 -e 40000 back/*
    graded sum --feedback back --feedback-data all
    grep -qF 'expected "42424"' back/wrong.txt
    grep -qF '40000 2424' back/leaky.txt
    graded sum --feedback back --feedback-data none
    exits 1 grep -e expected -e '1 2$' back/*
}

@test "a checker's failure is exit 3, and its marks are visibly not final" {
    two_problems
    put class/alice/sum.py "$RIGHT"
    put class/alice/mul.py "$PRODUCT"
    put checker.py 'import sys\nprint("jury secret", file=sys.stderr)\nsys.exit(3)\n'
    put judge.yaml 'problems: [{path: sum}, {path: mul, checker: checker.py}]\n'
    exits 3 judge grade --class class --csv book.csv --feedback back --feedback-data all
    says 'NOT FINAL'
    rows <<<'alice,100,not final (0),not final (100),,mul: not final: the judge or a checker failed (JE)'
    grep -qF 'Total: 100/200 (not final)' back/alice.txt
    exits 1 grep 'jury secret' back/alice.txt
}

@test "merged shards give the same gradebook, and a shard gives no feedback" {
    sum_problem
    put class/kim_LATE_1_2_a.py "$HALF"
    mkdir class/none
    exits 0 judge grade sum --class class --shard 1/2 --journal 1.jsonl
    exits 0 judge grade sum --class class --shard 2/2 --journal 2.jsonl
    exits 0 judge merge 1.jsonl 2.jsonl --csv book.csv
    says GRADED
    rows <<<$'kim,50,50,1,late\nnone,0,0,,nothing was handed in'
    exits 2 judge grade sum --class class --shard 1/2 --journal 1.jsonl --feedback back
    says 'too few results'
}

@test "check finds a folder of contestants, with groups and the gradebook" {
    sum_problem
    put judge.yaml 'problems: [{path: sum, groups: [{name: a, cases: sample1, points: 30}, {name: b, cases: secret, points: 70}]}]\n'
    put all/full/sample1.out 3
    put all/full/secret.out 42424
    put inner/results/SECRET.txt 42424
    pack all/zipped.zip inner
    put all/canvas_7_8_sample1-1.out 3
    put all/twice/v1/secret.out 42424
    put all/twice/v2/secret.out 42424
    put all/linked/sample1.out 3
    ln -s ../full/secret.out all/linked/secret.out
    mkdir all/empty
    exits 1 judge check --outputs all --csv book.csv
    rows <<'CSV'
canvas,30,30,7,no output for 1 of 2 cases
empty,0,0,,nothing was handed in
full,100,100,,
linked,30,30,,"no output for 1 of 2 cases; not used: secret.out (which is a link to nothing in the student's own folder)"
twice,0,0,,several files could be meant: v1/secret.out and v2/secret.out
zipped,70,70,,no output for 1 of 2 cases
CSV
    rm -r all/{canvas*,linked,twice,zipped.zip}
    exits 1 judge check --outputs all
    exits 1 judge check --outputs all --only empty
    rmdir all/empty
    exits 0 judge check --outputs all
}

@test "contestants have a folder per problem, and a checker judges each" {
    two_problems
    put checker.py 'import sys\nsys.exit(open(sys.argv[2]).read().strip() != "any")\n'
    put all/alice/sum/secret.out any
    put all/alice/mul/1.out any
    put all/bob/mul/1.out 6
    pack all.zip all
    judged 1 check sum mul --outputs all.zip --checker checker.py
    report '.results[] | .student, .score' 'alice 50 bob 0 alice 100 bob 0'
}

@test "backups do not make a class of one contestant, nor the answers a contestant" {
    sum_problem
    for folder in out out/old out/older; do
        put $folder/sample1.out 3
        put $folder/secret.out 0
    done
    judged 1 check sum --outputs out
    report '.results[].student' null
    rm out/*.out
    judged 1 check sum --class out
    report '.results[].student' 'old older'
    rm -r out
    judged 1 check . --outputs .
    verdicts WA WA
    judged 1 check sum --outputs .
    verdicts WA WA
}
