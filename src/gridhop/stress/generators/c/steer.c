/* Chooses every random value of a C or C++ generator, as steer.h asks for them.
 *
 * The plan of a run is in the file PLAN or on standard input, and `program.py` describes it. The
 * strategies mean what they mean in draws/picks.py. Draws that are recorded go to the file RECORD.
 * The counts in `finish` go to standard error, since most runs can then do without a file. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef GRIDHOP_AS_ON_WINDOWS
#undef RAND_MAX
#define RAND_MAX 32767
#endif

#define PLAN "gridhop-plan"
#define RECORD "gridhop-draws"
#define MOST_SITES 4096
#define MOST_STREAMS 4093
#define MOST_CONSTANTS 64
#define DEEPEST 64
#define LARGEST_SIZE 10000000
#define HUGE_VALUE 4000000000000000000LL
#define FRACTIONS (1LL << 53)
#define FRACTION_MARGIN (1LL << 22)
#define CALLER ((char *)__builtin_return_address(0))

typedef long long Value;

/* Signed overflow. The compiler calls these. They note it, and let the result wrap. */

static int has_overflowed;

#ifdef __clang__
#define NOTING(name) \
    void __ubsan_handle_##name##_overflow(void) { has_overflowed = 1; }
NOTING(add) NOTING(sub) NOTING(mul) NOTING(negate) NOTING(divrem)
#else
#define NOTING(name, Type, sign)                                              \
    Type name(Type a, Type b) {                                               \
        Type wrapped = (uint64_t)a sign (uint64_t)b;                          \
        has_overflowed |= fabs((double)a sign (double)b - wrapped) > 1e9;     \
        return wrapped;                                                       \
    }
