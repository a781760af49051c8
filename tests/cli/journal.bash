# What the tests of journals and shards share.
# shellcheck shell=bash

# sums N: N cases of a+b in cases/, with sum.c, which is right, and wrong.c and wrong.py,
# which fail case 2.
sums() {
    for ((i = 1; i <= $1; i++)); do
        put "cases/$i.in" "$i $i\n"
        put "cases/$i.ans" "$((2 * i))\n"
    done
    put sum.c '#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d", a + b); }\n'
    sed 's/a + b/a + b + (a == 2)/' sum.c >wrong.c
    put wrong.py 'a, b = map(int, input().split())\nprint(a + b + (a == 2))\n'
}

# reused BIT...: for every case of every solution, in order.
reused() {
    report '.results[].cases[] | if .reused then 1 else 0 end' "$*"
}

# derived_package WRONG: in p/, with sum.c, that wrong solution, and no time limit.
derived_package() {
    sums 3
    mkdir -p p/data p/submissions/{accepted,wrong_answer}
    put p/problem.yaml 'name: Sum\n'
    mv cases p/data/secret
    mv sum.c p/submissions/accepted/
    mv "$1" p/submissions/wrong_answer/
}
