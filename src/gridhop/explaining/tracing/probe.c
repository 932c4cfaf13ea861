/* Counts the steps of a traced program, and logs those that the plan asks for, with all that the
 * program then holds. plan.py and log.py say what the two files mean.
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
#include "gridhop_showing.c"

#define MOST_RANK 8
#define SMALL 16             /* A number has at most so many bytes. */
#define CLEARED_BYTES 65536  /* A larger local array would take too long to clear in each call. */
#define NEWEST 64            /* Only so many unset or watched variables are looked at. */

#define LIST(Type, name) static struct { Type *items; int count, room; } name
#define PUSHED(list)                                                                               \
    (list.count == list.room                                                                       \
         ? list.items = realloc(list.items, (list.room = 2 * list.room + 64) * sizeof *list.items) \
         : 0,                                                                                      \
     memset(&list.items[list.count], 0, sizeof *list.items), &list.items[list.count++])
#define LAST(list) (&list.items[list.count - 1])

/* An unset byte is zero while the program's own lines may read it. While other code may write it,
 * it holds bait instead, so that a zero which is written there can be told from none. */
enum { UNSET, SET, BAITED };
#define BAIT ((char)0xA5)

typedef struct {
    int variable, rank;
    const char *address;
    gridhop_shower *show_cell; /* A slot that a jump has passed over has none. */
    long sizes[MOST_RANK + 1];
    char *logged, *watched; /* These are its text when it was last logged, and last looked at. */
    char *marks;            /* A local that starts with no value has one of these for each byte. */
} Variable;

typedef struct {
    long long serial;
    int function, first_variable;
} Call;

/* Each statement that has begun and not ended has one of these. */
typedef struct {
    long long number;
    int statement, is_recorded, values, first_pending;
    int is_newest, has_written, is_flagged;
} Step;

/* A place that the step may change, and that is looked at again when it ends. */
typedef struct {
    const void *address;
    gridhop_shower *show;
    long size;
    int number;
    char before[SMALL];
} Pending;

static struct { long long total, current, printed_by, runs[1]; } *counts;
static struct {
    long long most_runs, most_steps, last_step, offset, *window, *windows_end;
    char *is_watched;
    int is_watching, flagged;
} plan;
LIST(Variable, globals);
LIST(Variable, locals);
LIST(int, unset_locals);
LIST(int, watched_locals);
LIST(Call, calls);
LIST(Step, steps);
LIST(Pending, pending);
static long long calls_made;
static int log_file, first_unrecorded = -1, last_unrecorded = -1;

void (*gridhop_flush_streams)(void);

/* The files. */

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

static void read_plan(void) {
    int file = open("gridhop-trace-plan", O_RDONLY | O_BINARY);
    long size = lseek(file, 0, SEEK_END);
    long long *words = malloc(size);
    if (lseek(file, 0, SEEK_SET) || read(file, words, size) != size) _exit(125);
    close(file);
    plan.most_runs = words[0], plan.most_steps = words[1];
    plan.last_step = words[2], plan.offset = words[3], plan.is_watching = words[4] > 0;
    plan.is_watched = calloc(gridhop_variables + 1, 1);
    for (int i = 0; i < words[4]; i++) plan.is_watched[words[5 + i]] = 1;
    plan.window = words + 5 + words[4];
    plan.windows_end = words + size / sizeof *words;
}

static void start(void) {
    counts = mapped("gridhop-trace-counts", (3 + gridhop_statements) * sizeof(long long));
    log_file = open("gridhop-trace-log", O_WRONLY | O_CREAT | O_TRUNC | O_BINARY, 0600);
    read_plan();
}

static void logged(const char *format, ...) {
    static char line[2 * ROOM + 200];
    va_list values;
    va_start(values, format);
    int count = vsnprintf(line, sizeof line, format, values);
    va_end(values);
    if (write(log_file, line, count) != count) _exit(125);
}

static long long offset_in(FILE *stream) {
    if (gridhop_flush_streams) gridhop_flush_streams();
    fflush(stream);
#ifdef _WIN32
    _setmode(fileno(stream), O_BINARY); /* A CR would put the offsets out. */
#endif
    return lseek(fileno(stream), 0, SEEK_CUR);
}

