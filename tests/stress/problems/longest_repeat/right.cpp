#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

char s[100005];
int main() {
    scanf("%s", s);
    int n = strlen(s), best = 0, run = 1;
    for (int i = 1; i <= n; i++) {
        if (s[i] == s[i - 1]) run++;
        else best = max(best, run), run = 1;
    }
    printf("%d\n", best);
}
