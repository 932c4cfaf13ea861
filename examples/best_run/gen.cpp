#include <cstdio>
#include <cstdlib>
#include <ctime>

int main() {
    srand(time(0));
    int n = rand() % 200000 + 1;
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rand() % 2001 - 1000, i < n ? ' ' : '\n');
}
