/* Puzzle, move by move. Moves are not stored, so a list may be of any length. */
#include <stdio.h>
#include <string.h>

static char board[5][16];
static int row, column, legal;

static int read_board(void) {
    for (int r = 0; r < 5; r++) {
        if (!fgets(board[r], sizeof board[r], stdin)) return 0;
        if (board[r][0] == 'Z' && strlen(board[r]) < 5) return 0;
        for (int c = 0; c < 5; c++)
            if (board[r][c] == ' ') row = r, column = c;
    }
    return 1;
}

static void slide(char move) {
    int r = row + (move == 'B') - (move == 'A');
    int c = column + (move == 'R') - (move == 'L');
    if (r < 0 || r > 4 || c < 0 || c > 4) {
        legal = 0;
        return;
    }
    board[row][column] = board[r][c];
    board[r][c] = ' ';
    row = r, column = c;
}

static void read_moves(void) {
    char move;
    while (scanf(" %c", &move) == 1 && move != '0')
        if (legal) slide(move);
    while (scanf("%c", &move) == 1 && move != '\n') continue;
}

int main(void) {
    for (int number = 1; read_board(); number++) {
        legal = 1;
        read_moves();
        if (number > 1) printf("\n");
        printf("Puzzle #%d:\n", number);
        if (!legal) printf("This puzzle has no final configuration.\n");
        for (int r = 0; r < 5 && legal; r++) {
            const char *b = board[r];
            printf("%c %c %c %c %c\n", b[0], b[1], b[2], b[3], b[4]);
        }
    }
    return 0;
}
