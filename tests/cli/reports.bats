#!/usr/bin/env bats
# JUnit XML, Markdown, and what a run adds under GitHub Actions.

load helpers

# Markup, workflow commands, a terminal escape, invalid UTF-8 and a NUL.
# shellcheck disable=SC2016 # nothing is to expand
HOSTILE='<b>&"]]></script>\n::error::forged\n  ::stop-commands::x\na ##[error]forged\n```\n\033[31m\377\0 100%0A한글'

# xml PATH VALUE: the results of an XPath in out.xml.
xml() {
    local actual
    actual=$(xmllint --xpath "$1" out.xml)
    [[ $actual == "$2" ]] || complain "$1 is '$actual', not '$2'"
}

# tally TESTS FAILURES ERRORS SKIPPED: of the elements, and as the root and the suites count them.
tally() {
    local element attribute
    for element in testcase:tests failure:failures error:errors skipped:skipped; do
        attribute=${element#*:}
        xml "concat(count(//${element%:*}), ' ', /*/@$attribute, ' ', sum(//testsuite/@$attribute))" \
            "$1 $1 $1"
        shift
    done
}

# config SOLUTION...: judge.yaml, with the folder `cases` as the problem p.
config() {
    printf 'problems:\n  - name: p\n    path: cases\n    solutions:\n' >judge.yaml
    printf '      - %s\n' "$@" >>judge.yaml
}

config_of_many() {
    config '{command: [echo, 1]}'
    seq -f '      - {command: [echo, 1, %g]}' 2 "$1" >>judge.yaml
}

# A crashing solution whose name and standard error are hostile, as is its case's name.
hostile_run() {
    keys_case 'cases/<i>|`&##[x]'
    put 'a|`<b>,:.py' "import sys\nsys.stderr.buffer.write(bytes.fromhex('$(
        printf '%b' "$HOSTILE" | od -An -v -tx1 | tr -d ' \n'
    )'))\nsys.exit(1)\n"
    exits 1 judge run cases -s 'a|`<b>,:.py' "$@"
}

no_forged_commands() {
    ! cat "$@" | grep -av '^::error .*title=' | grep -aE '^\s*::|##\[' || complain "a command"
}

in_github() {
    export GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$HERE/summary GITHUB_WORKSPACE=$PWD
}

@test "JUnit has a test for each case, and a config can ask for it" {
    keys_case cases/1
    keys_case cases/2 7
    keys_case cases/3
    config 'solver: keys'
    echo 'reports: {junit: out.xml, markdown: deep/out.md}' >>judge.yaml
    exits 1 judge run --fail-fast
    tally 3 1 0 1
    xml 'string(//testcase[failure]/@name)' 2
    xml 'string(//failure/@type)' WA
    xml 'contains(//failure, "expected") and contains(//failure/@message, "line 1")' true
    xml 'string(//testcase[1]/@classname)' p.keys
    xml 'count(//testcase[@time >= 0 and @time < 2])' 3
    grep -q '^## ❌ FAILED: 1 of 1 solution not as expected' deep/out.md
}

@test "an expected failure is no failure, in any report" {
    keys_case cases/1
    keys_case cases/2 7
    config '{solver: keys, expect: WA}'
    in_github
    exits 0 judge run --junit out.xml
    tally 2 0 0 0
    xml 'string(//system-out)' 'WA, as expected'
    lacks ::
    grep -qF 'WA, as expected' "$HERE/summary"
    [[ $(grep -c ❌ "$HERE/summary") == 0 ]]
}

@test "a solution that should fail and does not is a failure" {
    keys_case cases/1
    config '{solver: keys, expect: WA}'
    in_github
    exits 1 judge run --junit out.xml
    tally 2 1 0 0
    xml 'string(//testcase[@name="(expectation)"]/failure/@message)' 'AC; expected WA'
    says '::error title=p%3A keys::AC; expected WA'
    grep -qx 'expected WA' "$HERE/summary"
}

@test "a failure of another kind than expected is a failure" {
    keys_case cases/1 7
    config '{solver: keys, expect: TLE}'
    exits 1 judge run --junit out.xml
    tally 1 1 0 0
    xml 'starts-with(//failure/@message, "WA (expected TLE)")' true
}

@test "a JE is an error, whatever was expected" {
    put cases/1.in 'not a map\n'
    put cases/1.ans '1\n'
    config '{solver: keys, expect: [WA, RE]}'
    in_github
    exits 3 judge run --junit out.xml
    tally 1 0 1 0
    says '::error title=p%3A keys::JE on 1%0A'
    grep -q '^## ⚠️ ERROR' "$HERE/summary"
}

@test "an interrupted run is an error, though nothing failed" {
    keys_case cases/1
    put wait.py 'import time\nopen("'"$PWD"'/began", "w").close()\ntime.sleep(20)\n'
    in_github
    set -m
    judge run cases -s wait.py --sandbox off -t 20 --junit out.xml >"$HERE/log" &
    until [[ -e began ]]; do
        kill -0 $!
        sleep 0.02
    done
    kill -TERM $!
    wait $! || [[ $? == 143 ]]
    tally 1 0 1 0
    grep -q '^::error title=judge::the run was interrupted' "$HERE/log"
    grep -q '^## ⚠️ STOPPED' "$HERE/summary"
}

