#include <cstdio>

int degree[50005];
int main() {
    int n, a, b, count = 0;
    scanf("%d", &n);
    while (scanf("%d %d", &a, &b) == 2) degree[a]++, degree[b]++;
    for (int node = 1; node <= n; node++) count += degree[node] == 1;
    printf("%d\n", count);
}
