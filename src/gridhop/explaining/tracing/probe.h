/* Comes after a traced program's own includes. It includes nothing, so no name can clash. */
#pragma GCC system_header

#define GRIDHOP_MOST_ITEMS 12
enum { GRIDHOP_READ, GRIDHOP_SET, GRIDHOP_UPDATE, GRIDHOP_PASSED };

#ifdef __cplusplus
extern "C" {
#endif
typedef int gridhop_shower(const void *address, long size);
extern const int gridhop_statements;
extern int gridhop_is_busy;
extern void (*gridhop_flush_streams)(void);
char gridhop_begin(int statement);
void gridhop_end(const char *guard);
int gridhop_condition(int result);
int gridhop_is_recording(void);
void gridhop_touched(int site, int use, const void *address, gridhop_shower *show, long size);
void gridhop_indexed(int site, const void *address, gridhop_shower *show, long size);
void gridhop_unset(int variable, const void *address, long size);
void gridhop_handed_on(const void *address, long size);
void gridhop_put(const char *text);
void gridhop_put_signed(long long number);
void gridhop_put_unsigned(unsigned long long number);
void gridhop_put_real(long double number, int digits);
void gridhop_put_text(const char *text, long length, char quote);
gridhop_shower gridhop_show_char, gridhop_show_byte, gridhop_show_short, gridhop_show_int,
    gridhop_show_long, gridhop_show_long_long, gridhop_show_unsigned, gridhop_show_unsigned_long,
    gridhop_show_unsigned_long_long, gridhop_show_float, gridhop_show_double,
    gridhop_show_long_double, gridhop_show_int_array, gridhop_show_long_long_array,
    gridhop_show_double_array, gridhop_show_string, gridhop_show_nothing;
#ifdef __cplusplus
}
#endif

/* A step ends when this guard does, even by a return. */
#define gridhop_step(n) char gridhop_guard __attribute__((cleanup(gridhop_end))) = gridhop_begin(n);
#define gridhop_whole(...) (gridhop_handed_on(&(__VA_ARGS__), sizeof(__VA_ARGS__)), __VA_ARGS__)

#ifndef __cplusplus

#define gridhop_is(x, Type) __builtin_types_compatible_p(__typeof__(x), Type)
#define gridhop_shower_of(x)                                                                       \
    (gridhop_is(x, char[])        ? gridhop_show_string                                            \
     : gridhop_is(x, int[])       ? gridhop_show_int_array                                         \
     : gridhop_is(x, long long[]) ? gridhop_show_long_long_array                                   \
     : gridhop_is(x, double[])    ? gridhop_show_double_array                                      \
                                  : _Generic(x,                                                    \
           char: gridhop_show_char, unsigned char: gridhop_show_byte, _Bool: gridhop_show_byte,    \
           short: gridhop_show_short, int: gridhop_show_int, long: gridhop_show_long,              \
           long long: gridhop_show_long_long, unsigned: gridhop_show_unsigned,                     \
           unsigned long: gridhop_show_unsigned_long, float: gridhop_show_float,                   \
           unsigned long long: gridhop_show_unsigned_long_long, double: gridhop_show_double,       \
           long double: gridhop_show_long_double, default: gridhop_show_nothing))
