/* Comes before a generator's first line, and sends its random draws to steer.c.
 *
 * A standard header is included only if the generator uses it, since its names may clash with the
 * generator's own. `rand` needs nothing here, because the linker replaces it. */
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
/* Has the range of the real engine, and ignores seeds. */
template <class Real> struct gridhop_engine {
    typedef typename Real::result_type result_type;
    static constexpr result_type default_seed = 5489;
    gridhop_engine() {}
    template <class Seed> explicit gridhop_engine(Seed &&) {}
    template <class... Seed> void seed(Seed &&...) {}
    void discard(unsigned long long) {}
    double entropy() const { return 32; }
    static constexpr result_type min() { return Real::min(); }
    static constexpr result_type max() { return Real::max(); }
    result_type operator()() { return Real::min() + gridhop_raw(Real::max() - Real::min()); }
};
template <class Real>
constexpr typename Real::result_type gridhop_engine<Real>::default_seed;

#ifdef GRIDHOP_SHUFFLES
template <class Iterator, class Real>
void shuffle(Iterator first, Iterator last, gridhop_engine<Real> &) {
    gridhop_random_shuffle(first, last);
}
template <class Iterator, class Real>
void shuffle(Iterator first, Iterator last, gridhop_engine<Real> &&) {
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
    template <class Engine> T operator()(Engine &, const param_type &range) {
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
    template <class Engine> T operator()(Engine &, const param_type &range) {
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
    typename Real::result_type operator()(Engine &, const Settings &... settings) {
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
GRIDHOP_ENGINE(random_device)

#define GRIDHOP_SEEDED(name, Usual) \
    template <class T = Usual> using gridhop_##name = gridhop_seeded<name<T> >;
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
