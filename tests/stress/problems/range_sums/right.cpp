#include <cstdio>

long long tree[200005], a[200005];
int n;
void set(int i, long long x) {
    for (int j = i; j <= n; j += j & -j) tree[j] += x - a[i];
    a[i] = x;
}
long long sum(int i) { return i ? tree[i] + sum(i & (i - 1)) : 0; }
int main() {
    int q, kind, x, y;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &x), set(i, x);
    while (q--) {
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) set(x, y);
        else printf("%lld\n", sum(y) - sum(x - 1));
    }
}
