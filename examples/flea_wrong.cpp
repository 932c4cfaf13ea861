// Passes the sample and fails the judge. Try: gridhop check flea examples/flea_wrong.cpp
#include <cstdio>

int main() {
    long long s, x, y, dx, dy;
    while (scanf("%lld %lld %lld %lld %lld", &s, &x, &y, &dx, &dy) == 5 && s) {
        long long first_x = x % s, first_y = y % s;
        for (int jumps = 0;; jumps++, x += dx, y += dy) {
            if (jumps > 0 && x % s == first_x && y % s == first_y) {
                puts("The flea cannot escape from black squares.");
                break;
            }
            if (x % s && y % s && (x / s + y / s) % 2) {
                printf("After %d jumps the flea lands at (%lld, %lld).\n", jumps, x, y);
                break;
            }
        }
    }
}
