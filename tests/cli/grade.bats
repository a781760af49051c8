#!/usr/bin/env bats
# judge grade: how a class's download is read, and what one student cannot do to the others.

load helpers
load grade_helpers

@test "a folder per student gives a gradebook, and exit 0 whatever the verdicts" {
    two_problems
    put class/alice/src/deep/SUM.PY "$RIGHT"
    put class/alice/Mul.py "$PRODUCT"
    put class/alice/README.md 'hello'
    put class/bob/sum/main.py "$HALF"
    put class/bob/hw1_mul_final.py 'def'
    mkdir class/carol
    graded sum mul
    [[ $(head -1 book.csv) == $'\xef\xbb\xbfstudent,sum,mul,total,id,notes\r' ]]
    rows <<'CSV'
alice,100,100,200,,
bob,50,0,50,,mul: does not compile (CE)
carol,0,0,0,,nothing was handed in
CSV
    report '.results[] | .student, .score' 'alice 100 bob 50 carol 0 alice 100 bob 0 carol 0'
    [[ $(tail -1 "$HERE/stdout") == 'GRADED    3 students, mean 83.33/200, 1 with full marks, 2 flagged' ]]
    says 'carol: nothing was handed in'
    lacks rerun
    lacks FAILED
}

@test "a file per student: any name with one problem, else the problem's name beside it" {
    two_problems
    put class/alice.py "$RIGHT"
    put class/bob_sum.py "$HALF"
    put class/SUM-carol.py "$RIGHT"
    put class/dave.pdf ''
    put class/grades.csv ''
    graded sum
    says "taken for no student's: grades.csv"
    rows <<'CSV'
alice,100,100,,
bob,50,50,,
carol,100,100,,
dave,0,0,,no source that can be judged: found dave.pdf
CSV
    rm class/dave.pdf class/SUM-carol.py
    put class/bob_mul.py "$PRODUCT"
    graded sum mul
    rows <<'CSV'
alice,0,0,0,,no source is named for the problem: found alice.py
bob,50,100,150,,
CSV
}

@test "an initial is not taken for the only problem's name" {
    put a/1.in ''
    put a/1.ans ''
    put class/a_smith.pdf ''
    put class/smith.pdf ''
    graded a
    report '.results[].student' 'a_smith smith'
}

@test "Moodle's download is read with and without folders, and namesakes stay apart" {
    sum_problem
    put 'download/Jo Kim_12_assignsubmission_file_/a.py' "$RIGHT"
    put 'download/Jo Kim_12_assignsubmission_onlinetext_/onlinetext.html' ''
    put 'download/Jo Kim_13_assignsubmission_file/a.py' "$HALF"
    put 'download/Flat File_14_assignsubmission_file_my_a.py' "$RIGHT"
    put 'inner/project/a.py' "$RIGHT"
    pack 'download/홍길동_15_assignsubmission_file_/work.zip' inner
    pack class.zip download
    exits 0 judge grade sum --class class.zip --csv book.csv
    rows <<'CSV'
Flat File,100,100,14,
Jo Kim (12),100,100,12,
Jo Kim (13),50,50,13,
홍길동,100,100,15,
CSV
    [[ -z $(ls "$TMPDIR") ]]
}

@test "Canvas's download: late work, renumbered uploads and their headers" {
    two_problems
    put class/doejane_11_501_sum-1.c '#include "add.h"\nint main(void) { return add(); }\n'
    put class/doejane_11_502_add-1.h '#include <stdio.h>\nstatic int add(void) { int a, b; scanf("%d%d", &a, &b); return printf("%d", a + b) < 0; }\n'
    put class/kimjo_LATE_12_503_MUL-2.py "$PRODUCT"
    put class/twice_13_504_sum.py "$HALF"
    put class/twice_13_505_sum-1.py "$RIGHT"
    put class/typed_14_text.html ''
    put class/LATE_anon_Xy3zW_506_mul.py "$PRODUCT"
    graded sum mul
    rows <<'CSV'
anon_Xy3zW,0,100,100,Xy3zW,"sum: no source for this problem; late"
doejane,100,0,100,11,mul: no source for this problem
kimjo,0,100,100,12,"sum: no source for this problem; late"
twice,0,0,0,13,"sum: several files could be meant: sum.py and sum-1.py; mul: no source for this problem"
typed,0,0,0,14,no source that can be judged: found text.html
CSV
}

@test "a zip's only folder is the class, unless it is the one student's" {
    sum_problem
    put download/hw1/alice/x.py "$RIGHT"
    put download/hw1/bob.py "$HALF"
    pack class.zip download
    judged 0 grade sum --class class.zip
    report '.results[] | .student, .solution' 'alice class.zip/hw1/alice/x.py bob class.zip/hw1/bob.py'
    put download/alice/sum.py "$RIGHT"
    pack class.zip download
    judged 0 grade sum --class class.zip
    report '.results[].student' alice
}

