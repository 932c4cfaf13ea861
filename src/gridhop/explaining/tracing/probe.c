/* Counts the steps of a traced program, and logs the first ones. log.py says what each line means.
 *
 * The counts are in a mapped file, so that they are there however the program ends. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/mman.h>
#define O_BINARY 0
#endif

#include "gridhop_probe.h"

#define LONGEST_VALUE 200

typedef struct {
    const void *address;
    gridhop_shower *show;
    long size;
    int site, number;
} Pending;

/* Each statement that has begun and not ended has one of these. */
typedef struct {
    int statement, is_recorded, values, first_pending;
} Open;

static struct { long long total, current, runs[1]; } *counts;
static Open *open_steps;
static Pending *pending;
static int depth, room, pending_count, pending_room, recorded, log_file;
static int first_unrecorded = -1, last_unrecorded = -1;
static char value[LONGEST_VALUE + 8];
static size_t value_length;

int gridhop_is_busy;
void (*gridhop_flush_streams)(void);

static void *mapped(const char *name, long size) {
    int file = open(name, O_RDWR | O_CREAT | O_TRUNC | O_BINARY, 0600);
    void *zeros = calloc(size, 1);
    if (file < 0 || write(file, zeros, size) != size) _exit(125);
    free(zeros);
#ifdef _WIN32
    HANDLE mapping = CreateFileMappingA((HANDLE)_get_osfhandle(file), 0, PAGE_READWRITE, 0, 0, 0);
    return MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
#else
    return mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
#endif
}

static void start(void) {
    counts = mapped("gridhop-trace-counts", (2 + gridhop_statements) * sizeof(long long));
    log_file = open("gridhop-trace-log", O_WRONLY | O_CREAT | O_TRUNC | O_BINARY, 0600);
}

static void logged(const char *format, ...) {
    char line[LONGEST_VALUE + 200];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(line, sizeof line, format, values);
    va_end(values);
    if (write(log_file, line, length) != length) _exit(125);
}

static long long offset_in(FILE *stream) {
    fflush(stream);
#ifdef _WIN32
    _setmode(fileno(stream), O_BINARY); /* A CR would put the offsets out. */
#endif
    return lseek(fileno(stream), 0, SEEK_CUR);
}

static void mark(char kind, int number) {
    if (gridhop_flush_streams) gridhop_flush_streams();
    long long printed = offset_in(stdout), errors = offset_in(stderr);
    logged("%c %d %d %lld %d %d %lld %lld\n", kind, number, depth, counts->total, first_unrecorded,
           last_unrecorded, printed, errors);
    first_unrecorded = last_unrecorded = -1;
}

/* Steps. */

char gridhop_begin(int statement) {
    if (gridhop_is_busy) return 0;
    if (!counts) start();
    if (depth == room) open_steps = realloc(open_steps, (room = 2 * room + 64) * sizeof(Open));
    int is_recorded = counts->runs[statement]++ < GRIDHOP_MOST_RUNS && recorded < GRIDHOP_MOST_STEPS;
    counts->total++;
    counts->current = statement;
    if (is_recorded) {
        recorded++;
        mark('B', statement);
    } else {
        if (first_unrecorded < 0 || statement < first_unrecorded) first_unrecorded = statement;
        if (statement > last_unrecorded) last_unrecorded = statement;
    }
    Open step = {statement, is_recorded, 0, pending_count};
    open_steps[depth++] = step;
    return 0;
}

static const char *shown(const void *address, gridhop_shower *show, long size) {
    value_length = value[0] = 0;
    gridhop_is_busy++;
    int is_shown = show(address, size);
    gridhop_is_busy--;
    return is_shown ? value : 0;
}

static void end(int result) {
    if (gridhop_is_busy || !depth) return;
    Open step = open_steps[--depth];
    if (step.is_recorded) {
        mark('E', result);
        for (int i = step.first_pending; i < pending_count; i++) {
            const char *now = shown(pending[i].address, pending[i].show, pending[i].size);
            if (now) logged("W %d %s\n", pending[i].number, now);
        }
        pending_count = step.first_pending;
    }
    if (depth) counts->current = open_steps[depth - 1].statement;
}

void gridhop_end(const char *guard) { (void)guard, end(-1); }

int gridhop_condition(int result) { return end(result), result; }

/* Values. */

int gridhop_is_recording(void) {
    return !gridhop_is_busy && depth && open_steps[depth - 1].is_recorded;
}

