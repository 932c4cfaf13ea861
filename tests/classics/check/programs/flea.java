package contest.uva;

import java.util.Scanner;

public class Jumper {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (long s = in.nextLong(); s > 0; s = in.nextLong()) {
            long x = in.nextLong(), y = in.nextLong(), dx = in.nextLong(), dy = in.nextLong();
            int n = 0;
            for (; n < 1005 && (x % s == 0 || y % s == 0 || x / s % 2 == y / s % 2); n++) {
                x += dx;
                y += dy;
            }
            if (n == 1005) out.append("The flea cannot escape from black squares.\r\n");
            else out.append("After " + n + " jumps the flea lands at (" + x + ", " + y + ").\r\n");
        }
        System.out.print(out);
    }
}
