// See obey.cpp.
var kept: Array<LongArray> = arrayOf()

fun descend(depth: Int): Int = if (depth == 0) 0 else descend(depth - 1) + 1

fun main() {
    when (readLine()) {
        "fill" -> kept = arrayOf(LongArray(75_000_000))
        "descend" -> check(descend(1_000_000) == 1_000_000)
        "throw" -> error("thrown")
    }
    println("ok")
}
