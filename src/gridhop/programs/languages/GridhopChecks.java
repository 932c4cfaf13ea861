/* Does Java's own arithmetic, and names each line at which a whole number overflows. */
final class GridhopChecks {
    private static final java.util.BitSet NAMED = new java.util.BitSet();

    private static void complain(int line) {
        if (!NAMED.get(line)) System.err.println("gridhop: overflow at line " + line);
        NAMED.set(line);
    }

    /* These stand in for `a + b`, `a - b` and `a * b`. */
    static int of(int line, int a, char sign, int b) {
        return (int) narrowed(line, of(line, (long) a, sign, (long) b));
    }

    static long of(int line, long a, char sign, long b) {
        long result = sign == '+' ? a + b : sign == '-' ? a - b : a * b;
        double roughly = of(line, (double) a, sign, (double) b);
        if (Math.abs(roughly - result) > 1e18) complain(line);
        return result;
    }

    static float of(int line, float a, char sign, float b) {
        return sign == '+' ? a + b : sign == '-' ? a - b : a * b;
    }

    static double of(int line, double a, char sign, double b) {
        return sign == '+' ? a + b : sign == '-' ? a - b : a * b;
    }

    static String of(int line, String a, char sign, Object b) { return a + b; }
    static String of(int line, Object a, char sign, String b) { return a + b; }
    static String of(int line, String a, char sign, String b) { return a + b; }

    /* These stand in for the `b` of `a += b` and its like. */
    static int step(int line, int a, char sign, int b) {
        of(line, a, sign, b);
        return b;
    }

    static long step(int line, int a, char sign, long b) {
        narrowed(line, of(line, a, sign, b));
        return b;
    }

    static long step(int line, long a, char sign, long b) {
        of(line, a, sign, b);
        return b;
    }

    static float step(int line, float a, char sign, float b) { return b; }
    static double step(int line, double a, char sign, double b) { return b; }
    static Object step(int line, String a, char sign, Object b) { return b; }

    /* These stand in for the `a` of `(int) a`. */
    static long narrowed(int line, long a) {
        if (a != (int) a) complain(line);
        return a;
    }

    static double narrowed(int line, double a) { return a; }
    static <T> T narrowed(int line, T a) { return a; }
}
