/* Stands in for the little of Windows that a generator uses to seed itself. */
#pragma once
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#undef RAND_MAX
#define RAND_MAX 32767

typedef unsigned int DWORD;
struct _timeb {
    time_t time;
    unsigned short millitm;
};

static inline void _ftime(struct _timeb *result) {
    struct timeval now;
    gettimeofday(&now, NULL);
    result->time = now.tv_sec;
    result->millitm = now.tv_usec / 1000;
}

static inline DWORD GetTickCount(void) {
    struct _timeb now;
    _ftime(&now);
    return now.time * 1000 + now.millitm;
}

#define GetTickCount64 GetTickCount
#define Sleep(milliseconds) ((void)0)
