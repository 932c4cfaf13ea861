// The sum of the numbers from place l to place r. Passes the sample and fails the judge.
#include <cstdio>
long long prefix[200001];

int main() {
    int n, l, r;
    scanf("%d %d %d", &n, &l, &r);
    for (int i = 1, x; i <= n; i++) {
        scanf("%d", &x);
        prefix[i] = prefix[i - 1] + x;
    }
    int sum = prefix[r] - prefix[l - 1];
    printf("%d\n", sum);
}
