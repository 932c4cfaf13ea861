/* Comes before a generator's first line, and sends its random draws to steer.c.
 *
 * A standard header is included only if the generator uses it, since its names may clash with the
 * generator's own. `rand` and `srand` need nothing here, because the linker replaces them. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
long long gridhop_between(long long low, long long high);
double gridhop_fraction(void);
unsigned long long gridhop_raw(unsigned long long most);
void gridhop_permutation(long long count, long long *order);
void gridhop_expect(long long modulus, long long offset);
int gridhop_first_factor(void);
int gridhop_constant(int number, int own_value);
int gridhop_tick(void);
typedef struct { struct gridhop_values *stream; long long at; } gridhop_cursor;
gridhop_cursor gridhop_seeded_with(unsigned long long seed);
void gridhop_draw_from(gridhop_cursor *cursor);
void gridhop_note_device(void);
#ifdef __cplusplus
}
#endif

/* What is added to a remainder may be a pointer or an iterator, and then it counts as 0. */
#ifdef __cplusplus
struct gridhop_no_number {
    template <class T> gridhop_no_number(const T &) {}
};
inline long long gridhop_number(gridhop_no_number) { return 0; }
__attribute__((no_instrument_function)) inline long long gridhop_number(long long n) { return n; }
#else
typedef long long gridhop_long;
#define gridhop_number(n) (__builtin_classify_type(n) == 1 ? (gridhop_long)(n) : 0)
#endif

#if defined __cplusplus && defined GRIDHOP_SHUFFLES
#include <algorithm>
#include <vector>

namespace std {
template <class Iterator> void gridhop_random_shuffle(Iterator first, Iterator last) {
    if (last - first < 2) return;
    vector<long long> order(last - first);
    gridhop_permutation(order.size(), &order[0]);
    for (long long start = 0; start < last - first; start++) { /* Follow each cycle once. */
        long long at = start;
        for (long long next; (next = order[at]) != start; at = next) {
            std::iter_swap(first + at, first + next);
            order[at] = at;
        }
        order[at] = at;
    }
}

template <class Iterator, class Below>
void gridhop_random_shuffle(Iterator first, Iterator last, Below below) {
    for (long i = 1; i < last - first; i++) std::iter_swap(first + i, first + below(i + 1));
}
} // namespace std
#define random_shuffle gridhop_random_shuffle
#endif

#if defined GRIDHOP_ENGINES && __cplusplus >= 201103L
#include <cmath>
#include <limits>
#include <random>

namespace std {
/* Has the range and the constants of the real engine. A seed only says which values repeat. */
template <class Real> struct gridhop_engine : Real {
    typedef typename Real::result_type result_type;
    gridhop_cursor cursor;
    gridhop_engine() { seed(); }
    explicit gridhop_engine(unsigned long long value) { seed(value); }
    explicit gridhop_engine(seed_seq &values) { seed(values); }
    void seed(unsigned long long value = 5489) { cursor = gridhop_seeded_with(value); }
    void seed(seed_seq &values) {
        unsigned words[2];
        values.generate(words, words + 2);
        seed((unsigned long long)words[0] << 32 | words[1]);
    }
    void discard(unsigned long long count) {
        for (count = count < 64 ? count : 64; count; count--) (*this)();
    }
    result_type operator()() {
        gridhop_draw_from(&cursor);
        return Real::min() + gridhop_raw(Real::max() - Real::min());
    }
};

struct gridhop_random_device {
    typedef unsigned result_type;
    gridhop_random_device() {}
    template <class Name> explicit gridhop_random_device(const Name &) {}
    double entropy() const { return 32; }
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return -1u; }
    result_type operator()() { return gridhop_note_device(), gridhop_raw(max()); }
};

/* The next draw belongs to this engine. */
template <class Other> void gridhop_use(Other &) {}
template <class Real> void gridhop_use(gridhop_engine<Real> &engine) { gridhop_draw_from(&engine.cursor); }

#ifdef GRIDHOP_SHUFFLES
template <class Iterator, class Real>
void shuffle(Iterator first, Iterator last, gridhop_engine<Real> &engine) {
    if (last - first > 1) gridhop_use(engine), gridhop_random_shuffle(first, last);
}
template <class Iterator, class Real>
void shuffle(Iterator first, Iterator last, gridhop_engine<Real> &&engine) {
    shuffle(first, last, engine);
}
template <class Iterator> void shuffle(Iterator first, Iterator last, gridhop_random_device &) {
    gridhop_random_shuffle(first, last);
}
#endif

