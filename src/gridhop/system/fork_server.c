/* A launcher for one compiled program, which runs it in copies of its own process.
 *
 * It is preloaded, so it stops the program before the first of the program's own lines. It serves
 * as launcher.py does, through standard input. It leaves the heap and C's streams untouched. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
#error Only glibc gives a constructor the arguments of the program.
#endif

#define LINK 0
#define REPLY_BYTES 64

static char request[1 << 16];
static int streams[3];
static volatile pid_t parent, running;

static void reply(long first, long second) {
    static char text[REPLY_BYTES + 1];
    snprintf(text, sizeof text, "%31ld %32ld", first, second);
    if (send(LINK, text, REPLY_BYTES, MSG_NOSIGNAL) < 0) _exit(1);
}

static void receive_request(void) {
    static unsigned char size[4];
    static union { struct cmsghdr header; char room[CMSG_SPACE(sizeof streams)]; } attached;
    struct iovec part = {size, sizeof size};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1, .msg_control = &attached,
                             .msg_controllen = sizeof attached};
    if (recvmsg(LINK, &message, 0) != sizeof size || size[0] || size[1]) _exit(0);
    memcpy(streams, CMSG_DATA(&attached.header), sizeof streams);
    int length = size[2] << 8 | size[3];
    if (recv(LINK, request, length, MSG_WAITALL) != length) _exit(1);
}

static char *after(char *word) { return word + strlen(word) + 1; }

/* Every run has the environment and the number of arguments that this process started with. */
static void become_the_run(int count, char **arguments) {
    char *word = after(after(request));
    for (int i = 0; i < count; i++, word = after(word)) arguments[i] = word;
    for (int i = 0; i < 3; i++) dup2(streams[i], i);
    signal(SIGALRM, SIG_DFL);
}

/* If gridhop is killed, nothing else would end a program that hangs. */
static void end_if_orphaned(int signal_number) {
    if (getppid() == parent) return;
    if (running) kill(-running, SIGKILL);
    _exit(1);
}

static void report_the_end(void) {
    static struct rusage usage;
    int status = 0;
    wait4(running, &status, 0, &usage);
    running = 0;
    reply(WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), usage.ru_maxrss * 1024);
}

/* These make and end a std::ios_base::Init. A program in C has neither. */
extern void start_iostreams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_iostreams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

/* Setting up cin and cout takes as long as a short run. GCC 13 does it this early by itself. */
static void set_up_iostreams(void) {
    static char init;
    if (start_iostreams && flush_iostreams) start_iostreams(&init), flush_iostreams(&init);
}

__attribute__((constructor)) static void serve(int count, char **arguments) {
    static const struct itimerval twice_a_second = {{0, 500000}, {0, 500000}};
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    set_up_iostreams();
    parent = getppid();
    signal(SIGALRM, end_if_orphaned);
    setitimer(ITIMER_REAL, &twice_a_second, NULL);
    if (send(LINK, "!", 1, MSG_NOSIGNAL) < 0) _exit(1);
    for (;;) {
        receive_request();
        pid_t pid = chdir(request) ? -1 : fork();
        int error = errno;
        if (pid >= 0) setpgid(pid, pid); /* Both do this, since either may come first. */
        if (!pid) become_the_run(count, arguments);
        for (int i = 0; i < 3; i++) close(streams[i]);
        if (!pid) {
            errno = 0;
            return;
        }
        reply(running = pid > 0 ? pid : 0, pid > 0 ? 0 : error);
        if (running) report_the_end();
    }
}
