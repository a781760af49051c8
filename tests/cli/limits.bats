#!/usr/bin/env bats
# Programs that pass a limit, or come close to one. tests/slow/languages.bats has the other languages.

load helpers
load programs

# Makes NAME, by which this test's processes can be told from all others.
name_processes() {
    NAME=j${HERE: -10}
}

@test "filling memory is MLE, and only what is touched counts" {
    orders global=600 heap=600 global=20 pass
    judged 1 run cases -s "$OBEY" -m 32
    verdicts MLE MLE AC AC
    message 1 "the memory limit of 32 MiB"
    report '.results[0].cases[2].memory_kib | . > 20480 and . < 23000' true
}

@test "a runtime's own failure to get memory is MLE, and its other exceptions RE" {
    orders reserve throw
    judged 1 run cases -s "$PROGRAMS/obey.py" -m 32
    verdicts MLE RE
    message 2 'File "solution.py", line'
}

@test "the stack may take all the memory, and no more" {
    orders descend=200000 descend=5000000
    judged 1 run cases -s "$OBEY" -m 40
    verdicts AC MLE
}

@test "a crash is RE, with its signal or code and the end of standard error" {
    orders abort null "complain=first complain=last exit=3" exit=137 divide
    judged 1 run cases -s "$OBEY"
    report '.results[0].cases[:4][].verdict' "RE RE RE RE"
    message 1 SIGABRT
    message 2 SIGSEGV
    message 3 $'exit code 3; stderr:\nfirst\nlast'
    message 4 "exit code 137"
    [[ $(uname -m) != x86_64 ]] || message 5 SIGFPE
}

@test "a right answer a little past the limit is TLE, whichever thread took the time" {
    orders spin=110 spin-thread=110 spin=9000 spin=20
    judged 1 run cases -s "$OBEY" -t 100ms --wall-limit 30 -j 1
    verdicts TLE TLE TLE AC
    message 3 "stopped after"
}

@test "a program that sleeps or blocks is TLE at a wall limit that follows the time limit" {
    orders sleep=15000 block
    judged 1 run cases -s "$OBEY" -t 50ms -j 2
    verdicts TLE TLE
    message 1 "idle: stopped at the wall limit of 1.1 s"
    message 2 idle
}

@test "the input can be opened by name, mapped, sought in or left unread" {
    orders reopen map seek pass
    head -c 5000000 /dev/zero | tr '\0' x >>cases/4.in
    judged 0 run cases -s "$OBEY"
}

@test "the judge's own memory is not counted" {
    orders pass pass
    truncate -s 40M cases/1.in
    judged 0 run cases -s "$OBEY" --binary -j 1
    report '.results[0].cases[].memory_kib < 2048' "true true"
}

@test "endless output is OLE, or TLE on standard error, and a large right answer is AC" {
    orders print=900 print=50 write=900
    judged 1 run cases -s "$OBEY" -t 20
    verdicts OLE AC OLE
    message 1 "the output limit of 64 MiB"
    message 3 "to files"
    orders print-errors
    judged 1 run cases -s "$OBEY" -t 50ms
    verdicts TLE
}

@test "too many threads are RE, and a source cannot fork" {
    orders "threads=100 sleep=2000" threads=10 child=none
    judged 1 run cases -s "$OBEY"
    verdicts RE AC WA
    message 1 "limit of 64 processes and threads"
}

@test "a child that is left running neither delays the verdict nor survives it" {
    name_processes
    cc "$OBEY" -w -pthread -o obey
    orders "child=$NAME"
    for sandbox in on off; do
        judged 0 run cases --command ./obey --sandbox $sandbox --wall-limit 30
        report '.results[0].cases[0].wall_ms < 20000' true
        running 0 "$NAME"
        no_temporary_files
    done
}

@test "each case has an empty folder and none of the user's environment" {
    orders fresh fresh "unset=SECRET unset=XDG_CACHE_HOME" unset=PATH
    SECRET=1 judged 1 run cases -s "$OBEY" -j 1
    verdicts AC AC AC WA
    no_temporary_files
}

@test "more workers than cores give one worker's verdicts" {
    orders spin=70 spin=70 spin=70 spin=70 spin=70 spin=70
    exits 0 taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" \
        judge run cases -s "$OBEY" -t 100ms --wall-limit 200ms -j 6
}

@test "waiting for a core earns a program no time to sleep" {
    orders "spin=60 sleep=1200"
    core=$(taskset -cp $$ | grep -o '[0-9]*$')
    taskset -c "$core" timeout 30 sh -c 'while :; do :; done' 3>&- &
    rival=$!
    exits 1 taskset -c "$core" judge run cases -s "$OBEY" -t 100ms --wall-limit 300ms
    kill $rival
    says "idle: stopped at the wall limit of 300 ms"
}

@test "a case that ends just past the limit is judged again, if other workers ran" {
    orders "slow-once=$PWD/mark" pass
    judged 0 run cases -s "$OBEY" -t 200ms --wall-limit 30 --sandbox off -j 2
    rmdir mark
    judged 1 run cases -s "$OBEY" -t 200ms --wall-limit 30 --sandbox off -j 1
    verdicts TLE AC
}

@test "no more cases run at once than memory can hold" {
    take_turn="mkdir=$PWD/turn sleep=100 rmdir=$PWD/turn"
    orders "$take_turn" "$take_turn" "$take_turn"
    memory=$(awk '/MemTotal/ { print int($2 / 1024) }' /proc/meminfo)
    judged 0 run cases -s "$OBEY" --sandbox off -j 3 -m "$memory"
    # The control: with room for both, one case can wait for the other.
    script meet "read -r own other; touch $PWD/\$own; until [ -e $PWD/\$other ]; do sleep 0.01; done; echo ok"
    orders "a b" "b a"
    judged 0 run cases -s meet --sandbox off -j 2 -t 20
}

@test "an interrupt leaves no program, and a valid report that says so" {
    name_processes
    orders pass "name=$NAME block" "name=$NAME block"
    for signal in INT TERM KILL; do
        rm -f "$HERE/report.json"
        env --default-signal judge run cases -s "$OBEY" -j 2 -t 30 --json "$HERE/report.json" >log 3>&- &
        eventually running 2 "$NAME"
        kill -$signal $!
        code=0 && wait $! || code=$?
        ((code == 128 + $(kill -l $signal)))
        eventually running 0 "$NAME"
        [[ $signal != KILL ]] || continue
        report '.complete, .results[0].cases[0].verdict' "false AC"
        no_temporary_files
    done
}

@test "a pause of the judge costs a program no time" {
    orders "mkdir=$PWD/started sleep=300" pass
    judge run cases -s "$OBEY" -j 1 --wall-limit 1s --sandbox off >log 3>&- &
    eventually test -d started
    kill -STOP $!
    sleep 1.2
    kill -CONT $!
    wait $!
}

@test "a problem may name files in place of the standard streams" {
    orders ok ok
    script copy 'cat in.txt >out.txt; echo noise'
    script streams 'cat; echo ok'
    script once 'test -e out.txt || cat in.txt >out.txt; cat >>out.txt'
    judged 1 run cases -s streams -s copy -s once --input-file in.txt --output-file out.txt -j 1
    verdicts WA WA AC AC AC AC
    message 1 "it wrote no file out.txt"
}
