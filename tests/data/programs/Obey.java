// See obey.cpp.
public class Obey {
    static long[][] kept;

    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public static void main(String[] words) {
        String word = new java.util.Scanner(System.in).next();
        if (word.equals("fill"))
            kept = new long[][] { new long[75_000_000] };
        if (word.equals("array"))
            kept = new long[][] { new long[20_000_000] };
        if (word.equals("churn")) {
            kept = new long[160_000][100];
            for (long i = 0; i < 1_500_000; i++)
                kept[(int) (i * 7919 % kept.length)] = new long[100];
        }
        if (word.equals("descend") && descend(1_000_000) != 1_000_000)
            return;
        if (word.equals("throw"))
            throw new IllegalStateException("thrown");
        System.out.println("ok");
    }
}
