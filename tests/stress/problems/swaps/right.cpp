#include <algorithm>
#include <cstdio>
using namespace std;

int p[200005];
int main() {
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
    for (int i = 1; i <= n; i++)
        while (p[i] != i) swap(p[i], p[p[i]]), count++;
    printf("%d\n", count);
}
