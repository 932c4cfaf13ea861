#include <cstdio>

int main() {
    long long n, low = 0, high = 1LL << 31;
    scanf("%lld", &n);
    while (high - low > 1) {
        long long middle = (low + high) / 2;
        if (middle * middle <= n) low = middle;
        else high = middle;
    }
    printf("%lld\n", low);
}
