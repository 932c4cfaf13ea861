#include <algorithm>
#include <cstdio>
using namespace std;

long long a[200005];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
    long long best = a[0];
    long long sum = 0;
    for (int i = 0; i < n; i++) {
        sum = max<long long>(sum, 0) + a[i];
        best = max<long long>(best, sum);
    }
    printf("%lld\n", best);
}
