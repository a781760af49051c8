#!/usr/bin/env bats
# --roster: files as spreadsheets save them, and who is who.

load helpers
load grade_helpers

# hands_in NAME...: a folder each, with a file that is not run.
hands_in() {
    for name; do put "class/$name/x.pdf" ''; done
}

# listed ROSTER <<TEXT: each row's student and id, whether they handed something in, and what the
# roster had to remark.
listed() {
    sum_problem
    graded sum --roster "$1"
    sed -i -E 's/,0,0,/|/; s/"//g; s/,no source[^;\r]*/|here/; s/,nothing was handed in/|absent/' book.csv
    rows
}

@test "a roster is the same however it was saved" {
    hands_in $'\xe1\x84\x92\xe1\x85\xa9\xe1\x86\xbc\xe1\x84\x80\xe1\x85\xb5\xe1\x86\xaf\xe1\x84\x83\xe1\x85\xa9\xe1\x86\xbc' # decomposed
    put plain.csv '학번,이름\n007,홍길동\n008,김철수\n'
    put marked.csv '\xef\xbb\xbf"학번","이름"\r\n="007"," 홍길동 "\r\n\r\n"008","김철수"\r\n,'
    put titled.csv 'sep=;\nStudents;;\nCS101, spring;;\n;;\nNo;이름;학번\n1;홍길동;007\n2;김철수;008\n3;김철수;008.0\n---;---;---\n'
    put bare.csv '007,홍길동\r008,김철수\r'
    tr , '\t' <plain.csv | iconv -f UTF-8 -t UTF-16 >wide.csv
    iconv -f UTF-8 -t CP949 plain.csv >korean.csv
    for roster in plain marked titled bare wide korean; do
        listed $roster.csv <<<$'김철수|008|absent\n홍길동|007|here'
    done
}

@test "names meet in any order and letter case, but accents tell people apart" {
    hands_in 'MÜLLER jörg' Hùng
    put class/doejane_11_501_x.pdf ''
    put roster.csv 'First name,Last name\nJörg,Müller\nJane,Doe\nHung,\n'
    iconv -f UTF-8 -t CP1252 roster.csv >western.csv
    listed western.csv <<'ROWS'
Hung||absent
Hùng||here; not on the roster
Jane Doe|11|here
Jörg Müller||here
ROWS
}

@test "a folder may be called after a login, an address or a number" {
    hands_in hw1-ann-b hw1-bo hw1-cy '1004_Di Fu'
    put roster.csv 'Name,Student ID,GitHub username,Email\nAnn B,1001,ann-b,\nBo C,1002,,bo@example.org\nCy E,1003,cy,\nDi Fu,1004,,\nEd G,1005,b,\n'
    listed roster.csv <<'ROWS'
Ann B|1001|here
Bo C|1002|here
Cy E|1003|here
Di Fu|1004|here
Ed G|1005|absent
ROWS
}

@test "namesakes are told apart by the course system's number, and never by a guess" {
    put class/kimjo_11_501_x.pdf ''
    put canvas.csv 'Student,ID,SIS User ID\n    Points Possible,,\n"Kim, Jo",12,902\n"Kim, Jo",11,901\n'
    listed canvas.csv <<<$'Kim, Jo (901)|901|here\nKim, Jo (902)|902|absent'
    put other.csv 'name,id\nJo Kim,901\nJo Kim,902\nAl Yu,11\n'
    listed other.csv <<'ROWS'
Al Yu|11|absent
Jo Kim (901)|901|absent; but a submission in another row may be theirs
Jo Kim (902)|902|absent; but a submission in another row may be theirs
kimjo|11|here; could be any of 2 on the roster, such as Jo Kim
ROWS
}

@test "a header that may be a student is warned of" {
    hands_in tom
    put roster.csv 'al\nsid\ntom\n'
    listed roster.csv <<<'tom|tom|here'
    says "its first student is taken to be 'tom'"
}

@test "a roster that cannot be read is an error that names it" {
    sum_problem
    hands_in alice
    put empty.csv 'name\n'
    put open.csv 'name\nalice\n"bob\ncarol\n'
    put sheet.xlsx 'PK\x03\x04\x00\x00'
    while IFS='|' read -r roster message; do
        exits 2 judge grade sum --class class --roster "$roster"
        says "$message"
    done <<'TABLE'
absent.csv|absent.csv
empty.csv|empty.csv names no student
open.csv|open.csv:3: this quotation mark is never closed
sheet.xlsx|save it from the spreadsheet as CSV
TABLE
}