static void mark(char kind, int number) {
    long long printed = offset_in(stdout), errors = offset_in(stderr);
    logged("%c %d %d %lld %d %d %lld %lld\n", kind, number, steps.count, counts->total,
           first_unrecorded, last_unrecorded, printed, errors);
    first_unrecorded = last_unrecorded = -1;
}

/* Variables. */

static void drop_locals_from(int first) {
    for (; locals.count > first; locals.count--) {
        Variable *gone = LAST(locals);
        if (gone->logged || gone->watched || gone->marks)
            free(gone->logged), free(gone->watched), free(gone->marks);
    }
    while (unset_locals.count && *LAST(unset_locals) >= first) unset_locals.count--;
    while (watched_locals.count && *LAST(watched_locals) >= first) watched_locals.count--;
}

/* Each statement knows how many variables its function has in scope. */
void gridhop_scope(int slots) {
    if (!gridhop_is_busy && calls.count) drop_locals_from(LAST(calls)->first_variable + slots);
}

char gridhop_declare(int slot, int variable, int is_unset, const void *address,
                     gridhop_shower *show_cell, int rank, ...) {
    if (gridhop_is_busy) return 0;
    if (!counts) start();
    if (slot >= 0) {
        gridhop_scope(slot);
        while (locals.count < LAST(calls)->first_variable + slot) PUSHED(locals);
        if (plan.is_watched[variable]) *PUSHED(watched_locals) = locals.count;
    }
    Variable *new = slot < 0 ? PUSHED(globals) : PUSHED(locals);
    new->variable = variable, new->address = address, new->show_cell = show_cell, new->rank = rank;
    va_list sizes;
    va_start(sizes, rank);
    for (int i = 0; i <= rank; i++) new->sizes[i] = va_arg(sizes, size_t);
    va_end(sizes);
    if (slot < 0 && plan.is_watched[variable])
        new->watched = strdup(gridhop_value_text(address, show_cell, rank, new->sizes, 0));
    if (steps.count) LAST(steps)->has_written = 1;
    if (is_unset) {
        /* An optimizing compiler mostly takes an unset number for 0, so the runs then agree. */
        if (new->sizes[0] <= CLEARED_BYTES) memset((void *)address, 0, new->sizes[0]);
        new->marks = calloc(new->sizes[0] + 1, 1);
        *PUSHED(unset_locals) = locals.count - 1;
    }
    return 0;
}

static Variable *unset_local_at(const char *address) {
    for (int i = unset_locals.count - 1; i >= 0 && i >= unset_locals.count - NEWEST; i--) {
        Variable *local = &locals.items[unset_locals.items[i]];
        if (address >= local->address && address < local->address + local->sizes[0]) return local;
    }
    return 0;
}

int gridhop_is_unset(const void *address, long size) {
    const char *bytes = address;
    Variable *local = unset_local_at(bytes);
    if (!local || local->marks[bytes - local->address] == SET) return 0;
    char untouched = local->marks[bytes - local->address] == BAITED ? BAIT : 0;
    for (long i = 0; i < size && local->sizes[0] <= CLEARED_BYTES; i++)
        if (bytes[i] != untouched) return 0;
    return 1;
}

static void bait(Variable *local, long at, long size) {
    char *bytes = (char *)local->address;
    long cell = local->sizes[local->rank];
    for (long end = at + size; at < end; at += cell) {
        if (local->marks[at] != UNSET) continue;
        int is_baited = local->sizes[0] <= CLEARED_BYTES && gridhop_is_unset(bytes + at, cell);
        if (is_baited) memset(bytes + at, BAIT, cell);
        memset(local->marks + at, is_baited ? BAITED : SET, cell);
    }
}

/* The program's own line is about to use this. */
static void reach(const void *address, long size, int use) {
    Variable *local = size ? unset_local_at(address) : 0;
    if (!local) return;
    long at = (const char *)address - local->address, whole = local->sizes[0];
    long cell = local->sizes[local->rank];
    if (size > cell) { /* A row may stand for the whole table, as in fill(a[0], a[0] + n * n, 0). */
        if (use != GRIDHOP_READ && !local->marks[whole]) bait(local, 0, whole);
        if (use != GRIDHOP_READ) local->marks[whole] = SET;
        return;
    }
    if (at + size > whole) return;
    if (local->marks[at] == BAITED && gridhop_is_unset(address, size)) {
        memset((void *)address, 0, size);
        memset(local->marks + at, UNSET, size);
        local->marks[whole] = UNSET;
    }
    if (use == GRIDHOP_SET && size == cell) bait(local, at, size); /* A scanf may fail. */
    else if (use != GRIDHOP_READ) memset(local->marks + at, SET, size);
}