void gridhop_touched(int site, int use, const void *address, gridhop_shower *show, long size) {
    Open *step = &open_steps[depth - 1];
    if (step->values >= GRIDHOP_MOST_VALUES) {
        if (step->values++ == GRIDHOP_MOST_VALUES) logged("F\n");
        return;
    }
    int number = step->values++;
    const char *before = use == GRIDHOP_SET ? 0 : shown(address, show, size);
    logged("R %d %llu %ld %s\n", site, (unsigned long long)(size_t)address, size, before ? before : "");
    if (use == GRIDHOP_READ) return;
    if (pending_count == pending_room)
        pending = realloc(pending, (pending_room = 2 * pending_room + 64) * sizeof(Pending));
    Pending later = {address, show, size, site, number};
    pending[pending_count++] = later;
}

void gridhop_indexed(int site, const void *address, gridhop_shower *show, long size) {
    if (open_steps[depth - 1].values >= GRIDHOP_MOST_VALUES) return;
    const char *index = shown(address, show, size);
    logged("I %d %s\n", site, index ? index : "?");
}

void gridhop_unset(int variable, const void *address, long size) {
    if (gridhop_is_recording())
        logged("U %d %llu %ld\n", variable, (unsigned long long)(size_t)address, size);
}

void gridhop_handed_on(const void *address, long size) {
    if (gridhop_is_recording()) logged("H %llu %ld\n", (unsigned long long)(size_t)address, size);
}

/* Writing a value. */

void gridhop_put(const char *text) {
    for (; *text && value_length < LONGEST_VALUE; text++) value[value_length++] = *text;
    if (*text && value_length == LONGEST_VALUE) value_length += sprintf(value + value_length, "...");
    value[value_length] = 0;
}

static void put(const char *format, ...) {
    char text[64];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    gridhop_put(text);
}

void gridhop_put_signed(long long number) { put("%lld", number); }

void gridhop_put_unsigned(unsigned long long number) { put("%llu", number); }

void gridhop_put_real(long double number, int digits) { put("%.*Lg", digits, number); }

void gridhop_put_text(const char *text, long length, char quote) {
    put("%c", quote);
    for (long i = 0; i < length && value_length < LONGEST_VALUE; i++) {
        unsigned char c = text[i];
        if (c == '\n') gridhop_put("\\n");
        else put(c < ' ' || c == 127 || (c > 127 && length == 1) ? "\\x%02x" : "%c", c);
    }
    put("%c", quote);
}

/* C has no templates, so these write its few kinds of value. */

#define SHOWER(name, Type, statement)                                                              \
    int gridhop_show_##name(const void *address, long size) {                                      \
        Type x = *(const Type *)address;                                                           \
        return (void)size, statement, 1;                                                           \
    }                                                                                              \
    int gridhop_show_##name##_array(const void *address, long size) {                              \
        long count = size / sizeof(Type);                                                          \
        for (long i = 0; i < count && i < GRIDHOP_MOST_ITEMS; i++)                                 \
            gridhop_put(i ? ", " : "["), gridhop_show_##name((const Type *)address + i, 0);        \
        return gridhop_put(count > GRIDHOP_MOST_ITEMS ? ", ...]" : "]"), 1;                        \
    }
SHOWER(char, char, gridhop_put_text(&x, 1, '\''))
SHOWER(byte, unsigned char, gridhop_put_signed(x))
SHOWER(short, short, gridhop_put_signed(x))
SHOWER(int, int, gridhop_put_signed(x))
SHOWER(long, long, gridhop_put_signed(x))
SHOWER(long_long, long long, gridhop_put_signed(x))
SHOWER(unsigned, unsigned, gridhop_put_unsigned(x))
SHOWER(unsigned_long, unsigned long, gridhop_put_unsigned(x))
SHOWER(unsigned_long_long, unsigned long long, gridhop_put_unsigned(x))
SHOWER(float, float, gridhop_put_real(x, 7))
SHOWER(double, double, gridhop_put_real(x, 16))
SHOWER(long_double, long double, gridhop_put_real(x, 19))

int gridhop_show_string(const void *address, long size) {
    const char *text = address;
    long start = size > 1 && !text[0] && text[1], length = 0; /* Many count from 1. */
    while (start + length < size && text[start + length]) length++;
    if (start) gridhop_put("[1...] ");
    return gridhop_put_text(text + start, length, '"'), 1;
}

int gridhop_show_nothing(const void *address, long size) { return (void)address, (void)size, 0; }
