#include <algorithm>
#include <cstdio>
using namespace std;

int a[200005];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    sort(a, a + n);
    long long pairs = 0;
    for (int i = 1, run = 0; i < n; i++) {
        run = a[i] == a[i - 1] ? run + 1 : 0;
        pairs += run;
    }
    printf("%lld\n", pairs);
}