void gridhop_handed_on(const void *address, long size) {
    if (gridhop_is_busy) return;
    if (steps.count) LAST(steps)->has_written = 1;
    reach(address, size, GRIDHOP_PASSED);
}

static const char *text_of(const Variable *one) {
    return gridhop_value_text(one->address, one->show_cell, one->rank, one->sizes, 0);
}

static int is_renewed(char **kept, const char *text) {
    if (*kept && !strcmp(*kept, text)) return 0;
    free(*kept);
    *kept = strdup(text);
    return 1;
}

/* All that the program holds. */

LIST(Variable *, large_ones); /* These have been read for this state. A reference need not be. */

static const char *text_now(Variable *one) {
    if (one->sizes[0] <= SMALL) return text_of(one);
    for (int i = 0; i < large_ones.count; i++) {
        Variable *other = large_ones.items[i];
        if (other->address == one->address && other->show_cell == one->show_cell) return other->logged;
    }
    *PUSHED(large_ones) = one;
    return text_of(one);
}

static void log_variables(long long serial, Variable *first, int count) {
    for (Variable *one = first; one < first + count; one++)
        if (one->show_cell && is_renewed(&one->logged, text_now(one)))
            logged("V %lld %d %d %llu:%ld %s\n", serial, (int)(one - first), one->variable,
                   (unsigned long long)(size_t)one->address, one->sizes[0], one->logged);
}

static void log_state(char kind) {
    static char shown[(GRIDHOP_OUTER_CALLS + GRIDHOP_INNER_CALLS + 2) * 50];
    char *end = shown + sprintf(shown, "0,-1,%d", globals.count);
    large_ones.count = 0;
    log_variables(0, globals.items, globals.count);
    for (int i = 0; i < calls.count; i++) {
        if (i == GRIDHOP_OUTER_CALLS && calls.count - GRIDHOP_INNER_CALLS > i) {
            end += sprintf(end, " %d", calls.count - GRIDHOP_INNER_CALLS - i);
            i = calls.count - GRIDHOP_INNER_CALLS;
        }
        Call *call = &calls.items[i];
        int count = (i + 1 < calls.count ? call[1].first_variable : locals.count) - call->first_variable;
        log_variables(call->serial, locals.items + call->first_variable, count);
        end += sprintf(end, " %lld,%d,%d", call->serial, call->function, count);
    }
    logged("%c %s\n", kind, shown);
}

/* Watching. */

static int has_changed(Variable *one, const Step *step) {
    if (one->sizes[0] > SMALL && !step->has_written) return 0;
    const char *text = text_of(one);
    return is_renewed(&one->watched, text) && strcmp(text, "_");
}

static void flag(Step *step) {
    if (step->is_flagged) return;
    step->is_flagged = 1;
    logged("K %lld\n", step->number);
    if (++plan.flagged > GRIDHOP_MOST_WATCHED) plan.is_watching = 0;
}

static void look_at_the_watched(Step *step) {
    for (int i = 0; i < globals.count; i++)
        if (globals.items[i].watched && has_changed(&globals.items[i], step)) flag(step);
    for (int i = watched_locals.count - 1; i >= 0 && i >= watched_locals.count - NEWEST; i--)
        if (has_changed(&locals.items[watched_locals.items[i]], step)) flag(step);
}

/* Calls and steps. */

char gridhop_call(int function) {
    if (gridhop_is_busy) return 0;
    if (!counts) start();
    if (steps.count) {
        Step *caller = LAST(steps);
        if (plan.is_watching) look_at_the_watched(caller);
        if (caller->is_recorded && caller->is_newest) log_state('C');
        caller->is_newest = 0;
    }
    Call call = {++calls_made, function, locals.count};
    *PUSHED(calls) = call;
    return 0;
}