@test "where several files could be meant, none is judged" {
    sum_problem
    for file in any/a.py any/b.py copy/sum.py 'copy/sum (1).py' deep/v1/sum.py deep/v2/sum.py \
        named/sum.py named/brute.py rival/sum.py rival/sum/main.py built/main.py built/CMakeFiles/id.c; do
        put "class/$file" "$RIGHT"
    done
    graded sum
    rows <<'CSV'
any,0,0,,several files could be meant: a.py and b.py
built,100,100,,
copy,0,0,,several files could be meant: sum (1).py and sum.py
deep,0,0,,several files could be meant: v1/sum.py and v2/sum.py
named,100,100,,not used: brute.py
rival,0,0,,several files could be meant: sum.py and sum/main.py
CSV
}

@test "a source for a problem that --problem leaves out is not taken for another's" {
    two_problems
    put class/alice/mul.py "$RIGHT"
    graded sum mul --problem sum
    rows <<<'alice,0,0,,no source for this problem'
}

@test "links, FIFOs, huge files, bad zips and endless loops cost only their owner" {
    sum_problem
    put class/good/sum.py "$RIGHT"
    put class/inside/work.txt "$RIGHT"
    put class/endless/sum.py 'while True: pass\n'
    mkdir class/{answers,fifo,huge,bomb,neighbour}
    ln -s work.txt class/inside/sum.py
    ln -s ../../sum/sample1.ans class/answers/sum.py
    ln -s ../good/sum.py class/neighbour/sum.py
    ln -s good class/twin
    mkfifo class/fifo/sum.py
    truncate -s 1G class/huge/sum.py
    put class/torn.zip 'PK'
    python3 -I -S - <<'PYTHON'
import zipfile
with zipfile.ZipFile("class/bomb/b.zip", "w") as bomb:
    bomb.writestr("sum.py", "")
    bomb.infolist()[0].file_size = 1 << 30
PYTHON
    graded sum -t 500ms
    rows <<'CSV'
answers,0,0,,sum.py is a link to nothing in the student's own folder
bomb,0,0,,"nothing could be read; b.zip unpacks to more than the limit of 256 MiB"
endless,0,0,,
fifo,0,0,,sum.py is not a regular file
good,100,100,,
huge,0,0,,sum.py is past the limit of 4 MiB for a source
inside,100,100,,
neighbour,0,0,,sum.py is a link to nothing in the student's own folder
torn,0,0,,"nothing could be read; cannot read torn.zip: Not a zip archive"
twin,0,0,,no source that can be judged: found twin (which is a link to nothing in the student's own folder)
CSV
}

@test "what cannot be read costs only its owner" {
    ((EUID != 0)) || skip "root can read everything"
    sum_problem
    for student in file folder good; do put class/$student/sum.py "$RIGHT"; done
    chmod 0 class/file/sum.py class/folder
    graded sum
    report '.results[].score' '0 0 100'
    says 'sum.py cannot be read'
    says 'Permission denied'
}

@test "a student can neither include nor read another's files" {
    sum_problem
    put class/alice/all.h '#include <stdio.h>\nint main(void) { puts("3"); }\n'
    put class/alice/src/sum.c '#include "../all.h"\n'
    put class/bob/sum.c '#include "../alice/all.h"\n'
    put class/carol.c '#include "alice/all.h"\n'
    put class/dave.py "print(3 if open('$PWD/class/alice/all.h').read() else 0)\n"
    graded sum --case sample1
    verdicts AC CE CE RE
}

@test "only sources are taken, and shell scripts only if a config names the shell" {
    sum_problem
    put class/script/sum.sh 'echo 3\n'
    mkdir class/binary
    cp /bin/true class/binary/sum
    cp /bin/true class/binary/sum.so
    graded sum
    report '.results[].judged' 'false false'
    put judge.yaml 'languages: {shell: {}}\nproblems: [{path: sum}]\n'
    graded
    report '.results[].score' '0 50'
}

@test "the problem and the reports may lie beside the students" {
    sum_problem
    put alice.py "$RIGHT"
    for _ in first again; do
        judged 0 grade sum --class . --feedback back
        report '.results[].student' alice
    done
}

@test "what is wrong with the set-up is exit 2 before anything is judged" {
    sum_problem
    mkdir class
    exits 2 judge grade sum
    says '--class DIR'
    exits 2 judge grade sum --class absent
    exits 2 judge grade sum --class class
    says 'holds no student'
    put class/alice.py "$RIGHT"
    exits 2 judge grade sum --class class --feedback class/alice.py/back
    lacks cases
    put class/bob.odd ''
    put judge.yaml 'languages: {odd: {extensions: [.odd], run: [no-such-tool, "{source}"]}}\nproblems: [{path: sum}]\n'
    exits 2 judge grade --class class --csv book.csv
    says 'no-such-tool, which is not installed'
    [[ ! -e book.csv ]]
}

@test "an incomplete sandbox is refused unless it is switched off" {
    sum_problem
    put class/alice.py "$RIGHT"
    export JUDGE_LANDLOCK_ABI=0
    exits 2 judge grade sum --class class
    says '--sandbox off'
    graded sum --sandbox off
    rows <<<'alice,100,100,,'
}
