#!/usr/bin/env bats
# Finding the cases in a plain folder.

load helpers

# pair FOLDER INPUT ANSWER
pair() {
    put "$1/$2" '1\n2 2\n$.\n..\n0\n'
    put "$1/$3" '1\n'
}

names() {
    report '.results[].cases[].name' "$*"
}

# Input, answer, and the case's name.
namings() {
    cat <<'TABLE'
data/secret/g/x.in data/secret/g/x.ans data/secret/g/x
test/sample-1.in test/sample-1.out test/sample-1
1.in 1.out 1
tests/01 tests/01.a tests/01
name.in.1a name.out.1a name.1a
name.dummy.in.1 name.dummy.out.1 name.dummy.1
input/input00.txt output/output00.txt input00
input/input0.txt output/output0.txt input0
in/x out/x x
in/x.txt out/x.txt x
in/all_in_one.txt out/all_in_one.txt all_in_one
in/abc1a.in out/abc1a.out abc1a
in/random_00.in out/random_00.out random_00
input1.txt output1.txt input1
input.txt output.txt input
a.in1 a.out1 a.1
a.in1 a.ou1 a.1
1.in.txt 1.ans.txt 1
1-x.in 1-x.ok 1-x
1-x.in 1-x.sol 1-x
a.in a.out a
TABLE
}

@test "every naming pairs, at the top and further down" {
    while read -r input answer name; do
        rm -rf cases
        pair cases "$input" "$answer"
        pair cases/zz/deep "$input" "$answer"
        judged 0 run cases --solver keys
        names "$name" "zz/deep/$name"
    done < <(namings)
}

@test "every naming pairs in upper case, and with only one side in upper case" {
    while read -r input answer name; do
        rm -rf upper mixed
        pair upper "${input^^}" "${answer^^}"
        pair mixed "$input" "${answer^^}"
        judged 0 run upper mixed --solver keys
        names "${name^^}" "$name"
    done < <(namings)
}

@test "names that differ only in letter case are different cases" {
    keys_case cases/a
    keys_case cases/A 2
    judged 1 run cases --solver keys
    names A a
    verdicts WA AC
}

@test "stray files are ignored in silence" {
    keys_case cases/1
    for stray in README.md LICENSE Makefile Makefile.in main.cpp 1.py 1.in~ 1.in.bak notes.txt \
        libm.a .DS_Store ._1.in __MACOSX/2.in .git/3.in Thumbs.db in/README.md 1.in:Zone.Identifier; do
        put "cases/$stray" x
    done
    put cases/a.out '\177ELF'
    judged 0 run cases --solver keys
    names 1
    lacks warning
}

@test "a compiled a.out is not the answer of a.in" {
    keys_case cases/a
    put cases/a.out '\177ELF'
    judged 0 run cases --solver keys
    rm cases/a.ans
    exits 2 judge run cases --solver keys
    says 'no answer for cases/a.in'
}

@test "under every naming, an input without an answer is named and nothing passes" {
    for files in '1.in 1.ans 3.in' '01 01.a 03' 'in/x out/x in/y' 'n.in.1 n.out.1 n.in.2' \
        'input1.txt output1.txt input2.txt' 'input_a.txt output_a.txt input_b.txt'; do
        read -r input answer alone <<<"$files"
        rm -rf cases
        pair cases "$input" "$answer"
        put "cases/$alone" '1\n'
        exits 2 judge run cases --solver keys
        says "no answer for cases/$alone"
    done
}

@test "an answer without an input, or a lone input.txt, gets a warning" {
    keys_case cases/1
    put cases/2.ans '1\n'
    put cases/input.txt '1\n'
    judged 0 run cases --solver keys
    says 'there is no input: cases/2.ans'
    says 'there is no answer: cases/input.txt'
}

@test "a folder without cases is an error" {
    put empty/README.md x
    exits 2 judge run empty --solver keys
    says 'no cases in empty'
    exits 2 judge run absent --solver keys
    says 'absent'
}

