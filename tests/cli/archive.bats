#!/usr/bin/env bats
# Zips, and folders of packages.

load helpers

# make_zip FILE CODE: the Python code calls add(name, data, mode), and may set edit(bytes).
make_zip() {
    python3 -W ignore - "$1" <<EOF
import struct, sys, zipfile
def add(name, data='', mode=0o100644):
    info = zipfile.ZipInfo(name)
    info.external_attr = mode << 16
    archive.writestr(info, data, zipfile.ZIP_DEFLATED)
def link(name, target): add(name, target, 0o120777)
def case(name): add(name + '.in', '1\n'); add(name + '.ans', '1\n')
def state_size(data, size):
    struct.pack_into('<I', data, data.rindex(b'PK\1\2') + 24, size)
    struct.pack_into('<I', data, data.rindex(b'PK\3\4') + 22, size)
    return data
def edit(data): return data
archive = zipfile.ZipFile(sys.argv[1], 'w')
$2
archive.close()
data = edit(bytearray(open(sys.argv[1], 'rb').read()))
open(sys.argv[1], 'wb').write(data)
EOF
}

make_case() {
    put "$1.in" '1\n'
    put "$1.ans" '1\n'
}

make_package() {
    put "$1/problem.yaml" 'limits: {time_limit: 5}\n'
    make_case "$1/data/secret/1"
}

problems_are() {
    exits 0 judge list -q "$1"
    [[ $(cut -d' ' -f1 "$HERE/stdout" | xargs) == "$2" ]] || complain "the problems are not: $2"
}

@test "a zip from Finder is judged under its own name, and leaves nothing behind" {
    make_zip week1.zip "add('tests/'); case('tests/1'); add('tests/.DS_Store'); add('tests/._2.in')
add('__MACOSX/tests/._1.in'); add('.DS_Store')"
    put out/1.out '1\n'
    judged 0 check week1.zip --outputs out
    report '.results[] | .problem, .cases[].name' 'week1 1'
    [[ -z $(ls "$TMPDIR") ]]
}

@test "a .kpp with backslashes is a package, hidden time limit and all" {
    make_zip echo.KPP "add('problem.yaml'); add('.timelimit', '7\r\n'); case(r'.\data\secret\a')"
    exits 0 judge list echo.KPP
    says 'echo (icpc, 1 case)'
    says '7 s'
    says 'secret/a'
}

@test "names in UTF-8, CP949 and CP437 come out as they were typed" {
    # In CP949 the second name is valid UTF-8 too; in CP437 the third is valid CP949.
    for names in 'utf-8 예제 치' 'cp949 예제 치' 'cp437 Müller café'; do
        read -r encoding first second <<<"$names"
        make_zip a.zip "one, two = '$first'.encode('$encoding'), '$second'.encode('$encoding')
case('X' * len(one) + '_'); case('Y' * len(two) + '_')
def edit(data): return data.replace(b'X' * len(one) + b'_', one + b'_').replace(b'Y' * len(two) + b'_', two + b'_')"
        exits 0 judge list a.zip
        says "${first}_.in"
        says "${second}_.in"
    done
}

@test "no entry lands outside the zip's folder" {
    for name in ../../../escaped 'a\..\..\..\..\escaped'; do
        make_zip a.zip "case('1'); add(r'$name')"
        exits 2 judge list a.zip
        says 'would land outside its folder'
    done
    make_zip a.zip "case('1'); add('$PWD/escaped')"
    exits 0 judge list a.zip
    for target in "$PWD" ../../../../work; do
        make_zip a.zip "case('1'); link('door', '$target'); add('door/escaped')"
        exits 2 judge list a.zip
        says 'a.zip has two entries for door'
        make_zip a.zip "case('1'); link('door', '$target'); link('door/escaped', 'x')"
        exits 2 judge list a.zip
    done
    [[ -z $(find "$HERE" -name escaped) ]]
}

@test "a link works only if it stays inside" {
    put out/1.out '1\n'
    put out/2.out '1\n'
    make_zip a.zip "case('1'); link('2.in', '1.in'); link('2.ans', './1.ans')"
    judged 0 check a.zip --outputs out
    verdicts AC AC
    for target in "$PWD/out/1.out" ../../../../work/out/1.out up/../../../work/out/1.out; do
        make_zip a.zip "case('1'); add('2.in'); link('2.ans', '$target'); link('up', '..')"
        judged 3 check a.zip --outputs out
        verdicts AC JE
        says 'a.zip: the link 2.ans leads to nothing in the zip'
    done
}

@test "a group that is a link out of the zip is an error, not a loss" {
    make_case elsewhere/1
    make_zip a.zip "add('problem.yaml'); case('data/secret/a/1'); link('data/secret/b', '$PWD/elsewhere')"
    exits 2 judge list a.zip
    says 'cannot follow the link a.zip/data/secret/b'
}

@test "a zip past its limits is refused, whatever its headers say" {
    make_zip a.zip "for i in range(9): case(str(i))
def edit(data):
    for at in range(len(data)):
        if data[at:at + 4] == b'PK\1\2': struct.pack_into('<I', data, at + 24, 1 << 30)
    return data"
    exits 2 judge list a.zip
    says 'a.zip unpacks to more than the limit of 16 GiB'
    for size in 10 2000000; do
        make_zip a.zip "add('1.ans'); add('1.in', '0' * 1000000)
def edit(data): return state_size(data, $size)"
        exits 2 judge list a.zip
        says 'cannot read a.zip/1.in'
    done
    make_zip a.zip "case('d/' * 70 + '1')"
    exits 2 judge list a.zip
    says 'limit of 64 levels'
}

