#!/usr/bin/env bats
# What make and the CI scripts do on a system that lacks something. apt-get here only takes notes.

load helpers

# A compiler that lacks libyaml's header until apt-get has been asked for it, and builds nothing.
fresh_system() {
    # shellcheck disable=SC2016 # the scripts expand these
    put bin/cc '#!/bin/sh
case $* in
"-E -x c -") test -s "$NOTES" || ! grep -q yaml.h ;;
-dumpmachine) ;;
*) echo compile >>"$NOTES"; exit 1 ;;
esac'
    # shellcheck disable=SC2016
    put bin/apt-get '#!/bin/sh\ncase $1 in install) sleep 0.2; echo "$*" >>"$NOTES" ;; esac'
    put bin/sudo '#!/bin/sh\nexec "$@"'
    chmod +x bin/*
    export NOTES=$PWD/notes PATH=$PWD/bin:$PATH
    unset MAKEFLAGS MAKELEVEL MFLAGS CPPFLAGS
}

make_there() {
    make -C "$ROOT" -j 4 BUILD="$PWD/build" CC=cc "$@"
}

@test "plain make names what it lacks, and installs nothing" {
    fresh_system
    exits 2 make_there
    says 'Missing packages: libyaml-dev'
    [[ ! -e notes ]]
}

@test "make run and make test install what is missing once, before they compile" {
    fresh_system
    for goals in run test 'test run'; do
        rm -f notes
        read -ra goals <<<"$goals"
        exits 2 make_there "${goals[@]}"
        says 'Missing packages: libyaml-dev'
        [[ $(cut -d ' ' -f 1 notes | uniq -c | xargs) == '1 install '*' compile' ]]
        grep -q '^install .* libyaml-dev' notes
    done
}

@test "a folder of the runner may include only from the rows above it" {
    put solvers/a.c '#include <sys/types.h>'
    put runner/load/a.c '#include "base/a.h"\n#include "load/a.h"'
    exits 0 "$ROOT/.ci/layers" .
    put runner/load/b.h '#include "cli/a.h"\n#include "report/a.h"\n#include "../cli/a.h"'
    put runner/novel/a.c '\n'
    put solvers/b.c '#include "base/a.h"'
    exits 1 "$ROOT/.ci/layers" .
    for place in runner/load/b.h:{1,2,3} runner/novel/a.c:1 solvers/b.c:1; do says "$place"; done
}

# ci_with RECIPE: a project for .ci/run whose one slow suite has this recipe.
ci_with() {
    put .ci/packages '#!/bin/sh'
    put .ci/layers '#!/bin/sh'
    cp "$ROOT/.ci/run" .ci
    chmod +x .ci/*
    put Makefile "test test-asan test-tsan: ; @echo '10 passed, 0 failed, 1 skipped'
lint: ; @true\nlist-slow-suites: ; @echo slow\nslow: ; @$1"
    unset MAKEFLAGS MAKELEVEL MFLAGS
}

@test "CI sums its suites, and fails on one that fails, crashes or counts nothing" {
    while IFS='|' read -r recipe code totals; do
        ci_with "$recipe"
        exits "$code" .ci/run </dev/null
        [[ $(tail -n 1 "$HERE/stdout") == "$totals" ]] || complain "not $totals"
    done <<'TABLE'
echo 'slow: 5 passed, 0 failed'|0|38 passed, 0 failed
echo '5 passed, 2 failed'|1|38 passed, 2 failed
echo '5 passed, 0 failed'; false|1|38 passed, 1 failed
true|1|33 passed, 1 failed
TABLE
}
