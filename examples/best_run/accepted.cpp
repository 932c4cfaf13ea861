// The largest sum of a run of one or more numbers.
#include <cstdio>

int main() {
    int n;
    long long best = -2000000000, sum = 0, x;
    scanf("%d", &n);
    while (n--) {
        scanf("%lld", &x);
        sum = sum > 0 ? sum + x : x;
        if (sum > best) best = sum;
    }
    printf("%lld\n", best);
}
