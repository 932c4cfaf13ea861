#include <cstdio>

long long gcd(long long a, long long b) { return b ? gcd(b, a % b) : a; }
int main() {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    a /= gcd(a, b);
    if (a > 1000000000000000000LL / b) puts("Large");
    else printf("%lld\n", a * b);
}
