#!/usr/bin/env bats
# Solver plugins, and the configs that show plugins and programs.

load helpers
load programs

@test "the example plugin solves keys, and names the line of a bad input" {
    judged 0 run "$ROOT/problems/keys" -s "$BUILD/libkeys_plugin.so"
    put cases/1.in '1\n2 2\n..\n.\n0\n'
    put cases/1.ans '0\n'
    judged 1 run cases -s "$BUILD/libkeys_plugin.so"
    verdicts RE
    message 1 "rejects line 4 of the input"
}

@test "the example configs work" {
    mkdir configs && cp "$ROOT"/configs/{plugin,programs}.yaml configs
    ln -s "$ROOT/problems" problems && ln -s "$BUILD" build
    judged 0 run configs/plugin.yaml --case 'sample/*'
    verdicts AC AC
    # A judge that is built with a sanitizer is no fit solution.
    only='*'
    [[ -z ${SANITIZE:-} ]] || only='*submissions*'
    judged 0 run configs/programs.yaml --case 'secret/0*' --only "$only"
    report '.results[:3][].verdict' "AC AC WA"
}

@test "a plugin's crash, loop or overrun is that case's verdict, and the run goes on" {
    cc -w -D_GNU_SOURCE -shared -fPIC -pthread -I"$ROOT/solvers" "$DATA/sandbox/plugin.c" -o libmine.so
    orders crash ok loop ok malloc ok arena wrong
    judged 1 run cases -s libmine.so -t 200ms --wall-limit 30 -m 16 -j 1
    verdicts RE AC TLE AC MLE AC MLE WA
    message 1 SIGSEGV
    no_temporary_files
}

@test "a file that is no plugin is the user's mistake, not a verdict" {
    orders ok
    echo 'int other;' | cc -shared -fPIC -x c - -o libother.so
    exits 2 judge run cases -s libother.so
    says "libother.so is not a solver plugin: it does not define solver_plugin"
    put libtext.so 'text\n'
    exits 2 judge run cases -s libtext.so
    says "libtext.so is not a solver plugin"
}