@test "an error that verify finds is a failure, though every case passed" {
    keys_case p/data/secret/1
    put p/problem.yaml 'name: p\nlimits: {time_limit: 2}\n'
    put p/input_validators/no.py 'raise SystemExit(43)\n'
    in_github
    exits 1 judge verify p --solver keys --junit out.xml
    xml 'count(//testsuite[@name="judge: verify"]//failure)' 1
    xml 'string(/*/@failures)' 1
    says '::error title=p::'
    grep -q '^## ❌ FAILED: 1 of 1 solution as expected; 1 error' "$HERE/summary"
}

@test "JUnit's class names are unique, and end in no extension" {
    keys_case cases/1
    put a.b.py 'print(1)\n'
    put a_b.py 'print(1)\n'
    exits 0 judge run cases -s a.b.py -s a_b.py --junit out.xml
    xml 'concat(//testsuite[1]/*/@classname, "|", //testsuite[2]/*/@classname)' \
        'cases.a_b_py|cases.a_b_py (2)'
}

@test "a compiler's message stands once, and its annotation points at the line" {
    keys_case cases/1
    keys_case cases/2
    put src/bad.c 'int main(void)\n{\n    return missing;\n}\n'
    in_github
    exits 1 judge run cases -s src/bad.c --junit out.xml
    tally 2 2 0 0
    xml 'count(//failure[contains(., "missing")])' 1
    says '::error file=src/bad.c,line=3,title=cases%3A src/bad.c::CE%0A'
}

@test "hostile text stays text in JUnit, Markdown, JSON and the log" {
    in_github
    hostile_run --junit out.xml --markdown out.md --json out.json
    xml 'string(//testcase/@name)' '<i>|`&##[x]'
    xml 'contains(//failure, "]]></script>
::error::forged") and contains(//failure, "\x1b[31m\xff\x00 100%0A한글")' true
    [[ $(jq -r '.results[0].cases[0].name' out.json) == '<i>|`&##[x]' ]]
    # shellcheck disable=SC2016 # Markdown
    grep -qF '| `` a\|`<b>,:.py `` |' out.md
    [[ $(grep -c '^````' out.md) == 2 ]]
    says '::error file=a|`<b>%2C%3A.py,title='
    says '100%250A한글'
    [[ $(grep -ac '^::' "$HERE/stdout") == 1 ]]
    no_forged_commands out.xml out.md out.json "$HERE/stdout" "$HERE/stderr"
}

@test "annotations keep off a report on standard output, and within GitHub's limit" {
    keys_case cases/1 7
    config_of_many 12
    in_github
    exits 1 judge run --junit -
    xmllint --noout "$HERE/stdout"
    [[ $(grep -c '^::error' "$HERE/stderr") == 10 ]]
    says '::error title=judge::and 3 more'
}

@test "a step summary is added to, and never past GitHub's limit" {
    keys_case cases/1 7
    config_of_many 40
    in_github
    head -c $((1024 * 1024 - 3000)) /dev/zero | tr '\0' x >"$HERE/summary"
    exits 1 judge run
    (($(wc -c <"$HERE/summary") <= 1024 * 1024))
    [[ $(head -c 3 "$HERE/summary") == xxx ]]
    grep -q '^## ❌ FAILED' "$HERE/summary"
    grep -q '^### ❌' "$HERE/summary"
    grep -q 'no room here for [0-9]* more' "$HERE/summary"
    exits 1 judge run
    says 'is full'
    (($(wc -c <"$HERE/summary") <= 1024 * 1024))
}

@test "outside GitHub Actions there are no annotations and no summary" {
    keys_case cases/1 7
    GITHUB_STEP_SUMMARY=summary exits 1 judge run cases --solver keys
    lacks ::error
    [[ ! -e summary ]]
}

@test "a report's path is checked before judging" {
    keys_case cases/1
    put file ''
    for flag in --junit --markdown --html; do
        exits 2 judge run cases --solver keys "$flag" file/out
        says 'cannot write file/out'
        lacks AC
    done
}

@test "the JSON report still has every field of format 1, with its type" {
    # shellcheck disable=SC2016 # the variable is jq's
    local fields='[paths as $path | ($path | map(strings) | join(".")) + " " + (getpath($path) | type)] | unique'
    judged 0 verify "$ROOT/problems/factors"
    mv "$HERE/report.json" verify.json
    keys_case cases/small/1
    config 'solver: keys'
    echo '    groups: [{name: small, cases: "small/*", points: 30}]' >>judge.yaml
    judged 0 run
    [[ $(jq -cs "map($fields) | .[0] - .[1] - .[2]" \
        "$DATA/reports/format-1.json" verify.json "$HERE/report.json") == '[]' ]]
}

@test "a shard's JUnit has its own cases, and a merge that lacks one is an error" {
    for i in 1 2 3 4; do keys_case "cases/$i"; done
    exits 0 judge run cases --solver keys --shard 1/2 --journal 1.journal --junit out.xml
    tally 2 0 0 0
    exits 3 judge merge 1.journal --junit out.xml
    tally 3 0 1 0
}

@test "a student's failure is in JUnit, but is no error of the run" {
    keys_case cases/1
    put class/ann/a.py 'print(2)\n'
    put class/bo/notes.txt 'later\n'
    in_github
    exits 0 judge grade cases --class class --junit out.xml
    tally 2 2 0 0
    xml 'string(//testcase[@name="(submission)"]/@classname)' cases.bo
    lacks ::error
    says '::warning title=cases%3A bo::'
    grep -q '^## ✅ GRADED' "$HERE/summary"
}
