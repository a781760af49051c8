# What the tests of installing share: `load installed`, after `load ../cli/helpers`.
# shellcheck shell=bash

# Nothing of the build folder, and no setting of the make that started the tests.
PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin
unset MAKEFLAGS MAKELEVEL MFLAGS

# A test that writes to the system calls this first.
only_apart() {
    for folder in /usr /etc /var; do
        [[ $(findmnt -no SOURCE "$folder") == *judge-apart ]] && continue
        echo "this test would change the machine; run it with 'make test-install'"
        return 1
    done
}

# unpack FOLDER: the tarball's files.
unpack() {
    mkdir "$1"
    tar -xf "$TARBALL" -C "$1" --strip-components 1
}

# make_here ARGUMENT...: in the project's own tree, which is built already.
make_here() {
    make -C "$ROOT" BUILD="${BUILD#"$ROOT"/}" "$@"
}

# as_user COMMAND...: as someone who can write only to the test's folders.
as_user() {
    chmod 755 "$HERE" && chmod 777 "$HERE"/{work,tmp}
    setpriv --reuid 65534 --regid 65534 --clear-groups \
        env -u XDG_CACHE_HOME HOME="$HERE/work" "$@"
}

# works_from PREFIX: a user judges a program, a built-in solver and a plugin of their own, calls the
# library, reads the manual and runs every example.
works_from() {
    local shared=$1/share/judge cflags libs
    [[ $(command -v judge) == "$1/bin/judge" ]]
    exits 1 as_user touch "$shared/problems/keys/mine"

    read -ra cflags < <(pkg-config --cflags judge_solver)
    read -ra libs < <(pkg-config --libs judge_solver)
    cp "$shared/solvers/example/keys_plugin.c" mine.c
    exits 0 as_user cc -O2 -shared -fPIC "${cflags[@]}" mine.c -o libmine.so
    exits 1 as_user judge run "$shared/problems/keys" --json report.json \
        -s "$shared"/problems/keys/submissions/accepted/reference.c --solver keys -s libmine.so \
        -s "$shared"/problems/keys/submissions/wrong_answer/floor_entrances.c
    cp report.json "$HERE"
    report '.results[].verdict' 'AC AC AC WA'
    report '[.results[0].cases[].name | select(contains("large/"))] | length > 0' true

    put caller.c '#include <judge_solver.h>\n#include <stdio.h>
        int main(void) { puts(solver_find("expansion")->name); }'
    exits 0 as_user cc "${cflags[@]}" caller.c "${libs[@]}" -o caller
    exits 0 as_user ./caller
    says expansion
    exits 0 ldd caller
    says 'libjudge_solver.so.1 => /'

    for page in judge judge.yaml judge_solver; do
        exits 0 as_user man "$page"
        says "$shared/docs/"
    done
    for config in "$shared"/configs/*.yaml; do
        exits 0 as_user judge run "$config"
    done
    for problem in factors guess; do
        exits 0 as_user judge verify "$shared/problems/$problem"
    done
}
