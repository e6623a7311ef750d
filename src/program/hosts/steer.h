/* Comes before a generator's own text, and sends its random draws to steer.c. See steered.rs. */
#ifndef COUNTERSPELL_STEER_H
#define COUNTERSPELL_STEER_H

#ifdef __cplusplus
extern "C" {
#endif
/* Where the real generator would be. If it is in one place twice, it would give the same draws twice. */
typedef unsigned long long counterspell_place;
extern counterspell_place counterspell_stream;
counterspell_place counterspell_place_of(unsigned long long seed);
void counterspell_seed(unsigned long long seed);
/* How far above `low` the drawn number is, from 0 to `span`. */
unsigned long long counterspell_draw(counterspell_place* place, long long low, unsigned long long span);
/* A number from 0 to `span`, or below the modulus if one is set. */
unsigned long long counterspell_draw_bits(counterspell_place* place, unsigned long long span);
/* These two come before and after the call whose remainder is taken. */
void counterspell_expect(unsigned long long modulus);
void counterspell_check(unsigned long long bits);
#ifdef __cplusplus
}
#endif

/* The library's own functions stay as they are, and the generator's calls go elsewhere. Not every linker can do that. */
#ifndef COUNTERSPELL_COMMON_H
#pragma redefine_extname rand counterspell_rand
#pragma redefine_extname random counterspell_random
#pragma redefine_extname lrand48 counterspell_random
#pragma redefine_extname drand48 counterspell_drand48
#pragma redefine_extname srand counterspell_srand
#pragma redefine_extname srandom counterspell_srand
#pragma redefine_extname srand48 counterspell_srand48
#pragma redefine_extname time counterspell_time
#pragma redefine_extname clock_gettime counterspell_clock_gettime
#pragma redefine_extname gettimeofday counterspell_gettimeofday
#endif

/* `source() % modulus` is written like this, so that the draw knows which of its values differ. */
#ifdef __cplusplus
#define COUNTERSPELL_AUTO auto
#else
#define COUNTERSPELL_AUTO __auto_type
#endif
#define counterspell_remainder(call, modulus)                   \
    __extension__({                                             \
        const COUNTERSPELL_AUTO counterspell_m = (modulus);     \
        counterspell_expect(counterspell_m);                    \
        const COUNTERSPELL_AUTO counterspell_bits = call;       \
        counterspell_check(counterspell_bits);                  \
        counterspell_bits % counterspell_m;                     \
    })

#ifdef COUNTERSPELL_STD_RANDOM
#include <algorithm>
#include <random>

namespace std {

template <class Engine>
struct counterspell_engine {
    typedef typename Engine::result_type result_type;
    static constexpr result_type default_seed = 1;
    counterspell_place place;
    counterspell_engine(unsigned long long value = default_seed) { seed(value); }
    counterspell_engine(const seed_seq& sequence) { seed(sequence); }
    void seed(unsigned long long value = default_seed) { place = counterspell_place_of(value); }
    void seed(const seed_seq& sequence) {
        unsigned values[64] = {};
        if (sequence.size() <= 64) sequence.param(values);
        place = 0;
        for (unsigned value : values) place = counterspell_place_of(place + value);
    }
    void discard(unsigned long long draws) { place += draws; }
    static constexpr result_type min() { return Engine::min(); }
    static constexpr result_type max() { return Engine::max(); }
    result_type operator()() { return min() + counterspell_draw_bits(&place, max() - min()); }
};

/* It has no place, as it never repeats itself. */
struct counterspell_device {
    typedef unsigned result_type;
    template <class... Token>
    counterspell_device(const Token&...) {}
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~0U; }
    result_type operator()() { return counterspell_draw_bits(0, max()); }
};

template <class Engine>
counterspell_place* counterspell_place_in(Engine&) {
    return 0;
}

template <class Engine>
counterspell_place* counterspell_place_in(counterspell_engine<Engine>& engine) {
    return &engine.place;
}

template <class Integer = int>
struct counterspell_uniform : uniform_int_distribution<Integer> {
    typedef uniform_int_distribution<Integer> Usual;
    counterspell_uniform() {}
    explicit counterspell_uniform(Integer low, Integer high = numeric_limits<Integer>::max()) : Usual(low, high) {}
    explicit counterspell_uniform(const typename Usual::param_type& range) : Usual(range) {}

    template <class Engine>
    Integer operator()(Engine& engine) {
        return (*this)(engine, this->param());
    }

    template <class Engine>
    Integer operator()(Engine& engine, const typename Usual::param_type& range) {
        const unsigned long long low = range.a(), high = range.b();
        const bool is_huge = range.a() > 0 && (long long)low < 0;
        return (Integer)(low + counterspell_draw(counterspell_place_in(engine), is_huge ? 0 : (long long)low, high - low));
    }
};

/* Draws of 0 leave the order as it is, so that a shrunk case is not shuffled. */
template <class Iterator, class Engine>
void shuffle(Iterator first, Iterator last, counterspell_engine<Engine>& engine) {
    for (; last - first > 1; ++first) iter_swap(first, first + counterspell_draw(&engine.place, 0, last - first - 1));
}

typedef counterspell_engine<mt19937> counterspell_mt19937;
typedef counterspell_engine<mt19937_64> counterspell_mt19937_64;
typedef counterspell_engine<minstd_rand> counterspell_minstd;
typedef counterspell_engine<ranlux24> counterspell_ranlux24;
typedef counterspell_engine<ranlux48> counterspell_ranlux48;

}  // namespace std

#define mt19937 counterspell_mt19937
#define mt19937_64 counterspell_mt19937_64
#define default_random_engine counterspell_minstd
#define minstd_rand counterspell_minstd
#define minstd_rand0 counterspell_minstd
#define knuth_b counterspell_minstd
#define ranlux24 counterspell_ranlux24
#define ranlux48 counterspell_ranlux48
#define random_device counterspell_device
#define uniform_int_distribution counterspell_uniform
#endif

#endif
