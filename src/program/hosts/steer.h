/* Comes before a generator's own text, and sends its random draws to steer.c. See steered.rs. */
#ifndef COUNTERSPELL_STEER_H
#define COUNTERSPELL_STEER_H

#ifdef __cplusplus
extern "C" {
#endif
/* How far above `low` the drawn number is, from 0 to `span`. */
unsigned long long counterspell_draw(long long low, unsigned long long span);
/* A number from 0 to `span`, or below the modulus if one is set. */
unsigned long long counterspell_draw_bits(unsigned long long span);
extern unsigned long long counterspell_modulus;
#ifdef __cplusplus
}
#endif

/* `source() % modulus` is written like this, so that the draw knows which of its values differ. */
#ifdef __cplusplus
template <class Source, class Modulus>
auto counterspell_remainder(Source&& source, Modulus modulus) -> decltype(source() % modulus) {
    counterspell_modulus = modulus;
    const auto bits = source();
    counterspell_modulus = 0;
    return bits % modulus;
}
#else
#define counterspell_remainder(source, modulus)             \
    ({                                                      \
        const __auto_type counterspell_m = (modulus);       \
        counterspell_modulus = counterspell_m;              \
        const __auto_type counterspell_bits = source();     \
        counterspell_modulus = 0;                           \
        counterspell_bits % counterspell_m;                 \
    })
#endif

#ifdef COUNTERSPELL_STD_RANDOM
#include <algorithm>
#include <random>

namespace std {

template <class Engine>
struct counterspell_engine {
    typedef typename Engine::result_type result_type;
    static constexpr result_type default_seed = 1;
    template <class... Seed>
    counterspell_engine(const Seed&...) {}
    template <class... Seed>
    void seed(const Seed&...) {}
    void discard(unsigned long long) {}
    static constexpr result_type min() { return Engine::min(); }
    static constexpr result_type max() { return Engine::max(); }
    result_type operator()() { return min() + counterspell_draw_bits(max() - min()); }
};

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
    Integer operator()(Engine&, const typename Usual::param_type& range) {
        const unsigned long long low = range.a(), high = range.b();
        const bool is_huge = range.a() > 0 && (long long)low < 0;
        return (Integer)(low + counterspell_draw(is_huge ? 0 : (long long)low, high - low));
    }
};

/* Draws of 0 leave the order as it is, so that a shrunk case is not shuffled. */
template <class Iterator, class Engine>
void shuffle(Iterator first, Iterator last, counterspell_engine<Engine>&) {
    for (; last - first > 1; ++first) iter_swap(first, first + counterspell_draw(0, last - first - 1));
}

typedef counterspell_engine<mt19937> counterspell_mt19937;
typedef counterspell_engine<mt19937_64> counterspell_mt19937_64;
typedef counterspell_engine<minstd_rand> counterspell_minstd;
typedef counterspell_engine<ranlux24> counterspell_ranlux24;
typedef counterspell_engine<ranlux48> counterspell_ranlux48;
typedef counterspell_engine<random_device> counterspell_device;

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
