#include <algorithm>
#include <cstdio>
using namespace std;

pair<int, int> meeting[100005];
int main() {
    int n, count = 0, now = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &meeting[i].second, &meeting[i].first);
    sort(meeting, meeting + n);
    for (int i = 0; i < n; i++)
        if (meeting[i].second >= now) now = meeting[i].first, count++;
    printf("%d\n", count);
}
