/* Writes a traced program's values as text. values.py reads the marks that give a list its cells. */
#define OPEN "\x01"
#define NEXT "\x02"
#define CLOSE "\x03"
#define CUT "\x04"
#define OPEN_FIXED "\x05"

#define ROOM 60000 /* Past this, each list is cut at its next item. */
#define LONGEST_TEXT 200

int gridhop_is_busy; /* While this is set, the program's own code runs only to show a value. */

static char value[2 * ROOM];
static long length, room;
static int list_depth, deepest_list, cell_depth, is_brief;

void gridhop_put(const char *text) {
    while (*text && length < 2 * ROOM - 1) value[length++] = *text++;
}

static void put(const char *format, ...) {
    char text[80];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    gridhop_put(text);
}

void gridhop_put_text(const char *text, long count, char quote) {
    put("%c", quote);
    for (long i = 0; i < count && i < LONGEST_TEXT; i++) {
        unsigned char c = text[i];
        char plain[] = {c, 0};
        if (c == '\n') gridhop_put("\\n");
        else if (c < ' ' || c == 127 || (c > 127 && count == 1)) put("\\x%02x", c);
        else gridhop_put(plain);
    }
    put(count > LONGEST_TEXT ? "%c..." : "%c", quote);
}

/* Lists. Inside one cell, such as a pair or a set, a list is plain text. */

static int is_plain(void) { return cell_depth || is_brief; }

static long most_items(void) {
    if (is_brief) return GRIDHOP_BRIEF_ITEMS;
    if (cell_depth) return cell_depth + list_depth > 2 ? GRIDHOP_BRIEF_ITEMS : GRIDHOP_TABLE_SIDE;
    if (deepest_list == 1) return GRIDHOP_LIST_ITEMS;
    if (deepest_list == 2) return GRIDHOP_TABLE_SIDE;
    return list_depth <= 2 ? GRIDHOP_BRIEF_ITEMS : 4;
}

void gridhop_open_list(int is_fixed) {
    gridhop_put(is_plain() || list_depth >= 2 ? "[" : is_fixed ? OPEN_FIXED : OPEN);
    if (++list_depth > deepest_list && !cell_depth) deepest_list = list_depth;
}

int gridhop_next_item(long at, long count) {
    int is_text = is_plain() || list_depth > 2;
    if (at) gridhop_put(is_text ? ", " : NEXT);
    if (at < most_items() && length < room) return 1;
    put(is_text ? "..." : CUT "%ld", count);
    return 0;
}

void gridhop_close_list(void) { gridhop_put(--list_depth >= 2 || is_plain() ? "]" : CLOSE); }

void gridhop_open_cell(const char *bracket) { cell_depth++, gridhop_put(bracket); }

void gridhop_close_cell(const char *bracket) { cell_depth--, gridhop_put(bracket); }

void gridhop_put_array(const void *address, gridhop_shower *show_cell, int rank, const long *sizes) {
    if (!rank) {
        if (!show_cell(address, sizes[0])) gridhop_put("?");
        return;
    }
    long count = sizes[1] ? sizes[0] / sizes[1] : 0;
    gridhop_open_list(1);
    for (long at = 0; at < count && gridhop_next_item(at, count); at++)
        gridhop_put_array((const char *)address + at * sizes[1], show_cell, rank - 1, sizes + 1);
    gridhop_close_list();
}

const char *gridhop_value_text(const void *address, gridhop_shower *show_cell, int rank,
                         const long *sizes, int wants_it_brief) {
    length = deepest_list = 0;
    is_brief = wants_it_brief;
    room = is_brief ? LONGEST_TEXT : ROOM;
    gridhop_is_busy++;
    gridhop_put_array(address, show_cell, rank, sizes);
    gridhop_is_busy--;
    value[length] = 0;
    return value;
}

/* Numbers. */

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Widest;
#else
typedef unsigned long long Widest;
#endif

static void put_whole(Widest bits, int is_negative) {
    char digits[48], *first = digits + sizeof digits - 1;
    Widest rest = is_negative ? -bits : bits;
    *first = 0;
    for (; rest > ~0ULL; rest /= 10) *--first = '0' + rest % 10;
    unsigned long long small = rest; /* This divides far more quickly. */
    do *--first = '0' + small % 10;
    while (small /= 10);
    if (is_negative) *--first = '-';
    gridhop_put(first);
}

/* It has the fewest digits that give the same number back. */
static void put_real(long double x, long size) {
    if (x == 0) return gridhop_put(1 / x < 0 ? "-0" : "0");
    char text[64];
    for (int digits = size == sizeof(float) ? 6 : 15; digits <= 36; digits++) {
        snprintf(text, sizeof text, "%.*Lg", digits, x);
        long double back = size == sizeof(float)    ? strtof(text, 0)
                           : size == sizeof(double) ? strtod(text, 0)
                                                    : strtold(text, 0);
        if (back == x || x != x) break;
    }
    gridhop_put(text);
}

#define SHOWER(name, Type, statement)                                                              \
    int gridhop_show_##name(const void *address, long size) {                                      \
        Type x = *(Type const *)address;                                                           \
        if (gridhop_is_unset(address, sizeof x)) gridhop_put("_");                                 \
        else statement;                                                                            \
        return (void)size, 1;                                                                      \
    }
#define NUMBER(name, Type)                                                                         \
    SHOWER(name, Type,                                                                             \
           __builtin_types_compatible_p(Type, char) ? gridhop_put_text(address, 1, '\'')           \
           : (Type)0.5 != 0                         ? put_real(x, sizeof x)                        \
                                                    : put_whole(x, x < 0))
GRIDHOP_SCALARS(NUMBER)
SHOWER(bool, unsigned char, gridhop_put(x ? "true" : "false"))
SHOWER(pointer, void *, gridhop_put(x ? "(address)" : "null"))

#define ROW(name, Type)                                                                            \
    int gridhop_show_##name##s(const void *address, long size) {                                   \
        long sizes[] = {size, sizeof(Type)};                                                       \
        return gridhop_put_array(address, gridhop_show_##name, 1, sizes), 1;                       \
    }
ROW(int, int)
ROW(long_long, long long)
ROW(double, double)

int gridhop_show_string(const void *address, long size) {
    const char *text = address;
    if (size > 1 && gridhop_is_unset(text, 1) && gridhop_is_unset(text + 1, 1))
        return gridhop_put("_"), 1;
    long sizes[] = {size, 1};
    for (long at = 0; at < size && at < LONGEST_TEXT; at++) /* It holds flags or counts, not text. */
        if (text[at] >= 1 && text[at] <= 8 && !gridhop_is_unset(text + at, 1))
            return gridhop_put_array(address, gridhop_show_tiny, 1, sizes), 1;
    long start = size > 1 && (!text[0] || gridhop_is_unset(text, 1)) && text[1], count = 0; /* Many count from 1. */
    while (start + count < size && count <= LONGEST_TEXT && text[start + count] &&
           !gridhop_is_unset(text + start + count, 1))
        count++;
    if (start) gridhop_put("[1...] ");
    return gridhop_put_text(text + start, count, '"'), 1;
}

int gridhop_show_nothing(const void *address, long size) { return (void)address, (void)size, 0; }