template <class T = int> struct gridhop_uniform_int_distribution : uniform_int_distribution<T> {
    typedef uniform_int_distribution<T> Real;
    typedef typename Real::param_type param_type;
    explicit gridhop_uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max())
        : Real(low, high) {}
    explicit gridhop_uniform_int_distribution(const param_type &range) : Real(range) {}
    template <class Engine> T operator()(Engine &engine) { return (*this)(engine, this->param()); }
    template <class Engine> T operator()(Engine &engine, const param_type &range) {
        gridhop_use(engine);
        T low = range.a(), high = range.b();
        if (high < 0 || (long long)high >= 0) return (T)gridhop_between(low, high);
        unsigned long long count = high - low + 1, bits = gridhop_raw(-1ULL); /* Past 63 bits. */
        return low + (T)(count ? bits % count : bits);
    }
};

template <class T = double> struct gridhop_uniform_real_distribution : uniform_real_distribution<T> {
    typedef uniform_real_distribution<T> Real;
    typedef typename Real::param_type param_type;
    explicit gridhop_uniform_real_distribution(T low = 0, T high = 1) : Real(low, high) {}
    explicit gridhop_uniform_real_distribution(const param_type &range) : Real(range) {}
    template <class Engine> T operator()(Engine &engine) { return (*this)(engine, this->param()); }
    template <class Engine> T operator()(Engine &engine, const param_type &range) {
        gridhop_use(engine);
        T low = range.a(), high = range.b(), value = low + (high - low) * gridhop_fraction();
        return value == high ? nextafter(high, low) : value == low ? nextafter(low, high) : value;
    }
};

template <class T, size_t bits, class Engine> T gridhop_generate_canonical(Engine &engine) {
    return gridhop_uniform_real_distribution<T>()(engine);
}

/* Steering the inside of another distribution would give its far tails, or stall its loops. So it
 * runs as it is, on a real engine whose seed is drawn. */
template <class Real> struct gridhop_seeded : Real {
    using Real::Real;
    template <class Engine, class... Settings>
    typename Real::result_type operator()(Engine &own, const Settings &... settings) {
        gridhop_use(own);
        unsigned long long seed = gridhop_fraction() * 9e15;
        minstd_rand engine((seed ^ seed >> 29) * 0x9E3779B97F4A7C15ULL >> 33);
        this->reset();
        return Real::operator()(engine, settings...);
    }
};

#define GRIDHOP_ENGINE(name) typedef gridhop_engine<name> gridhop_##name;
GRIDHOP_ENGINE(mt19937)
GRIDHOP_ENGINE(mt19937_64)
GRIDHOP_ENGINE(default_random_engine)
GRIDHOP_ENGINE(minstd_rand)
GRIDHOP_ENGINE(minstd_rand0)
GRIDHOP_ENGINE(ranlux24)
GRIDHOP_ENGINE(ranlux48)
GRIDHOP_ENGINE(ranlux24_base)
GRIDHOP_ENGINE(ranlux48_base)
GRIDHOP_ENGINE(knuth_b)

#ifdef __cpp_deduction_guides
#define GRIDHOP_GUIDE(name, Usual) template <class... Ts> name(Ts...) -> name<Usual>;
#else
#define GRIDHOP_GUIDE(name, Usual)
#endif
#define GRIDHOP_SEEDED(name, Usual)                                             \
    template <class T = Usual> struct gridhop_##name : gridhop_seeded<name<T> > { \
        using gridhop_seeded<name<T> >::gridhop_seeded;                         \
    };                                                                          \
    GRIDHOP_GUIDE(gridhop_##name, Usual)
GRIDHOP_SEEDED(normal_distribution, double)
GRIDHOP_SEEDED(exponential_distribution, double)
GRIDHOP_SEEDED(binomial_distribution, int)
GRIDHOP_SEEDED(geometric_distribution, int)
GRIDHOP_SEEDED(poisson_distribution, int)
} // namespace std

#define mt19937 gridhop_mt19937
#define mt19937_64 gridhop_mt19937_64
#define default_random_engine gridhop_default_random_engine
#define minstd_rand gridhop_minstd_rand
#define minstd_rand0 gridhop_minstd_rand0
#define ranlux24 gridhop_ranlux24
#define ranlux48 gridhop_ranlux48
#define ranlux24_base gridhop_ranlux24_base
#define ranlux48_base gridhop_ranlux48_base
#define knuth_b gridhop_knuth_b
#define random_device gridhop_random_device
#define uniform_int_distribution gridhop_uniform_int_distribution
#define uniform_real_distribution gridhop_uniform_real_distribution
#define generate_canonical gridhop_generate_canonical
#define normal_distribution gridhop_normal_distribution
#define exponential_distribution gridhop_exponential_distribution
#define binomial_distribution gridhop_binomial_distribution
#define geometric_distribution gridhop_geometric_distribution
#define poisson_distribution gridhop_poisson_distribution
#endif