void gridhop_leave(const char *guard) {
    if ((void)guard, gridhop_is_busy) return;
    gridhop_scope(0);
    calls.count--;
}

static int is_wanted(int statement, long long number) {
    while (plan.window < plan.windows_end && number >= plan.window[1]) plan.window += 2;
    int is_in_a_window = plan.window < plan.windows_end && number >= plan.window[0];
    return (counts->runs[statement] < plan.most_runs || is_in_a_window) && plan.most_steps-- > 0;
}

char gridhop_begin(int statement, int slots) {
    if (gridhop_is_busy) return 0;
    long long number = counts->total;
    if (number == plan.last_step) _exit(0);
    int is_time_to_look = plan.offset >= 0 && !counts->printed_by && number % GRIDHOP_LOOK_EVERY == 0;
    if (is_time_to_look && offset_in(stdout) > plan.offset) counts->printed_by = number;
    gridhop_scope(slots);
    int is_recorded = is_wanted(statement, number);
    counts->runs[statement]++;
    counts->total++;
    counts->current = statement;
    if (is_recorded) {
        mark('B', statement);
        log_state('S');
    } else {
        if (first_unrecorded < 0 || statement < first_unrecorded) first_unrecorded = statement;
        if (statement > last_unrecorded) last_unrecorded = statement;
    }
    Step step = {number, statement, is_recorded, 0, pending.count, 1, 0, 0};
    *PUSHED(steps) = step;
    return 0;
}

static const char *brief(const void *address, gridhop_shower *show, long size) {
    return gridhop_value_text(address, show, 0, &size, 1);
}

static void end(int result) {
    if (gridhop_is_busy || !steps.count) return;
    Step *step = &steps.items[--steps.count];
    if (step->is_recorded) mark('E', result);
    for (Pending *one = pending.items + step->first_pending; one < pending.items + pending.count; one++) {
        if (step->is_recorded) logged("W %d %s\n", one->number, brief(one->address, one->show, one->size));
        else if (memcmp(one->before, one->address, one->size)) flag(step);
    }
    pending.count = step->first_pending;
    if (step->is_recorded) log_state('A');
    if (plan.is_watching) look_at_the_watched(step);
    if (steps.count) counts->current = LAST(steps)->statement;
}

void gridhop_end(const char *guard) { (void)guard, end(-1); }

int gridhop_condition(int result) { return end(result), result; }

/* What a step reads, sets and returns. */

int gridhop_is_recording(void) { return !gridhop_is_busy && steps.count && LAST(steps)->is_recorded; }

static void log_touch(int site, int use, const void *address, gridhop_shower *show, long size) {
    Step *step = LAST(steps);
    if (step->values >= GRIDHOP_MOST_VALUES) return;
    Pending later = {address, show, size, step->values++, ""};
    step->is_newest = 1;
    logged("R %d %s\n", site, use == GRIDHOP_SET ? "" : brief(address, show, size));
    if (use != GRIDHOP_READ) *PUSHED(pending) = later;
}

void gridhop_touched(int site, int variable, int use, const void *address, gridhop_shower *show,
                     long size) {
    if (gridhop_is_busy) return;
    if (gridhop_is_recording()) log_touch(site, use, address, show, size);
    reach(address, size, use);
    if (use == GRIDHOP_READ) return;
    if (steps.count) LAST(steps)->has_written = 1;
    /* The cell may lie past the part of a watched array that is read. */
    int is_a_cell = use != GRIDHOP_PASSED && size && size <= SMALL;
    if (is_a_cell && steps.count && plan.is_watching && plan.is_watched[variable]) {
        Pending *cell = PUSHED(pending);
        cell->address = address, cell->size = size;
        memcpy(cell->before, address, size);
    }
}

void gridhop_indexed(int site, const void *address, gridhop_shower *show, long size) {
    if (gridhop_is_recording() && LAST(steps)->values < GRIDHOP_MOST_VALUES)
        logged("I %d %s\n", site, brief(address, show, size));
}

void gridhop_returned(const void *address, gridhop_shower *show, long size) {
    if (gridhop_is_recording()) logged("T %s\n", brief(address, show, size));
}