#define gridhop_touch(site, use, ...)                                                              \
    (*({                                                                                           \
        __auto_type gridhop_p##site = &(__VA_ARGS__);                                              \
        if (gridhop_is_recording())                                                                \
            gridhop_touched(site, use, gridhop_p##site, gridhop_shower_of(*gridhop_p##site),       \
                            sizeof *gridhop_p##site);                                              \
        gridhop_p##site;                                                                           \
    }))
#define gridhop_index(site, ...)                                                                   \
    ({                                                                                             \
        __auto_type gridhop_i##site = (__VA_ARGS__);                                               \
        if (gridhop_is_recording())                                                                \
            gridhop_indexed(site, &gridhop_i##site, gridhop_shower_of(gridhop_i##site), 0);        \
        gridhop_i##site;                                                                           \
    })
#define gridhop_declared(site, x) gridhop_unset(site, &x, sizeof x)
#define gridhop_declared_array gridhop_declared

#elif __cplusplus < 201103L
#error gridhop needs C++11
#else

namespace gridhop {
template <int n> struct Rank : Rank<n - 1> {}; /* Of the overloads that fit, the highest wins. */
template <> struct Rank<0> {};
typedef decltype(sizeof 0) Size;
template <int> void get();

template <class T> bool show(const T &x);

template <class T, class U> struct Same {};
template <class T> struct Same<T, T> { typedef bool Yes; };
#define GRIDHOP_SCALAR(Type, statement)                                                            \
    template <class T> typename Same<T, Type>::Yes scalar(const T &x) { return statement, true; }
GRIDHOP_SCALAR(bool, gridhop_put(x ? "true" : "false"))
GRIDHOP_SCALAR(char, gridhop_put_text(&x, 1, '\''))
GRIDHOP_SCALAR(signed char, gridhop_put_signed(x))
GRIDHOP_SCALAR(unsigned char, gridhop_put_signed(x))
GRIDHOP_SCALAR(short, gridhop_put_signed(x))
GRIDHOP_SCALAR(unsigned short, gridhop_put_signed(x))
GRIDHOP_SCALAR(int, gridhop_put_signed(x))
GRIDHOP_SCALAR(long, gridhop_put_signed(x))
GRIDHOP_SCALAR(long long, gridhop_put_signed(x))
GRIDHOP_SCALAR(unsigned, gridhop_put_unsigned(x))
GRIDHOP_SCALAR(unsigned long, gridhop_put_unsigned(x))
GRIDHOP_SCALAR(unsigned long long, gridhop_put_unsigned(x))
GRIDHOP_SCALAR(float, gridhop_put_real(x, 7))
GRIDHOP_SCALAR(double, gridhop_put_real(x, 16))
GRIDHOP_SCALAR(long double, gridhop_put_real(x, 19))
#ifdef __SIZEOF_INT128__
inline void put_digits(unsigned __int128 x) {
    if (x >= 10) put_digits(x / 10);
    gridhop_put_unsigned(x % 10);
}
GRIDHOP_SCALAR(__int128, (gridhop_put(x < 0 ? "-" : ""), put_digits(x < 0 ? -(unsigned __int128)x : x)))
#endif

template <class T> void item(const T &x, const char *before) {
    gridhop_put(before);
    if (!show(x)) gridhop_put("?");
}
template <class Iterator> bool items(Iterator at, Iterator end) {
    gridhop_put("[");
    for (int count = 0; at != end; ++at, ++count) {
        if (count == GRIDHOP_MOST_ITEMS) return gridhop_put(", ...]"), true;
        item(*at, count ? ", " : "");
    }
    return gridhop_put("]"), true;
}
template <class Queue> auto next_of(Queue &q, Rank<1>) -> decltype(q.top()) { return q.top(); }
template <class Queue> auto next_of(Queue &q, Rank<0>) -> decltype(q.front()) { return q.front(); }

template <int i, int n, class T> struct Fields {
    static void put(const T &x) { item(get<i>(x), i ? ", " : "("), Fields<i + 1, n, T>::put(x); }
};
template <int n, class T> struct Fields<n, n, T> {
    static void put(const T &) { gridhop_put(")"); }
};

template <class T> auto shown(const T &x, Rank<8>) -> decltype(x.gridhop_show(), true) {
    return x.gridhop_show(), true;
}
template <class T> auto shown(const T &x, Rank<8>) -> decltype(scalar(x)) { return scalar(x); }
template <Size n> bool shown(const char (&x)[n], Rank<7>) {
    return gridhop_show_string(x, n);
}
template <class T> auto shown(const T &x, Rank<7>) -> decltype(gridhop_put(x.c_str()), true) {
    return gridhop_put_text(x.c_str(), x.size(), '"'), true;
}
template <class T, Size n> bool shown(const T (&x)[n], Rank<6>) { return items(x, x + n); }
template <class T> auto shown(const T &x, Rank<6>) -> decltype(x.begin() != x.end(), true) {
    return items(x.begin(), x.end());
}
/* A queue or a stack is shown in the order in which its items would come out. */
template <class T>
auto shown(const T &x, Rank<5>) -> decltype((typename T::container_type *)0, true) {
    if (x.size() > 5000) return gridhop_put("[...]"), true;
    T copy = x;
    gridhop_put("[");
    for (int count = 0; !copy.empty(); copy.pop(), ++count) {
        if (count == GRIDHOP_MOST_ITEMS) return gridhop_put(", ...]"), true;
        item(next_of(copy, Rank<1>()), count ? ", " : "");
    }
    return gridhop_put("]"), true;
}
/* A pair or a tuple. */
template <template <class...> class Tuple, class... Ts>
auto shown(const Tuple<Ts...> &x, Rank<4>) -> decltype(get<0>(x), true) {
    return Fields<0, sizeof...(Ts), Tuple<Ts...> >::put(x), true;
}
template <class T> auto shown(const T &x, Rank<3>) -> decltype(x.to_ulong(), true) {
    return x.size() <= 128 && (gridhop_put(x.to_string().c_str()), true);
}
/* An item of a vector<bool> or of a bitset. */
template <class T> auto shown(const T &x, Rank<2>) -> decltype(const_cast<T &>(x).flip(), true) {
    return scalar(bool(x));
}
template <class T> auto shown(const T &x, Rank<2>) -> decltype(gridhop_put_signed(x.val()), true) {
    return gridhop_put_signed(x.val()), true;
}
template <class T> bool shown(const T &, Rank<0>) { return false; }

template <class T> bool show(const T &x) { return shown(x, Rank<8>()); }
template <class T> int shower(const void *address, long) { return show(*(const T *)address); }

template <class T> T &touch(int site, int use, T &x) {
    if (gridhop_is_recording())
        gridhop_touched(site, use, (const void *)&reinterpret_cast<const volatile char &>(x), shower<T>, sizeof(T));
    return x;
}
template <class T> struct Temporary { typedef T Type; };
template <class T> struct Temporary<T &> {};
/* A temporary would be gone at the end of the step, so a copy is kept. It may stand for a bit. */
template <class T> typename Temporary<T>::Type touch(int site, int use, T &&x) {
    if (gridhop_is_recording()) gridhop_touched(site, use, new T(x), shower<T>, 0);
    return static_cast<T &&>(x);
}
template <class T> T index(int site, T x) {
    if (gridhop_is_recording()) gridhop_indexed(site, &x, shower<T>, 0);
    return x;
}
template <class T> void declared(int site, T &x) {
    if (__is_trivial(T)) gridhop_unset(site, (const void *)&x, sizeof x);
    else touch(site, GRIDHOP_SET, x);
}
} // namespace gridhop

#define gridhop_touch(...) ::gridhop::touch(__VA_ARGS__)
#define gridhop_index(...) ::gridhop::index(__VA_ARGS__)
#define gridhop_declared(site, x) ::gridhop::declared(site, x)
#define gridhop_declared_array(site, x) \
    if (__is_trivial(__typeof__(x[0]))) gridhop_unset(site, &x, sizeof x)

#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
static void gridhop_flush_cout() { std::cout.flush(), std::clog.flush(); }
static const bool gridhop_has_streams = (gridhop_flush_streams = gridhop_flush_cout);
#endif
#endif
