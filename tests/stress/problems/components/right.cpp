#include <cstdio>

int leader[100005];
int find(int a) { return leader[a] ? leader[a] = find(leader[a]) : a; }
int main() {
    int n, m, a, b;
    scanf("%d %d", &n, &m);
    while (m--) {
        scanf("%d %d", &a, &b);
        if (find(a) != find(b)) leader[find(a)] = find(b), n--;
    }
    printf("%d\n", n);
}
