#include <algorithm>
#include <cstdio>
using namespace std;

long long best[100005];
int main() {
    int n, room, weight, value;
    scanf("%d %d", &n, &room);
    while (n--) {
        scanf("%d %d", &weight, &value);
        for (int w = room; w >= weight; w--) best[w] = max(best[w], best[w - weight] + value);
    }
    printf("%lld\n", best[room]);
}
