// Remembers every position mod 2S.
#include <iostream>
#include <set>
#include <utility>

int main() {
    long long s, x, y, dx, dy;
    while (std::cin >> s >> x >> y >> dx >> dy && s) {
        std::set<std::pair<long long, long long>> seen;
        for (long long n = 0;; n++, x += dx, y += dy) {
            long long a = x % (2 * s), b = y % (2 * s);
            if ((a > 0 && a < s && b > s) || (a > s && b > 0 && b < s)) {
                std::cout << "After " << n << " jumps the flea lands at (" << x << ", " << y << ").\n";
                break;
            }
            if (!seen.insert({a, b}).second) {
                std::cout << "The flea cannot escape from black squares.\n";
                break;
            }
        }
    }
}
