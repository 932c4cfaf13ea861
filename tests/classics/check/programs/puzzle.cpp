// In the manner of the textbooks: gets, one array of moves, and a switch.
#include <cstdio>
#include <cstring>

char g[5][8];

int main() {
    int kase = 0, x = 0, y = 0;
    while (gets(g[0]) && strcmp(g[0], "Z")) {
        for (int i = 1; i < 5; i++) gets(g[i]);
        for (int i = 0; i < 25; i++)
            if (g[i / 5][i % 5] == ' ') x = i / 5, y = i % 5;
        char moves[30000];
        int n = 0, c;
        while ((c = getchar()) != '0') if (c != '\n') moves[n++] = c;
        getchar();
        bool ok = true;
        for (int i = 0; i < n && ok; i++) {
            int u = x, v = y;
            switch (moves[i]) {
                case 'A': u--; break;
                case 'B': u++; break;
                case 'L': v--; break;
                case 'R': v++; break;
                default: ok = false;
            }
            if (u < 0 || u > 4 || v < 0 || v > 4) ok = false;
            else g[x][y] = g[u][v], g[u][v] = ' ', x = u, y = v;
        }
        if (kase++) puts("");
        printf("Puzzle #%d:\n", kase);
        if (!ok) puts("This puzzle has no final configuration.");
        else for (int i = 0; i < 25; i++) printf("%c%c", g[i / 5][i % 5], i % 5 == 4 ? '\n' : ' ');
    }
}
