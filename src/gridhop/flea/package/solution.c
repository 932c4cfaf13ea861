/* A Flea on a Chessboard, jump by jump. Positions repeat within 2S jumps. */
#include <stdio.h>

typedef long long number;

static int is_white(number s, number x, number y) {
    if (x % s == 0 || y % s == 0) return 0;
    return (x / s + y / s) % 2 == 1;
}

int main(void) {
    long long side, start_x, start_y, dx, dy;
    while (scanf("%lld %lld %lld %lld %lld", &side, &start_x, &start_y, &dx, &dy) == 5) {
        if (side == 0) break;
        number x = start_x, y = start_y;
        long long jumps = 0, limit = 2 * side;
        while (jumps < limit && !is_white(side, x, y)) {
            x += dx;
            y += dy;
            jumps++;
        }
        if (jumps >= limit)
            printf("The flea cannot escape from black squares.\n");
        else
            printf("After %lld jumps the flea lands at (%lld, %lld).\n",
                   jumps, (long long)x, (long long)y);
    }
    return 0;
}
