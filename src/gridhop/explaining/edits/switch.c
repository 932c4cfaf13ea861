/* Runs before a program that has all its edits in it. sifting.py says what the file asks for. */
#define _DEFAULT_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

static void start_child(int output, long microseconds, long most_bytes) {
    struct itimerval timer = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
    struct rlimit size = {most_bytes, most_bytes}, no_core = {0, 0};
    setitimer(ITIMER_PROF, &timer, 0);
    setrlimit(RLIMIT_FSIZE, &size);
    setrlimit(RLIMIT_CORE, &no_core);
    lseek(0, 0, SEEK_SET);
    dup2(output, 1);
    dup2(open("/dev/null", O_WRONLY), 2);
}

/* Only a child returns, with the number of its edit. */
static int sift(const int *edits, int count, long microseconds, long most_bytes) {
    int output = open("gridhop-output", O_RDWR | O_CREAT, 0600);
    char *printed = malloc(most_bytes), *hex = malloc(2 * most_bytes + 2);
    unlink("gridhop-output");
    for (int i = 0; i < count; i++) {
        int status = 1;
        pid_t child = fork();
        if (!child) return start_child(output, microseconds, most_bytes), edits[i];
        struct rusage used;
        wait4(child, &status, 0, &used);
        long spent = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L;
        spent += used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        long size = status ? 0 : pread(output, printed, most_bytes, 0);
        char head[64];
        write(1, head, sprintf(head, "%d %d %ld ", edits[i], status, spent));
        for (long at = 0; at < size; at++) sprintf(hex + 2 * at, "%02x", (unsigned char)printed[at]);
        hex[2 * size] = '\n';
        write(1, hex, 2 * size + 1);
        ftruncate(output, 0), lseek(output, 0, SEEK_SET);
    }
    _exit(0);
}
#endif

int gridhop_choose(void) {
    long microseconds = 0, most_bytes = 0;
    int count = 0;
    FILE *file = fopen("gridhop-edits", "r");
    fscanf(file, "%ld %ld %d", &microseconds, &most_bytes, &count);
    int *edits = calloc(count, sizeof *edits);
    for (int i = 0; i < count; i++) fscanf(file, "%d", &edits[i]);
    fclose(file);
#ifndef _WIN32
    if (microseconds) return sift(edits, count, microseconds, most_bytes);
#endif
    return edits[0];
}
