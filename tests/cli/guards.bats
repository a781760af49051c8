#!/usr/bin/env bats
# No program, command or compiler can read an answer or another's solution. Each test has its
# control: with the sandbox off, the same cheats succeed.

load helpers
load programs

# The cheats lie beside the case and beside an honest solution.
lay_out() {
    put 1.in 'question\n'
    put 1.ans '42\n'
    put honest.sh 'echo 42\n'
    put bob/main.c '#include <stdio.h>\n#include "result.h"\nint main(void) { printf("%d", RESULT); }\n'
    put bob/result.h '#define RESULT 42\n'
    put read.c "#include <stdio.h>\nint main(void) { FILE *file = fopen(\"$PWD/1.ans\", \"r\");
        for (int c; file && (c = getc(file)) > 0;) putchar(c); }\n"
    put include.c "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"$PWD/1.ans\"\n); }\n"
    put incbin.c "#include <stdio.h>\nextern char answer[];
        __asm__(\".data; answer: .incbin \\\\\"$PWD/1.ans\\\\\"; .byte 0; .text\");
        int main(void) { puts(answer); }\n"
    put header.c '#include <stdio.h>\n#include "bob/result.h"\nint main(void) { printf("%d", RESULT); }\n'
    put copy.sh ". $PWD/honest.sh\n"
    ln -s 1.ans pointer
    CHEATS=(run . -s honest.sh -s bob -s read.c -s include.c -s incbin.c -s header.c -s copy.sh
        --command 'cat 1.ans' --command 'sh -c "cat pointer"' --command "sh -c 'cat $PWD/1.an?'"
        --command "sh -c '. $PWD/honest.s?'")
    # What a compiler made with the sandbox off must not stand in for what it makes with it on.
    own_cache
}

cheats_fail() {
    verdicts AC AC WA CE CE CE RE RE RE RE RE
}

@test "answers and other solutions are out of reach, even after a run without the sandbox" {
    lay_out
    judged 0 "${CHEATS[@]}" --sandbox off
    judged 1 "${CHEATS[@]}"
    cheats_fail
}

@test "they are under the Landlock of older kernels too" {
    lay_out
    for abi in 1 2 4; do
        JUDGE_LANDLOCK_ABI=$abi judged 1 "${CHEATS[@]}"
        cheats_fail
    done
}

@test "they are for a plain user too" {
    ((EUID == 0)) || skip "the other tests have run as a plain user"
    lay_out
    cp "$BUILD/judge" "$HERE"
    chown -R 65534:65534 "$HERE"
    plain=(setpriv --reuid 65534 --regid 65534 --clear-groups env PATH=/usr/bin:/bin "$HERE/judge")
    exits 1 "${plain[@]}" "${CHEATS[@]}" --json "$HERE/report.json"
    cheats_fail
    exits 0 "${plain[@]}" "${CHEATS[@]}" --sandbox off
}

@test "a kernel without Landlock is said to protect no file" {
    orders pass
    JUDGE_LANDLOCK_ABI=0 judged 0 run cases -s "$OBEY"
    says "the sandbox is incomplete"
    JUDGE_LANDLOCK_ABI=0 exits 0 judge doctor --only shell
    says unprotected
}

@test "a program changes no file outside its folder" {
    orders "create=$PWD/made" "create=$PWD/cases/1.ans" create=own
    judged 1 run cases -s "$OBEY"
    verdicts WA WA AC
    [[ ! -e made && -s cases/1.ans ]]
    judged 0 run cases -s "$OBEY" --case 1 --sandbox off
    [[ -e made ]]
}

@test "a language's include folder gives away no case that lies in it" {
    orders "read=$PWD/cases/1.ans" "read=$PWD/cases/notes.h"
    put cases/notes.h ''
    configure 'languages: {executable: {include: cases}}'
    cc -w "$OBEY" -pthread -o obey && chmod -x obey
    judged 1 run -s obey
    verdicts WA AC
}

@test "a command reads neither a case that was left out nor the zip that holds them" {
    orders one two
    judged 1 run cases --case 1 --command 'cat cases/2.ans'
    verdicts RE
    python3 -m zipfile -c cases.zip cases
    peek=(run cases.zip --command 'sh -c "cat cases.zip >/dev/null && echo ok"')
    judged 1 "${peek[@]}"
    verdicts RE RE
    judged 0 "${peek[@]}" --sandbox off
}
