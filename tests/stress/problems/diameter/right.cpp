#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<int> next_to[100005];
int best;
int depth(int node, int parent) {
    int first = 0, second = 0;
    for (int other : next_to[node]) {
        if (other == parent) continue;
        int d = depth(other, node) + 1;
        if (d > first) second = first, first = d;
        else if (d > second) second = d;
    }
    best = max(best, first + second);
    return first;
}
int main() {
    int n, a, b;
    scanf("%d", &n);
    while (scanf("%d %d", &a, &b) == 2) next_to[a].push_back(b), next_to[b].push_back(a);
    depth(1, 0);
    printf("%d\n", best);
}
