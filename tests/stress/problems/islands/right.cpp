#include <cstdio>

char grid[505][505];
int h, w;
void sink(int r, int c) {
    if (r < 0 || c < 0 || r >= h || c >= w || grid[r][c] != '#') return;
    grid[r][c] = '.';
    sink(r + 1, c), sink(r, c + 1), sink(r, c - 1), sink(r - 1, c);
}
int main() {
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%s", grid[r]);
    int count = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++)
            if (grid[r][c] == '#') count++, sink(r, c);
    printf("%d\n", count);
}
