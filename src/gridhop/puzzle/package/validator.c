/* Exits with 42 if standard input keeps to the statement, byte for byte, and with 43 if not. */
#include <stdio.h>
#include <stdlib.h>

static int puzzle = 1;

static void require(int holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "puzzle %d: %s\n", puzzle, rule);
    exit(43);
}

static void board(void) {
    int seen[128] = {0};
    for (int cell = 0; cell < 25; cell++) {
        int c = getchar();
        require(c == ' ' || (c >= 'A' && c <= 'Y'), "a cell is a blank or a letter from A to Y");
        require(!seen[c]++, "the cells all differ");
        if (cell % 5 == 4) require(getchar() == '\n', "a row has five cells");
    }
    require(seen[' '], "a board has a gap");
}

static void moves(void) {
    int c, before = '\n', count = 0;
    for (; (c = getchar()) != '0'; before = c) {
        int is_move = c == 'A' || c == 'B' || c == 'L' || c == 'R';
        require(is_move || (c == '\n' && before != '\n'), "moves are A, B, L and R, up to a 0");
        require((count += is_move) <= $max_moves, "too many moves");
    }
    require(getchar() == '\n', "a newline follows the 0");
}

int main(void) {
    for (int c; (c = getchar()) != 'Z'; puzzle++) {
        require(puzzle <= $max_cases, "too many puzzles");
        ungetc(c, stdin);
        board();
        moves();
    }
    require(puzzle > 1, "at least one puzzle");
    require(getchar() == '\n' && getchar() == EOF, "only a newline follows the Z");
    return 42;
}