@test "a damaged, encrypted or ambiguous zip is refused by name" {
    put a.zip 'not a zip\n'
    exits 2 judge list a.zip
    says 'cannot read a.zip'
    make_zip a.zip "case('1')
def edit(data): data[data.rindex(b'PK\1\2') + 16] ^= 1; return data"
    exits 2 judge list a.zip
    says 'cannot read a.zip/1.ans: CRC error'
    make_zip a.zip "case('1')
def edit(data): data[data.rindex(b'PK\1\2') + 8] |= 1; return data"
    exits 2 judge list a.zip
    says 'a.zip needs a password'
    make_zip a.zip "case('1'); add('1.ans', '2\n')"
    exits 2 judge list a.zip
    says 'a.zip has two entries for 1.ans'
}

@test "errors, warnings and names speak of the zip, not of a temporary folder" {
    make_zip a.zip "add('p/problem.yaml', 'colour: red\n'); add('p/data/secret/1.in')"
    exits 2 judge list a.zip
    says 'no answer (.ans) for a.zip/p/data/secret/1.in'
    lacks "$TMPDIR"
    make_zip a.zip "add('p/problem.yaml', 'colour: red\n'); case('p/data/secret/1')"
    exits 0 judge list a.zip
    says "a.zip/p/problem.yaml:1: the unknown key 'colour'"
    lacks "$TMPDIR"
    rm a.zip
    mkdir x y
    make_zip x/a.zip "case('1')"
    cp x/a.zip y/
    problems_are . 'x/a.zip y/a.zip'
}

@test "what goes wrong while judging names the zip and its entry too" {
    make_zip a.zip "case('1'); link('2.in', 'gone'); add('2.ans')"
    judged 3 run a.zip --solver keys --journal journal
    report '.results[].cases[].message | capture("(?<path>[^ ]*[.]in)").path' '1.in a.zip/2.in'
    [[ $(<journal) != *"$TMPDIR"* ]]
    make_zip b.zip "add('problem.yaml', 'limits: {time_limit: 5}'); case('data/secret/1')
add('input_validators/v.zz'); add('submissions/accepted/a.py', 'print(1)'); add('submissions/accepted/b.zz')"
    judged 0 run b.zip
    [[ $(<"$HERE/report.json") != *"$TMPDIR"* ]]
    exits 2 judge verify b.zip
    says 'error: b.zip/input_validators/v.zz'
    lacks "$TMPDIR"
    put d/init.yml 'archive: data.zip'
    make_zip d/data.zip "add('1.in'); add('1.out')"
    exits 0 judge list -v d
    says 'd/data.zip/1.in'
    lacks "$TMPDIR"
}

@test "warnings are not lost when loading ends in an error" {
    make_zip a.zip "add('problem.yaml', 'typ: interactive'); add('data/secret/1.in')"
    exits 2 judge list a.zip
    says "a.zip/problem.yaml:1: the unknown key 'typ' is ignored; did you mean 'type'?"
    says 'no answer (.ans) for a.zip/data/secret/1.in'
    make_case p/1
    put class/marks.csv ''
    exits 2 judge grade p --class class
    says "taken for no student's: marks.csv"
}

@test "a validator's script is still executable after unpacking" {
    make_zip a.zip "add('problem.yaml', 'validation: custom\nlimits: {time_limit: 5}'); case('data/secret/1')
add('output_validators/v/run', '#!/bin/sh\n\"\${0%/*}\"/decide\n', 0o100755)
add('output_validators/v/decide', '#!/bin/sh\nexit 42\n', 0o100755)"
    put out/secret/1.out 'anything\n'
    judged 0 check a.zip --outputs out
    verdicts AC
}

@test "a contest's packages are found in folders and zips, some levels down" {
    make_package contest/a
    make_package contest/day2/problems/b
    make_zip contest/c.zip "add('problem.yaml'); case('data/secret/1')"
    make_zip contest/statements.zip "add('a.pdf')"
    cp contest/c.zip contest/a.zip
    put contest/tools/template/problem.yaml ''
    mkdir contest/tools/template/data
    problems_are contest 'a b c'
    says 'holds no cases: contest/statements.zip'
    says 'holds no cases: contest/tools/template'
    says 'its folder is here too: contest/a.zip'
    python3 -m zipfile -c all.zip contest
    problems_are all.zip 'a b c'
    python3 -m zipfile -c outer.zip all.zip
    exits 2 judge list outer.zip
    says 'limit of 2 zips inside one another'
}

@test "a contest's problem without cases is an error" {
    make_package contest/a
    put contest/b/problem.yaml ''
    mkdir contest/b/submissions
    exits 2 judge list contest
    says 'no cases in contest/b'
}

@test "a stray zip or package never hides a folder's own cases" {
    make_case tests/1
    make_zip tests/old.zip "add('problem.yaml'); case('data/secret/1')"
    problems_are tests tests
    says '(folder, 1 case)'
    rm tests/1.ans
    exits 2 judge list tests
    says 'no answer for tests/1.in'
    make_case tests/1
    make_package tests/stray
    exits 2 judge list tests
    says 'tests holds both a package (stray) and cases outside any (1.in)'
}
