/* Exits with 42 if standard input keeps to the statement, byte for byte, and with 43 if not. */
#include <stdio.h>
#include <stdlib.h>

static int line = 1;

static void require(int holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, rule);
    exit(43);
}

static long number(long most, int end) {
    long value = 0;
    int c, digits = 0;
    for (; (c = getchar()) >= '0' && c <= '9'; digits++) {
        require(digits == 0 || value > 0, "no leading zeros");
        value = 10 * value + (c - '0');
        require(value <= most, "a number is too large");
    }
    require(digits > 0 && c == end, "five numbers, one blank apart, then a newline");
    return value;
}

int main(void) {
    for (;; line++) {
        long side = number($max_side, ' ');
        long x = number($max_value, ' '), y = number($max_value, ' ');
        long dx = number($max_value, ' '), dy = number($max_value, '\n');
        if (side + x + y + dx + dy == 0) break;
        require(side > 0 && dx > 0 && dy > 0, "S, dx and dy are at least 1");
        require(line <= $max_cases, "too many cases");
    }
    require(line > 1, "at least one case");
    require(getchar() == EOF, "nothing after the closing zeros");
    return 42;
}
