#include <cstdio>

long long x[105], y[105];
bool in_line(int a, int b, int c) {
    return (x[b] - x[a]) * (y[c] - y[a]) == (x[c] - x[a]) * (y[b] - y[a]);
}
int main() {
    int n;
    bool found = false;
    scanf("%d", &n);
    for (int a = 0; a < n; a++) {
        scanf("%lld %lld", &x[a], &y[a]);
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) found |= in_line(a, b, c);
    }
    puts(found ? "Yes" : "No");
}
