/* Contestants use two inner functions of GCC's library, which libc++ lacks or keeps to itself. */
#if defined __clang__ && defined __has_include
#if __has_include(<__config>)
#include <algorithm>
#include <numeric>

namespace std {
template <class T> T gridhop_gcd(T a, T b) {
    while (b != 0) {
        T rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

template <class T> T gridhop_lg(T n) { return 63 - __builtin_clzll(n); }
} // namespace std

#define __gcd gridhop_gcd
#define __lg gridhop_lg
#endif
#endif
