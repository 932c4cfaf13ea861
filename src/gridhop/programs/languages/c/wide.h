/* Comes before a program whose numbers have been widened. It includes nothing of the library. */
#pragma GCC system_header

#ifdef __cplusplus
/* One argument may have become wider than the other. */
namespace std {
#define GRIDHOP_MIXED(Wide, Narrow)                                                                \
    inline Wide min(Wide a, Narrow b) { return b < a ? b : a; }                                    \
    inline Wide min(Narrow a, Wide b) { return b < a ? b : a; }                                    \
    inline Wide max(Wide a, Narrow b) { return a < b ? b : a; }                                    \
    inline Wide max(Narrow a, Wide b) { return a < b ? b : a; }
GRIDHOP_MIXED(long long, int)
GRIDHOP_MIXED(long double, double)
}
#endif

/* Returns a format of scanf or printf with the sizes that its arguments now have. Each of the
 * `sizes` is a letter: b for the size of a long long, c for more than that, and a for less. */
static inline const char *gridhop_format(const char *format, const char *sizes) {
    static char fitted[4096];
    char *end = fitted;
    if (__builtin_strlen(format) > 1000) return format;
    while (*format) {
        const char *start;
        int is_skipped = 0;
        if ((*end++ = *format++) != '%') continue;
        for (; *format && __builtin_strchr("-+ #.*0123456789", *format); *end++ = *format++)
            is_skipped |= *format == '*';
        for (start = format; *format && __builtin_strchr("hlLI64", *format);) format++;
        if (*format && *format != '%' && !is_skipped && *sizes) {
            const char *size = 0;
            if (*sizes == 'b' && __builtin_strchr("diuxXo", *format)) size = "ll";
            if (*sizes == 'c' && __builtin_strchr("feEgG", *format)) size = "L";
            for (; size && *size; start = format) *end++ = *size++;
            sizes++;
        }
        while (start < format) *end++ = *start++;
        if (*format) *end++ = *format++;
    }
    *end = 0;
    return fitted;
}

#define gridhop_size(x) (char)(sizeof(x) > 8 ? 'c' : sizeof(x) == 8 ? 'b' : 'a')
static inline const char *gridhop_sizes(int count, ...) {
    static char sizes[256];
    int i;
    __builtin_va_list letters;
    __builtin_va_start(letters, count);
    for (i = 0; i < count; i++) sizes[i] = (char)__builtin_va_arg(letters, int);
    __builtin_va_end(letters);
    sizes[count] = 0;
    return sizes;
}
