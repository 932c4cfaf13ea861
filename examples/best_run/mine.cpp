// The largest sum of a run of one or more numbers. Passes the sample and fails the judge.
#include <cstdio>

int main() {
    int n;
    long long best = 0, sum = 0, x;
    scanf("%d %lld", &n, &best);
    sum = best;
    while (--n) {
        scanf("%lld", &x);
        sum += x;
        if (sum > best) best = sum;
        if (sum < 0) sum = 0;
    }
    printf("%lld\n", best);
}
