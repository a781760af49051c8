#!/usr/bin/env bats
# judge check, and the comparison rules as its users meet them.

load helpers

# gets VERDICT CHECKER ANSWER OUTPUT
gets() {
    put cases/1.in ''
    put cases/1.ans "$3"
    put outputs/1.out "$4"
    judged "$([[ $1 == AC ]] && echo 0 || echo 1)" check cases --outputs outputs --checker "$2"
    verdicts "$1"
}

@test "invisible differences pass, on either side, but not under exact" {
    while IFS='|' read -r saved named; do
        for checker in tokens lines; do
            gets AC $checker '1 2\n' "$saved"
            gets AC $checker "$saved" '1 2\n'
        done
        gets WA exact '1 2\n' "$saved"
        says "$named"
        gets WA exact "$saved" '1 2\n'
        says "$named"
    done <<'TABLE'
1 2 \n|trailing space
1 2\r\n|CRLF
1 2|final newline
\xef\xbb\xbf1 2\n|byte-order mark
TABLE
}

@test "a line broken in two passes as tokens, but not as lines" {
    gets AC tokens '1 2\n' '1\n2\n'
    gets WA lines '1 2\n' '1\n2\n'
    says 'only blanks differ'
    gets AC lines '1 2\n' '1 2\n\n\n'
}

@test "letter case counts unless the rule says otherwise" {
    gets WA tokens YES Yes
    says 'only letter case differs'
    gets AC tokens-nocase YES Yes
}

@test "unordered counts each token" {
    gets AC unordered '1 2 2' '2\n1 2'
    gets WA unordered '1 2 2' '1 1 2'
}

@test "a wrong answer names line and token, and shows both sides" {
    gets WA tokens '5\n7 12\n' '5\n7 13\n'
    report '.results[].cases[].message' 'line 2, token 2: expected "12", received "13" after "7"'
}

@test "binary junk is WA, and the reports stay valid text" {
    gets WA tokens '1\n' '\x00\xff\xc0\x1b[2J\xed\xa0\x80"\\\n'
    iconv -f UTF-8 -t UTF-8 "$HERE/report.json" "$HERE/stdout" >/dev/null
    lacks $'\033'
}

@test "words that are not finite numbers compare as text" {
    gets WA float:1e-6 1.5 nan
    gets WA float:1e-6 inf 0
    gets WA float:1e-6 inf nan
    gets AC float:1e-6 'inf nan' 'inf nan'
}

@test "under a tolerance a number may be spelt any decimal way, and the bound is inclusive" {
    gets AC float:1e-6 '0 1000 2.0' '-0.0 1e3 2'
    gets WA float:1e-6 16 0x10
    gets AC float:0.1 '0.3 1000' '0.4 1100'
    gets WA float:0.1 0.3 0.4000001
}

@test "long integers must match in every digit" {
    gets WA tokens 1234567890123456789 1234567890123456788
    gets WA tokens 123456789012345678901234567890 123456789012345678901234567891
}

@test "an empty answer is valid, and wants an empty output" {
    gets AC tokens '' ''
    gets WA tokens '' 0
    gets WA tokens 0 ''
}

@test "a missing output is WA and says so, even where the answer is empty" {
    put cases/1.in ''
    put cases/1.ans ''
    mkdir outputs
    judged 1 check cases --outputs outputs
    verdicts WA
    says 'missing output: 1.out'
}

@test "an output is found by its case's name" {
    for name in a b c small/d small/e; do keys_case cases/$name; done
    for file in a.out B.TXT c small/d.ans e.out; do put outputs/$file '1\n'; done
    judged 0 check cases --outputs outputs
    verdicts AC AC AC AC AC
}

@test "one output does not serve two cases of the same short name" {
    keys_case cases/small/1
    keys_case cases/large/1
    put outputs/1.out '1\n'
    judged 1 check cases --outputs outputs
    verdicts WA WA
}

@test "with several problems, each has its own folder of outputs" {
    keys_case a/1
    keys_case b/1
    put outputs/a/1.out '1\n'
    put outputs/1.out '1\n'
    judged 1 check a b --outputs outputs
    verdicts AC WA
}

@test "outputs may lie among the cases, but an answer is never its own output" {
    keys_case 1
    keys_case 2
    put 1.out '1\n'
    judged 1 check . --outputs .
    verdicts AC WA
    mkdir outputs
    mv 1.out outputs
    ln -s ../2.ans outputs/2.out
    judged 1 check . --outputs outputs
    verdicts AC WA
}

@test "an output does not stand in for a missing answer" {
    put 1.in ''
    put out/1.out '1\n'
    exits 2 judge check . --outputs out
    says 'no answer for 1.in'
    mv out/1.out .
    exits 2 judge check . --outputs .
    says 'no answer for 1.in'
}

@test "the folder of outputs must be named, and be there" {
    keys_case cases/1
    exits 2 judge check cases
    says '--outputs DIR'
    exits 2 judge check cases --outputs absent
    says absent
}

@test "100 MB is compared in under 32 MiB, as many tokens or as one" {
    [[ -z ${SANITIZE:-} ]] || skip "a sanitizer's own memory would count"
    put cases/1.in ''
    mkdir outputs
    yes '123456789 12345 123' | head -c 100000000 >cases/1.ans
    tr ' ' '\t' <cases/1.ans >outputs/1.out
    for checker in tokens unordered float:1e-6; do
        exits 0 /usr/bin/time -qf %M -o peak judge check cases --outputs outputs --checker $checker
        (($(<peak) < 32 * 1024))
    done
    head -c 100000000 /dev/zero | tee cases/1.ans >outputs/1.out
    printf x >>outputs/1.out
    exits 1 /usr/bin/time -qf %M -o peak judge check cases --outputs outputs
    says 'line 1, token 1'
    (($(<peak) < 32 * 1024))
}
