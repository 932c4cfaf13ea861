/* Comes after a traced program's own includes. It includes nothing, so no name can clash. */
#pragma GCC system_header

enum { GRIDHOP_READ, GRIDHOP_SET, GRIDHOP_UPDATE, GRIDHOP_PASSED };

#define GRIDHOP_SCALARS(X)                                                                         \
    X(char, char) X(tiny, signed char) X(byte, unsigned char) X(short, short)                      \
    X(unsigned_short, unsigned short) X(int, int) X(unsigned, unsigned) X(long, long)              \
    X(unsigned_long, unsigned long) X(long_long, long long)                                        \
    X(unsigned_long_long, unsigned long long) X(float, float) X(double, double)                    \
    X(long_double, long double) GRIDHOP_WIDEST(X)
#ifdef __SIZEOF_INT128__
#define GRIDHOP_WIDEST(X) X(int128, __int128) X(unsigned128, unsigned __int128)
#else
#define GRIDHOP_WIDEST(X)
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* Writes a value, or returns 0 if it cannot. */
typedef int gridhop_shower(const void *address, long size);
extern const int gridhop_statements, gridhop_variables;

/* probe.c has the steps, the calls and their variables. */
extern void (*gridhop_flush_streams)(void);
char gridhop_begin(int statement, int slots);
void gridhop_end(const char *guard);
int gridhop_condition(int result);
char gridhop_call(int function);
void gridhop_leave(const char *guard);
void gridhop_scope(int slots);
/* After the rank come the size of the whole, and that of an item at each depth. */
char gridhop_declare(int slot, int variable, int is_unset, const void *address,
                     gridhop_shower *show_cell, int rank, ...);
int gridhop_is_recording(void);
int gridhop_is_unset(const void *address, long size);
void gridhop_touched(int site, int variable, int use, const void *address, gridhop_shower *show,
                     long size);
void gridhop_indexed(int site, const void *address, gridhop_shower *show, long size);
void gridhop_returned(const void *address, gridhop_shower *show, long size);
void gridhop_handed_on(const void *address, long size);

/* showing.c writes values as text. */
extern int gridhop_is_busy;
const char *gridhop_value_text(const void *address, gridhop_shower *show_cell, int rank,
                         const long *sizes, int is_brief);
void gridhop_put(const char *text);
void gridhop_put_text(const char *text, long length, char quote);
void gridhop_put_array(const void *address, gridhop_shower *show_cell, int rank, const long *sizes);
void gridhop_open_list(int is_fixed);
int gridhop_next_item(long at, long count);
void gridhop_close_list(void);
void gridhop_open_cell(const char *bracket);
void gridhop_close_cell(const char *bracket);
#define GRIDHOP_DECLARE(name, Type) gridhop_shower gridhop_show_##name;
GRIDHOP_SCALARS(GRIDHOP_DECLARE)
gridhop_shower gridhop_show_bool, gridhop_show_pointer, gridhop_show_string, gridhop_show_nothing,
    gridhop_show_ints, gridhop_show_long_longs, gridhop_show_doubles;
#ifdef __cplusplus
}
#endif

/* A step or a call ends when its guard does, even by a return. */
#define gridhop_step(...)                                                                          \
    char gridhop_guard __attribute__((cleanup(gridhop_end))) = gridhop_begin(__VA_ARGS__);
#define gridhop_enter(function)                                                                    \
    char gridhop_frame __attribute__((cleanup(gridhop_leave))) = gridhop_call(function);
#define gridhop_whole(...) (gridhop_handed_on(&(__VA_ARGS__), sizeof(__VA_ARGS__)), __VA_ARGS__)
#define gridhop_escapes(name, ...) (gridhop_handed_on(&name, sizeof name), __VA_ARGS__)

#ifndef __cplusplus

#define gridhop_is(x, Type) __builtin_types_compatible_p(__typeof__(x), Type)
#define GRIDHOP_CHOICE(name, Type) Type: gridhop_show_##name,
#define gridhop_shower_of(x)                                                                       \
    (gridhop_is(x, char[])        ? gridhop_show_string                                            \
     : gridhop_is(x, int[])       ? gridhop_show_ints                                              \
     : gridhop_is(x, long long[]) ? gridhop_show_long_longs                                        \
     : gridhop_is(x, double[])    ? gridhop_show_doubles                                           \
     : _Generic(x, GRIDHOP_SCALARS(GRIDHOP_CHOICE) _Bool: gridhop_show_byte,                       \
                default: gridhop_show_nothing))
