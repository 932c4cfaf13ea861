#include <cstdio>

int seen[100005];
int main() {
    int cases, n, x;
    scanf("%d", &cases);
    for (int t = 1; t <= cases; t++) {
        int count = 0;
        for (scanf("%d", &n); n--; seen[x] = t) scanf("%d", &x), count += seen[x] != t;
        printf("%d\n", count);
    }
}
