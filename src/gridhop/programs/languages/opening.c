/* A solution whose input is missing would go on with rubbish. So end it, and name the file. */
#include <stdio.h>
#include <stdlib.h>

const char *gridhop_opening(const char *name, const char *mode) {
    if (name && mode[0] == 'r') {
        FILE *file = fopen(name, "r");
        if (!file) {
            fprintf(stderr, "\nNo such file to read: %s\n", name);
            exit(1);
        }
        fclose(file);
    }
    return name;
}