#define gridhop_is_plain(x) 1
#define gridhop_global(variable, ...)                                                              \
    __attribute__((constructor)) static void gridhop_g##variable(void) { __VA_ARGS__; }
#define gridhop_touch(site, variable, use, ...)                                                    \
    (*({                                                                                           \
        __auto_type gridhop_p##site = &(__VA_ARGS__);                                              \
        gridhop_touched(site, variable, use, (const void *)gridhop_p##site,                        \
                        gridhop_shower_of(*gridhop_p##site), sizeof *gridhop_p##site);             \
        gridhop_p##site;                                                                           \
    }))
#define gridhop_index(site, ...)                                                                   \
    ({                                                                                             \
        __auto_type gridhop_i##site = (__VA_ARGS__);                                               \
        gridhop_indexed(site, &gridhop_i##site, gridhop_shower_of(gridhop_i##site), 0);            \
        gridhop_i##site;                                                                           \
    })

#elif __cplusplus < 201103L
#error gridhop needs C++11
#else

namespace gridhop {
template <int n> struct Rank : Rank<n - 1> {}; /* Of the overloads that fit, the highest wins. */
template <> struct Rank<0> {};
typedef decltype(sizeof 0) Size;
template <int> void get();

template <class T> bool show(const T &x);
template <class T> struct Shower {
    static int show(const void *address, long) { return gridhop::show(*(const T *)address); }
    static gridhop_shower *get() { return show; }
};
template <class T> struct Shower<const T> : Shower<T> {};
template <class T> struct Shower<T *> {
    static gridhop_shower *get() { return gridhop_show_pointer; }
};
#define GRIDHOP_SCALAR(name, Type)                                                                 \
    template <> struct Shower<Type> { static gridhop_shower *get() { return gridhop_show_##name; } };
GRIDHOP_SCALARS(GRIDHOP_SCALAR)
GRIDHOP_SCALAR(bool, bool)
template <class T> gridhop_shower *shower_of(T &) { return Shower<T>::get(); }
template <class T, Size n> gridhop_shower *shower_of(T (&)[n]) { return Shower<T[n]>::get(); }
template <class T> const void *address_of(T &x) {
    return (const void *)&reinterpret_cast<const volatile char &>(x);
}

template <class T> void item(const T &x, const char *before = "") {
    gridhop_put(before);
    if (!Shower<T>::get()(address_of(x), sizeof x)) gridhop_put("?");
}
template <class Iterator> bool items(Iterator at, Iterator end, long count, bool is_fixed) {
    gridhop_open_list(is_fixed);
    for (long done = 0; at != end && gridhop_next_item(done, count); ++at, ++done) item(*at);
    return gridhop_close_list(), true;
}
template <class Queue> auto next_of(Queue &q, Rank<1>) -> decltype(q.top()) { return q.top(); }
template <class Queue> auto next_of(Queue &q, Rank<0>) -> decltype(q.front()) { return q.front(); }

template <int i, int n, class T> struct Fields {
    static void put(const T &x) { item(get<i>(x), i ? ", " : ""), Fields<i + 1, n, T>::put(x); }
};
template <int n, class T> struct Fields<n, n, T> {
    static void put(const T &) {}
};

template <class T> auto shown(const T &x, Rank<9>) -> decltype(x.gridhop_show(), true) {
    return gridhop_open_cell("{"), x.gridhop_show(), gridhop_close_cell("}"), true;
}
template <Size n> bool shown(const char (&x)[n], Rank<8>) { return gridhop_show_string(x, n); }
template <class T> auto shown(const T &x, Rank<8>) -> decltype(gridhop_put(x.c_str()), true) {
    return gridhop_put_text(x.c_str(), x.size(), '"'), true;
}
/* A set or a map has no numbered cells. */
template <class T>
auto shown(const T &x, Rank<7>) -> decltype((typename T::key_type *)0, x.begin(), true) {
    gridhop_open_cell("");
    return items(x.begin(), x.end(), x.size(), false), gridhop_close_cell(""), true;
}
template <class T, Size n> bool shown(const T (&x)[n], Rank<6>) { return items(x, x + n, n, true); }
template <class T>
auto shown(const T &x, Rank<6>) -> decltype(x.begin() != x.end(), x.size(), true) {
    return items(x.begin(), x.end(), x.size(), false);
}
/* A queue or a stack is shown in the order in which its items would come out. */
template <class T>
auto shown(const T &x, Rank<5>) -> decltype((typename T::container_type *)0, x.empty(), true) {
    if (x.size() > 1000) return gridhop_put("[...]"), true;
    T copy = x;
    gridhop_open_cell(""), gridhop_open_list(false);
    for (long done = 0; !copy.empty() && gridhop_next_item(done, x.size()); copy.pop(), ++done)
        item(next_of(copy, Rank<1>()));
    return gridhop_close_list(), gridhop_close_cell(""), true;
}
/* A pair or a tuple. */
template <template <class...> class Tuple, class... Ts>
auto shown(const Tuple<Ts...> &x, Rank<4>) -> decltype(get<0>(x), true) {
    gridhop_open_cell("(");
    return Fields<0, sizeof...(Ts), Tuple<Ts...> >::put(x), gridhop_close_cell(")"), true;
}
/* A bitset is shown from bit 0 on. */
template <class T> auto shown(const T &x, Rank<3>) -> decltype(x.to_ulong(), x.test(0), true) {
    gridhop_open_list(true);
    for (Size at = 0; at < x.size() && gridhop_next_item(at, x.size()); at++) item(int(x.test(at)));
    return gridhop_close_list(), true;
}
/* An item of a vector<bool> or of a bitset. */
template <class T> auto shown(const T &x, Rank<2>) -> decltype(const_cast<T &>(x).flip(), true) {
    return item(bool(x)), true;
}
template <class T> auto shown(const T &x, Rank<2>) -> decltype(x.val() + 0LL, true) {
    return item(x.val() + 0LL), true;
}
template <class T> bool shown(const T &, Rank<0>) { return false; }

template <class T> bool show(const T &x) { return shown(x, Rank<9>()); }

template <class T> T &touch(int site, int variable, int use, T &x) {
    gridhop_touched(site, variable, use, address_of(x), shower_of(x), sizeof(T));
    return x;
}
template <class T> struct Temporary { typedef T Type; };
template <class T> struct Temporary<T &> {};
/* A temporary would be gone at the end of the step, so a copy is kept. It may stand for a bit. */
template <class T> typename Temporary<T>::Type touch(int site, int variable, int use, T &&x) {
    T *copy = gridhop_is_recording() ? new T(x) : 0;
    gridhop_touched(site, variable, use, copy, shower_of(x), 0);
    return static_cast<T &&>(x);
}
template <class T> T index(int site, T x) {
    gridhop_indexed(site, address_of(x), shower_of(x), 0);
    return x;
}
inline const char *index(int site, const char *key) {
    return gridhop_indexed(site, key, gridhop_show_string, __builtin_strlen(key) + 1), key;
}
/* Where no return type is written, this sees the value. After it, a void expression stays void. */
struct Returning {};
template <class T> T &&operator,(Returning, T &&x) {
    gridhop_returned(address_of(x), shower_of(x), sizeof x);
    return static_cast<T &&>(x);
}
} // namespace gridhop

#define gridhop_shower_of(x) ::gridhop::shower_of(x)
#define gridhop_is_plain(x) __is_trivial(__typeof__(x))
#define gridhop_global(variable, ...) static const char gridhop_g##variable = __VA_ARGS__;
#define gridhop_touch(...) ::gridhop::touch(__VA_ARGS__)
#define gridhop_index(...) ::gridhop::index(__VA_ARGS__)

#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
static void gridhop_flush_cout() { std::cout.flush(), std::clog.flush(); }
static const bool gridhop_has_streams = (gridhop_flush_streams = gridhop_flush_cout);
#endif
#endif