@test "two answers for an input are ambiguous, as are two inputs for an answer" {
    keys_case answers/1
    put answers/1.out '1\n'
    exits 2 judge run answers --solver keys
    says 'ambiguous'
    says 'answers/1.ans, answers/1.in, answers/1.out'
    keys_case inputs/1
    cp inputs/1.in inputs/1.in.txt
    exits 2 judge run inputs --solver keys
    says 'inputs/1.in, inputs/1.in.txt'
}

@test "two cases cannot have one name" {
    keys_case cases/1
    pair cases in/1 out/1
    exits 2 judge run cases --solver keys
    says ambiguous
}

@test "cases are in natural order, and the first failure is the verdict" {
    for i in {1..21}; do
        put "cases/$i.in" '1 1 1\n1\n1\n'
        put "cases/$i.ans" '1\n'
    done
    put cases/2.ans '7\n'
    rm cases/10.*
    slow_case cases/10
    judged 1 run cases --solver expansion -t 1ms -j 2
    names {1..21}
    report '.results[0] | .verdict, .cases[1].verdict, .cases[9].verdict' 'WA WA TLE'
}

@test "spaces, quotes and Hangul may stand in any path" {
    keys_case "my \"문제\"/it's 첫째"
    judged 0 run 'my "문제"' --solver keys
    report '.results[] | .problem, .cases[].name' "my \"문제\" it's 첫째"
}

@test "a name that is not text leaves the reports valid and the terminal alone" {
    keys_case "cases/$(printf 'a\377\033[2Jb')"
    judged 0 run cases --solver keys
    names 'a\xff\x1b[2Jb'
    lacks $'\033'
}

@test "links to files and folders are followed, but not in a circle" {
    keys_case store/1
    mkdir cases
    ln -s ../store/1.in cases/2.in
    ln -s ../store/1.ans cases/2.ans
    ln -s ../store cases/linked
    ln -s . cases/loop
    judged 0 run cases --solver keys
    names 2 linked/1
}

@test "a folder of nothing but links to packages is a contest" {
    mkdir contest
    for name in a b; do
        put "store/$name/problem.yaml" ''
        put "store/$name/data/secret/1.in" '1\n'
        put "store/$name/data/secret/1.ans" '1\n'
        ln -s "../store/$name" contest
    done
    exits 0 judge list contest
    says 'a (icpc'
    says 'b (icpc'
}

@test "a dangling link or a pipe for an input is never a pass" {
    keys_case cases/1
    keys_case cases/2
    ln -sf gone cases/1.in
    rm cases/2.in
    mkfifo cases/2.in
    judged 3 run cases --solver keys
    verdicts JE JE
    says 'cases/1.in'
}

@test "inputs and answers saved on any system judge as clean ones do" {
    local text='1\n2 2\n$.\n..\n0\n'
    for side in in ans; do
        put "cases/crlf.$side" "${text//\\n/\\r\\n}"
        put "cases/cr.$side" "${text//\\n/\\r}"
        put "cases/blanks.$side" "${text//\\n/ \\t\\n}"
        put "cases/marked.$side" "\xef\xbb\xbf$text"
        put "cases/unended.$side" "${text%\\n}"
        for order in LE BE; do
            printf '%b' "\xef\xbb\xbf${text//\\n/\\r\\n}" |
                iconv -f UTF-8 -t "UTF-16$order" >"cases/utf16$order.$side"
        done
        text='1\n'
    done
    for checker in tokens lines; do
        judged 0 run cases --solver keys --checker $checker
        verdicts AC AC AC AC AC AC AC
    done
}

@test "a binary problem's inputs are left as they are" {
    keys_case cases/1
    iconv -f UTF-8 -t UTF-16 cases/1.in >utf16
    mv utf16 cases/1.in
    judged 0 run cases --solver keys
    judged 3 run cases --solver keys --binary
    put judge.yaml 'problems: [{path: cases, binary: true, solutions: [solver: keys]}]'
    judged 3 run
    verdicts JE
}
