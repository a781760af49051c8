# The language table, which is built into the judge. A config's `languages` takes the same keys;
# docs/languages.md describes them and the {placeholders}.

c:
  extensions: [.c]
  family: c
  package: gcc
  compile: [gcc, -O2, -std=gnu17, -pipe, -DONLINE_JUDGE, -I., "{sources}", -o, "{program}", "{flags}", -lm]
  static: [-static]
  run: ["{program}"]
  sample: |
    #include <stdio.h>
    int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }

cpp:
  aliases: [c++, cppgmp]
  extensions: [.cpp, .cc, .cxx, .c++]
  family: c++
  package: g++
  compile: [g++, -O2, -std=gnu++20, -pipe, -DONLINE_JUDGE, -I., "{sources}", -o, "{program}", "{flags}"]
  static: [-static]
  run: ["{program}"]
  out_of_memory: ["terminate called after throwing an instance of 'std::bad_alloc'"]
  sample: |
    #include <cstdio>
    int main() { int a, b; return std::scanf("%d %d", &a, &b) != 2 || std::printf("%d\n", a + b) < 0; }

python: &python
  aliases: [python3, py, cpython, python3numpy]
  extensions: [.py, .py3]
  package: python3
  file: solution.py # as queue.py it would hide the module of that name
  # py_compile passes a comment that is not UTF-8, which Python then refuses in the script it runs.
  compile:
    - python3
    - -ISc
    - |
      import py_compile, re, sys
      text = open(sys.argv.pop(1), "rb").read()
      if not re.match(rb"(.*\n)?.*coding[:=]", text) and text.decode(errors="ignore").encode() != text:
          sys.exit("SyntaxError: the source is not saved as UTF-8, and declares no other encoding")
      sys.exit(py_compile.main())
    - "{source}"
    - "{sources}"
  run: [python3, "{flags}", "{source}"]
  environment: [PYTHONHASHSEED=0, OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1]
  out_of_memory: [MemoryError]
  uncaught: ["Traceback (most recent call last):"]
  sample: |
    print(sum(map(int, input().split())))

pypy:
  <<: *python
  aliases: [pypy3]
  extensions: [.pypy]
  package: pypy3
  compile: [pypy3, -I, -S, -m, py_compile, "{sources}"]
  run: [pypy3, "{flags}", "{source}"]
  # By default the nursery follows the processor's cache, and so would the memory figure.
  environment: [PYTHONHASHSEED=0, PYPY_GC_NURSERY=4MB]

java: &java
  aliases: [javaalgs4]
  extensions: [.java]
  family: jvm
  package: default-jdk-headless
  version: [-version]
  compile: [javac, -J-Xmx1g, -J-Xss64m, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
            -encoding, UTF-8, "-proc:none", -d, ., "{flags}", "{sources}"]
  run: [java, "-Xms{heap}m", "-Xmx{heap}m", "-Xss{stack}k", "-XX:NewRatio=6", -XX:+UseSerialGC,
        -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:+ExitOnOutOfMemoryError,
        -XX:+DisplayVMOutputToStderr, "-Xlog:disable", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true,
        -cp, "{folder}", "{main}"]
  out_of_memory: [Terminating due to java.lang.OutOfMemoryError,
                  'Exception in thread "main" java.lang.OutOfMemoryError']
  uncaught: [Exception in thread]
  sample: |
    public class Sum {
        public static void main(String[] words) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        }
    }

kotlin:
  <<: *java
  aliases: [kt]
  extensions: [.kt]
  package: kotlin
  file: Main.kt
  compile: [kotlinc, -J-Xmx1g, -J-Xss64m, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
            -nowarn, -d, ., "{flags}", "{sources}"]
  run: [java, "-Xms{heap}m", "-Xmx{heap}m", "-Xss{stack}k", "-XX:NewRatio=6", -XX:+UseSerialGC,
        -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:+ExitOnOutOfMemoryError,
        -XX:+DisplayVMOutputToStderr, "-Xlog:disable", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp,
        "{folder}:{toolchain}/lib/kotlin-stdlib.jar:{toolchain}/lib/kotlin-stdlib-jdk7.jar:{toolchain}/lib/kotlin-stdlib-jdk8.jar",
        "{main}"]
  sample: |
    fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())

rust:
  aliases: [rs]
  extensions: [.rs]
  package: rustc
  file: main.rs
  compile: [rustc, -C, opt-level=3, -C, strip=symbols, --edition, "2021", --crate-name, solution, "{flags}",
            "{source}", -o, "{program}"]
  static: [-C, target-feature=+crt-static]
  run: ["{program}"]
  environment: ["RUST_MIN_STACK={stack}000"]
  out_of_memory: [memory allocation of]
  sample: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
    }

go:
  extensions: [.go]
  package: golang-go
  version: [version]
  file: main.go
  compile: [go, build, -buildmode=exe, "{flags}", -o, "{program}", "{sources}"]
  run: ["{program}"]
  environment: [GO111MODULE=off, CGO_ENABLED=0, GOTOOLCHAIN=local, GOMAXPROCS=2, "GOMEMLIMIT={heap}MiB"]
  out_of_memory: ["fatal error: runtime: out of memory", "fatal error: out of memory"]
  uncaught: ["panic: "]
  sample: |
    package main
    import "fmt"
    func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }

javascript:
  aliases: [js, node, nodejs]
  extensions: [.js, .mjs, .cjs]
  package: nodejs
  compile: [node, --check, "{source}"]
  run: [node, "--max-old-space-size={heap}", "--max-semi-space-size={nursery}", "--stack-size={stack}",
        --v8-pool-size=2, "{flags}", "{source}"]
  out_of_memory: ["FATAL ERROR: ", "RangeError: Array buffer allocation failed"]
  uncaught: ["    at "]
  sample: |
    const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
    console.log(a + b);

pascal:
  aliases: [pas]
  extensions: [.pas, .pp, .dpr]
  package: fp-compiler
  version: [-iV]
  file: main.pas
  compile: [fpc, -O2, -Sg, -XS, -Xs, -l-, -v0e, -dONLINE_JUDGE, "{flags}", "-o{program}", "{source}"]
  run: ["{program}"]
  out_of_memory: [Runtime error 203, "EOutOfMemory: "]
  sample: |
    var a, b: longint;
    begin read(a, b); writeln(a + b) end.

shell:
  aliases: [bash, sh]
  extensions: [.sh]
  package: bash
  children: true
  compile: [bash, -n, "{source}"]
  run: [bash, "{source}"]
  sample: |
    read -r a b; echo $((a + b))

# A package's folder with a `build` or a `run` script.
scripted:
  package: dash
  children: true
  compile: [sh, -c, "if [ -f build ]; then ./build; fi && [ -f run ]"]
  run: ["{folder}/run"]

# A program that lacks its permission to execute, as one from a zip may.
executable:
  file: program
  run: ["{program}"]
