# What the tests of classes share: `load grade_helpers`, after `load helpers`.
# shellcheck shell=bash disable=SC2034

RIGHT='print(sum(map(int, input().split())))\n'
HALF='print(3)\n'
PRODUCT='a, b = map(int, input().split())\nprint(a * b)\n'

sum_problem() {
    put sum/sample1.in '1 2\n'
    put sum/sample1.ans '3\n'
    put sum/secret.in '40000 2424\n'
    put sum/secret.ans '42424\n'
}

two_problems() {
    sum_problem
    put mul/1.in '2 3\n'
    put mul/1.ans '6\n'
}

# pack ZIP FOLDER: zips what the folder holds, and removes the folder.
pack() {
    mkdir -p "$(dirname "$1")"
    python3 -I -S -c 'import shutil, sys; shutil.make_archive(sys.argv[1][:-4], "zip", sys.argv[2])' "$1" "$2"
    rm -r "$2"
}

# graded ARGUMENT...: grades the folder `class`, with the gradebook in book.csv.
graded() {
    judged 0 grade "$@" --class class --csv book.csv
}

# rows <<TEXT: the gradebook is exactly these lines below its header.
rows() {
    diff - <(tail -n +2 book.csv | tr -d '\r')
}