#define NOTING_ALL(size, Type)                                                \
    NOTING(__addv##size##3, Type, +)                                          \
    NOTING(__subv##size##3, Type, -)                                          \
    NOTING(__mulv##size##3, Type, *)                                          \
    Type __negv##size##2(Type a) { return __subv##size##3(0, a); }            \
    Type __absv##size##2(Type a) { return a < 0 ? __negv##size##2(a) : a; }
NOTING_ALL(si, int)
NOTING_ALL(di, long long)
#endif

/* Random numbers: SplitMix64. */

static uint64_t next_bits(uint64_t *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return z ^ z >> 31;
}

static uint64_t span(Value low, Value high) { return (uint64_t)high - (uint64_t)low; }

static Value between(uint64_t *rng, Value low, Value high) {
    uint64_t count = span(low, high) + 1, bits = next_bits(rng);
    return (Value)((uint64_t)low + (count ? bits % count : bits));
}

static int chance(uint64_t *rng, Value percent) { return between(rng, 0, 99) < percent; }

static Value clamped(Value value, Value low, Value high) {
    return value < low ? low : value > high ? high : value;
}

static Value simplest(Value low, Value high) { return clamped(0, low, high); }

/* Returns a value within `reach` of `centre`, and in the range. */
static Value around(uint64_t *rng, Value centre, uint64_t reach, Value low, Value high) {
    return between(rng, span(low, centre) > reach ? (Value)(centre - reach) : low,
                   span(centre, high) > reach ? (Value)(centre + reach) : high);
}

static int bit_length(uint64_t number) { return number ? 64 - __builtin_clzll(number) : 0; }

/* Strategies. */

enum { UNIFORM, NEAR_SIMPLEST, NEAR_TOP, NEAR_BOTTOM, SCALED_DOWN, ANY_LENGTH, NEAR_ROUND_NUMBER,
       MOSTLY, DRIFTING, IN_RUNS, REPEATING, FOLLOWING, ECHOING, KINDS };

/* Each kind's name and settings: n is a number, and s is another strategy. */
static const char *const kinds[KINDS][2] = {
    {"uniform", ""},     {"near_simplest", "n"}, {"near_top", "n"},         {"near_bottom", "n"},
    {"scaled_down", "n"}, {"any_length", ""},    {"near_round_number", ""}, {"mostly", "nss"},
    {"drifting", "snn"}, {"in_runs", "sn"},      {"repeating", "sn"},       {"following", "n"},
    {"echoing", "s"},
};

typedef struct Strategy {
    int kind;
    Value numbers[2];
    struct Strategy *inner[2];
    Value picked, last[4];
} Strategy;

typedef struct {
    Value seed, ceiling, is_echoed;
    Strategy *first, *usual;
} SitePlan;

typedef struct {
    uint32_t name;
    int is_used, is_met;
    uint64_t rng;
    Value draws, *replayed, replayed_count;
    SitePlan plan;
} Site;

static Value budget, stuck_after, is_recorded, milliseconds, is_replay, draws;
static Value plan_count[2], site_count[2]; /* For whole numbers, and for fractions. */
static SitePlan *plans[2];
static Site sites[MOST_SITES];
static Value earlier[512], earlier_count;
static Value constants[MOST_CONSTANTS];
static FILE *plan_file, *record, *reply;

static Value earlier_value(Value back) { return earlier[(earlier_count - 1 - back) % 512]; }

static Value any_earlier(uint64_t *rng) {
    return earlier_value(between(rng, 0, (earlier_count < 512 ? earlier_count : 512) - 1));
}

static Value any_length(uint64_t *rng, Value low, Value high) {
    Value bits = between(rng, 0, bit_length(span(low, high)));
    return around(rng, simplest(low, high), 1ULL << (bits < 63 ? bits : 63), low, high);
}

static Value near_round_number(uint64_t *rng, Value low, Value high) {
    Value value = clamped(any_length(rng, low, high), -HUGE_VALUE, HUGE_VALUE);
    Value size = value ? llabs(value) : 1, ten = 1, root = (Value)sqrt((double)size);
    for (int digits = bit_length(size) * 3 / 10; digits > 0; digits--) ten *= 10;
    Value round[] = {1LL << bit_length(size), ten, size / ten * ten, root * root};
    Value beside[] = {-1, 0, 0, 1};
    size = round[between(rng, 0, 3)];
    return clamped((value > 0 ? size : -size) + beside[between(rng, 0, 3)], low, high);
}

static Value echo(uint64_t *rng) {
    uint64_t a = any_earlier(rng), b = any_earlier(rng); /* Unsigned, so that they may wrap. */
    uint64_t echoes[] = {a, a, a, a, a - 1, a + 1, -a, 2 * a, a + b, a - b, a * b};
    return (Value)echoes[between(rng, 0, 10)];
}

/* `top` is the value that probably gives the generator its largest result. */
static Value pick(Strategy *s, uint64_t *rng, Value low, Value high, Value top) {
    Value number = s->numbers[0], value, *last = s->last, before = s->picked++;
    switch (s->kind) {
    case NEAR_SIMPLEST: return around(rng, simplest(low, high), number, low, high);
    case NEAR_TOP: return around(rng, top, number, low, top);
    case NEAR_BOTTOM: return around(rng, low, number, low, high);
    case SCALED_DOWN: return between(rng, low, clamped(high >> number, low, high));
    case ANY_LENGTH: return any_length(rng, low, high);
    case NEAR_ROUND_NUMBER: return near_round_number(rng, low, high);
    case MOSTLY: return pick(s->inner[!chance(rng, number)], rng, low, high, top);
    case DRIFTING:
        if (!before) return *last = pick(s->inner[0], rng, low, high, top);
        value = clamped(*last, -HUGE_VALUE, HUGE_VALUE) + between(rng, number, s->numbers[1]);
        return *last = clamped(value, low, high);
    case IN_RUNS:
        if (before && low <= *last && *last <= high && chance(rng, number)) return *last;
        return *last = pick(s->inner[0], rng, low, high, top);
    case REPEATING:
        last += before % number;
        if (before >= number) return *last = clamped(*last, low, high);
        return *last = pick(s->inner[0], rng, low, high, top);
    case FOLLOWING:
        if (earlier_count && chance(rng, 90)) {
            value = (Value)((uint64_t)earlier_value(0) + number);
            if (low <= value && value <= high) return value;
        }
        break;
    case ECHOING:
        if (earlier_count && chance(rng, 80)) {
            value = echo(rng);
            if (low <= value && value <= high) return value;
        }
        return pick(s->inner[0], rng, low, high, top);
    }
    return between(rng, low, high);
}

static Strategy *copied(const Strategy *original) {
    if (!original) return NULL;
    Strategy *copy = memcpy(malloc(sizeof *copy), original, sizeof *copy);
    for (int i = 0; i < 2; i++) copy->inner[i] = copied(original->inner[i]);
    return copy;
}

/* The plan, and the reply. */

static const char *read_word(void) {
    static char word[32];
    size_t length = 0;
    for (int c; (c = getc(plan_file)) > ' ' && length < sizeof word - 1;) word[length++] = (char)c;
    word[length] = 0;
    return word;
}

static Value read_number(void) { return strtoll(read_word(), NULL, 10); }

static Strategy *read_strategy(void) {
    const char *word = read_word();
    int kind = 0, numbers = 0, inner = 0;
    while (kind < KINDS && strcmp(word, kinds[kind][0])) kind++;
    if (kind == KINDS) return NULL;
    Strategy *strategy = calloc(1, sizeof *strategy);
    strategy->kind = kind;
    for (const char *setting = kinds[kind][1]; *setting; setting++) {
        if (*setting == 'n') strategy->numbers[numbers++] = read_number();
        else strategy->inner[inner++] = read_strategy();
    }
    return strategy;
}

static Site *slot_of(uint32_t name) {
    Site *site = &sites[name % MOST_SITES];
    for (int tries = 0; site->is_used && site->name != name && tries < MOST_SITES; tries++)
        site = &sites[(site - sites + 1) % MOST_SITES];
    return site;
}

static void read_strategies(void) {
    for (int is_fraction = 0; is_fraction < 2; is_fraction++) {
        plan_count[is_fraction] = read_number();
        plans[is_fraction] = calloc(plan_count[is_fraction], sizeof(SitePlan));
        for (Value i = 0; i < plan_count[is_fraction]; i++) {
            SitePlan *plan = &plans[is_fraction][i];
            plan->seed = read_number();
            plan->ceiling = read_number();
            plan->is_echoed = read_number();
            plan->first = read_strategy();
            plan->usual = read_strategy();
        }
    }
}

static void read_record(void) {
    for (Value left = read_number(); left > 0; left--) {
        uint32_t name = (uint32_t)read_number();
        Site *site = slot_of(name);
        site->name = name;
        site->is_used = 1;
        site->replayed_count = read_number();
        site->replayed = calloc(site->replayed_count, sizeof(Value));
        for (Value i = 0; i < site->replayed_count; i++) site->replayed[i] = read_number();
    }
}

static void finish(int is_abandoned) {
    if (record) fflush(record);
    fprintf(reply, "<gridhop-counts %ld %ld %ld %d %d>", (long)draws, (long)site_count[0],
            (long)site_count[1], is_abandoned, has_overflowed);
    fflush(reply);
    is_recorded = 0;
    if (is_abandoned) _exit(0);
}

static void finish_at_exit(void) { finish(0); }

static FILE *opened(FILE *file) {
    if (file) return file;
    perror(RECORD);
    _exit(1);
}

#if defined __APPLE__ && !defined __clang__
#define FIRST __attribute__((constructor)) /* GCC has no priorities there, so each draw asks too. */
#else
#define FIRST __attribute__((constructor(101)))
#endif

/* This runs before the generator's own globals are made, and before it can change its folder. */
FIRST static void start(void) {
    if (reply) return;
    if (!(plan_file = fopen(PLAN, "rb"))) plan_file = stdin;
    reply = opened(fdopen(dup(2), "wb")); /* The generator may close or move its own. */
    atexit(finish_at_exit);
    budget = read_number();
    stuck_after = read_number();
    if ((is_recorded = read_number())) record = opened(fopen(RECORD, "wb"));
    milliseconds = read_number();
    for (Value count = read_number(), i = 0; i < count; i++) {
        Value value = read_number();
        if (i < MOST_CONSTANTS) constants[i] = value;
    }
    if ((is_replay = read_number())) read_record();
    else read_strategies();
    if (plan_file != stdin) fclose(plan_file);
}

int gridhop_constant(int number, int own_value) {
    start();
    return number < MOST_CONSTANTS && constants[number] ? (int)constants[number] : own_value;
}

/* Streams. The values that follow a seed are kept, since the same seed must give them again. */

typedef struct gridhop_values {
    uint64_t seed;
    Value *values, count, room;
} Stream;

typedef struct { Stream *stream; Value at; } Cursor;

static Cursor *cursor; /* The draw that is under way belongs to this. */
static Cursor rand_cursor;
static int is_repeat, has_used_a_device;

int gridhop_tick(void) {
    static int ticks;
    return ticks++;
}

/* Steered values are often equal, but two real seeds from a device would not be. */
void gridhop_note_device(void) { has_used_a_device = 1; }

Cursor gridhop_seeded_with(unsigned long long seed) {
    static Stream *streams[MOST_STREAMS];
    Stream **slot = &streams[seed % MOST_STREAMS];
    if (!*slot || (*slot)->seed != seed || has_used_a_device) {
        *slot = calloc(1, sizeof **slot);
        (*slot)->seed = seed;
    }
    has_used_a_device = 0;
    return (Cursor){*slot, 0};
}

void gridhop_draw_from(Cursor *own) { cursor = own; }

static Value repeated(Value low, Value high) {
    Value value = cursor->stream->values[cursor->at++];
    uint64_t count = span(low, high) + 1;
    return low <= value && value <= high ? value : (Value)(low + (uint64_t)value % count);
}

static Value kept(Value value) {
    Stream *stream = cursor ? cursor->stream : NULL;
    if (!stream) return value;
    if (stream->count == stream->room)
        stream->values = realloc(stream->values, (stream->room = 2 * stream->room + 4) * sizeof value);
    cursor->at++;
    return stream->values[stream->count++] = value;
}

/* Sites. A site is named by the calls that led to it, which -finstrument-functions reports. A call
 * that is on the stack already adds nothing, so the depths of a recursion share their sites. */

static struct { uint32_t call, name; Value depth; } calls[DEEPEST];
static Value depth;
static unsigned call_count;

/* Addresses differ between runs, but distances within the program do not. */
static uint32_t place_of(char *address) {
    intptr_t distance = (intptr_t)address - (intptr_t)place_of;
    return -(1 << 26) < distance && distance < 1 << 26 ? (uint32_t)distance : 0;
}

static uint32_t name_with(uint32_t call) {
    uint64_t state = (uint64_t)calls[call_count % DEEPEST].name << 32 | call;
    return (uint32_t)next_bits(&state);
}

void __cyg_profile_func_enter(void *function, void *caller) {
    uint32_t call = place_of(caller);
    unsigned count = call_count;
    (void)function;
    depth++;
    for (unsigned i = 1; i <= count && i < DEEPEST; i++)
        if (calls[i].call == call) return;
    if (count >= DEEPEST - 1) return;
    calls[count + 1].name = name_with(call);
    calls[count + 1].call = call;
    calls[count + 1].depth = depth;
    call_count = count + 1;
}

void __cyg_profile_func_exit(void *function, void *caller) {
    unsigned count = call_count;
    (void)function, (void)caller;
    if (count && calls[count].depth >= depth) call_count = count - 1;
    depth--;
}

static Site *site_at(char *caller, int is_fraction) {
    start();
    uint32_t name = name_with(place_of(caller));
    Site *site = slot_of(name);
    if (site->is_met) return site;
    site->is_met = 1;
    Value number = site_count[is_fraction]++;
    site->name = name;
    site->is_used = 1;
    if (!is_replay) { /* With more sites than plans, the plans are used again. */
        site->plan = plans[is_fraction][number % plan_count[is_fraction]];
        site->plan.first = copied(site->plan.first);
        site->plan.usual = copied(site->plan.usual);
        site->rng = (uint64_t)site->plan.seed << 16 | number;
    }
    return site;
}

/* Draws. */

static Value new_value(Site *site, Value low, Value high, Value top, int is_range_hidden) {
    Value before = site->draws++, ceiling = site->plan.ceiling;
    if (is_replay) { /* After the record come ever wider values, so that a rejection loop ends. */
        if (before < site->replayed_count) return clamped(site->replayed[before], low, high);
        return around(&site->rng, simplest(low, high), before - site->replayed_count, low, high);
    }
    if (draws > stuck_after) return between(&site->rng, low, high);
    if (before < ceiling && 0 <= low && low <= ceiling && ceiling < high &&
        (high <= LARGEST_SIZE || is_range_hidden))
        high = top = ceiling;
    Strategy *strategy = !before && site->plan.first ? site->plan.first : site->plan.usual;
    Value value = pick(strategy, &site->rng, low, high, top);
    if (!before || site->plan.is_echoed) earlier[earlier_count++ % 512] = value;
    return value;
}

static Value chosen(Site *site, Value low, Value high, Value top, int is_range_hidden) {
    if (++draws > budget || (draws % 4096 == 0 && clock() * 1e3 / CLOCKS_PER_SEC > milliseconds))
        finish(1);
    is_repeat = cursor && cursor->stream && cursor->at < cursor->stream->count;
    return is_repeat ? repeated(low, high) : kept(new_value(site, low, high, top, is_range_hidden));
}

static Value recorded(Site *site, Value value, Value low, Value high) {
    Value draw[] = {site->name, value, simplest(low, high), high};
    if (is_recorded && !is_repeat) fwrite(draw, sizeof draw, 1, record);
    cursor = NULL;
    return value;
}

static Value drawn(Site *site, Value low, Value high) {
    return recorded(site, chosen(site, low, high, high, 0), low, high);
}

Value gridhop_between(Value low, Value high) {
    if (low > high) {
        fputs("It asked for a random number in a range that is empty.\n", stderr);
        abort();
    }
    return drawn(site_at(CALLER, 0), low, high);
}

/* A real run never meets the very ends, so a generator need not allow for them. */
static double fraction(char *caller) {
    Value value = drawn(site_at(caller, 1), 0, FRACTIONS - 2 * FRACTION_MARGIN);
    return (double)(value + FRACTION_MARGIN) / FRACTIONS;
}

double gridhop_fraction(void) { return fraction(CALLER); }

/* A repeat becomes the next number that is free, or else the highest. */
void gridhop_permutation(Value count, Value *order) {
    Site *site = site_at(CALLER, 0);
    Value *later = calloc(count + 1, sizeof *later), top = count - 1; /* It is 0 where free. */
    Cursor *own = cursor ? cursor : &rand_cursor; /* random_shuffle draws from rand. */
    for (Value i = 0; i < count; i++) {
        cursor = own;
        Value first = chosen(site, 0, count - 1, count - 1, 0), number = first;
        while (later[number]) number = later[number];
        for (Value next; (next = later[first]); first = next) later[first] = number;
        while (later[top]) top--;
        if (number == count) number = top;
        later[number] = number + 1;
        order[i] = recorded(site, number, 0, count - 1);
    }
    free(later);
}

static Value next_modulus, next_offset;

/* The source says that the next raw value is used as `value % modulus + offset`. */
void gridhop_expect(Value modulus, Value offset) {
    next_modulus = 0 < modulus && modulus < HUGE_VALUE ? modulus : 0;
    next_offset = -HUGE_VALUE < offset && offset < HUGE_VALUE ? offset : 0;
}

/* Returns a value of an engine whose largest is `most`. One whose use is unknown stays at or under
 * `assumed_most`. The largest itself is never given, since a real run would hardly meet it. */
static uint64_t raw(char *caller, uint64_t most, uint64_t assumed_most) {
    Site *site = site_at(caller, 0);
    Value modulus = next_modulus, offset = next_offset;
    next_modulus = 0;
    if (modulus) {
        Value count = (uint64_t)modulus < most ? modulus : (Value)most;
        return drawn(site, offset, offset + count - 1) - offset;
    }
    /* 1,999,999,999 is the largest remainder of most round moduli, but a value may be scaled too. */
    int is_wide = most >> 63;
    Value high = is_wide ? INT64_MAX : (Value)assumed_most;
    high -= (high >> 20) + 1; /* Divided by the largest as a float, it must still be below 1. */
    Value guess = is_wide ? 1999999999999999999LL : 1999999999;
    Value top = guess < high && site->plan.seed % 3 ? guess : high;
    uint64_t value = recorded(site, chosen(site, 0, high, top, 1), 0, high), half = 1ULL << 62;
    return is_wide && value > half ? half + (value - half) * 3 + value / 7 % 3 : value;
}

unsigned long long gridhop_raw(unsigned long long most) { return raw(CALLER, most, most); }

#ifndef GRIDHOP_RAND_MAX
#define GRIDHOP_RAND_MAX RAND_MAX
#endif

/* In `rand() * rand() % n`, a first factor of 1 leaves the second to give any remainder. */
int gridhop_first_factor(void) {
    if (RAND_MAX > 32767) return 1;
    cursor = &rand_cursor;
    return (int)raw(CALLER, RAND_MAX, RAND_MAX);
}

/* The linker prefers these to the C library's. */
#ifndef GRIDHOP_OWN_RAND
void srand(unsigned seed) { rand_cursor = gridhop_seeded_with(seed + (1ULL << 62)); }

int rand(void) {
    cursor = &rand_cursor;
    return (int)raw(CALLER, RAND_MAX, GRIDHOP_RAND_MAX);
}
#endif
#ifndef _WIN32
__attribute__((weak)) long random(void) { return (long)raw(CALLER, INT32_MAX, INT32_MAX); }
__attribute__((weak)) long lrand48(void) { return (long)raw(CALLER, INT32_MAX, INT32_MAX); }
__attribute__((weak)) double drand48(void) { return fraction(CALLER); }
#endif
