/* Linked into a generator. It answers the generator's draws from a request. See steered.rs for the protocol.

   steer.h sends C's random functions and the clocks here. */
#include "common.h"
#include "steer.h"

#include <time.h>

enum { SITES = 256, CALLERS = 6, NEAR = 1 << 28, PLACES = 1 << 11, REPEATS = 1, NARROWS = 2 };
/* A raw draw of 0 is given as this, which leaves the same remainder for any small modulus. */
enum { NEARLY_ZERO = 720720 };
#define WIDE (1ULL << 40)
#define FRACTIONS (1ULL << 53)

struct Site {
    uint32_t key, is_used;
    int64_t cap;
    /* The values that are left in the request, and how many draws have come after the last. */
    char* values;
    uint64_t left, beyond;
};

struct Text {
    char* start;
    size_t length, room;
};

counterspell_place counterspell_stream;
/* Some of the places that have been drawn from. */
static counterspell_place places[PLACES];
static uint64_t modulus, narrowed_bits, narrowed_at, unfaithful;
static struct Site sites[SITES];
static struct Text request, tape;
static char** arguments;
static uint64_t entropy, draws, most_draws, most_recorded, period, nanoseconds;
static int64_t usual_cap;
static int argument_count;

static void make_room(struct Text* text, size_t more) {
    if (text->length + more <= text->room) return;
    text->room = 2 * text->room + more;
    text->start = (char*)realloc(text->start, text->room);
    if (!text->start) abort();
}

static void append(uint64_t magnitude, int is_negative) {
    char digits[24];
    int start = sizeof digits;
    digits[--start] = ' ';
    do digits[--start] = '0' + magnitude % 10;
    while (magnitude /= 10);
    if (is_negative) digits[--start] = '-';
    make_room(&tape, sizeof digits);
    memcpy(tape.start + tape.length, digits + start, sizeof digits - start);
    tape.length += sizeof digits - start;
}

/* A negative number wraps around. */
static uint64_t next_number(char** text) {
    uint64_t number = 0;
    int is_negative;
    while (**text == ' ' || **text == '\n') ++*text;
    is_negative = **text == '-';
    for (*text += is_negative; **text >= '0' && **text <= '9'; ++*text) number = 10 * number + (**text - '0');
    return is_negative ? 0 - number : number;
}

/* Sites beyond the table's size share its last place. */
static struct Site* site_with(uint32_t key) {
    struct Site* site = sites;
    while (site->is_used && site->key != key && site < sites + SITES - 1) site++;
    if (!site->is_used) {
        site->is_used = 1;
        site->key = key;
        site->cap = usual_cap;
    }
    return site;
}

static void write_all(const char* bytes, size_t length) {
    ssize_t written;
    for (; length && (written = write(1, bytes, length)) > 0; length -= written) bytes += written;
}

static void write_tape(void) {
    char count[48];
    write_all(count, snprintf(count, sizeof count, "%c%llu %d ", 0, (unsigned long long)draws, (int)unfaithful));
    write_all(tape.start, tape.length);
    write_all("", 1);
}

static void read_request(void) {
    ssize_t more;
    int index = 1;
    char *text, *line_end;
    if (request.start) return;
    do {
        make_room(&request, 4096);
        more = read(0, request.start + request.length, request.room - request.length - 1);
        request.length += more > 0 ? more : 0;
    } while (more > 0);
    request.start[request.length] = 0;
    line_end = strchr(request.start, '\n');
    if (!line_end) abort();
    for (text = request.start; text < line_end && index < argument_count; *text++ = 0) {
        arguments[index++] = text;
        text += strcspn(text, " \n");
    }
    text = line_end + 1;
    entropy = next_number(&text);
    nanoseconds = entropy % 2000000000 * 1000000007;
    most_draws = next_number(&text);
    most_recorded = next_number(&text);
    period = next_number(&text);
    usual_cap = next_number(&text);
    while (*text == '\n' && text[1]) {
        struct Site* site = site_with(next_number(&text));
        site->cap = next_number(&text);
        site->left = next_number(&text);
        site->values = text;
        text += strcspn(text, "\n");
    }
    atexit(write_tape);
}

/* Tells the places that draw apart by their callers, since many may share a helper function. */
__attribute__((always_inline)) static __inline__ uint32_t key_of_callers(void** frame) {
    uint32_t key = 0;
    int depth;
    for (depth = 0; depth < CALLERS; depth++) {
        void** outer = (void**)frame[0];
        const intptr_t place = (intptr_t)frame[1] - (intptr_t)counterspell_draw;
        if (place < -NEAR || place > NEAR) break;
        key = key * 1000003 + (uint32_t)place;
        /* A library's function may keep anything where the frame pointer should be. */
        if (outer <= frame || outer + 2 > (void**)arguments || (uintptr_t)outer % sizeof outer) break;
        frame = outer;
    }
    return key;
}

/* SplitMix64. */
EXPORTED counterspell_place counterspell_place_of(unsigned long long seed) {
    uint64_t bits = seed + 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static uint64_t up_to(uint64_t span) {
    const uint64_t bits = counterspell_place_of(entropy);
    entropy += 0x9e3779b97f4a7c15;
    return span + 1 ? bits % (span + 1) : bits;
}

static uint64_t fresh(int64_t low, uint64_t span, int64_t cap, uint64_t earlier) {
    const uint64_t window = (cap < 0 ? -cap : cap) + earlier / period - 1;
    const uint64_t to_zero = low < 0 ? 0 - (uint64_t)low : 0;
    uint64_t start = to_zero > (window + 1) / 2 ? to_zero - (window + 1) / 2 : 0;
    if (!cap || window >= span) return up_to(span);
    if (cap < 0 || start > span - window) start = span - window;
    if (span >= WIDE) {
        const uint64_t past = earlier * (cap < 0 ? -cap : cap), own = up_to((cap < 0 ? -cap : cap) - 1);
        return (cap < 0 ? span - past - own : start + past + own) % (span + 1 ? span + 1 : span);
    }
    return start + up_to(window);
}

EXPORTED __attribute__((noinline)) unsigned long long counterspell_draw(counterspell_place* place, long long low, unsigned long long span) {
    struct Site* site;
    uint64_t offset;
    read_request();
    if (++draws > most_draws) exit(0);
    if (place) {
        counterspell_place* seen = &places[++*place % PLACES];
        if (*seen == *place) unfaithful |= REPEATS;
        if (!*seen) *seen = *place;
    }
    site = site_with(key_of_callers((void**)__builtin_frame_address(0)));
    if (site->left) {
        site->left--;
        offset = next_number(&site->values) - low;
        if (offset > span) offset = (int64_t)offset < 0 ? 0 : span;
    } else {
        offset = fresh(low, span, site->cap, site->beyond++);
    }
    if (draws <= most_recorded) {
        append(site->key, 0);
        append(low < 0 ? 0 - (uint64_t)low : (uint64_t)low, low < 0);
        append(span, 0);
        append(offset, 0);
    }
    return offset;
}

/* Raw bits may be used as a fraction, and chance would never give one at the very end of its range. */
EXPORTED unsigned long long counterspell_draw_bits(counterspell_place* place, unsigned long long span) {
    const uint64_t below_modulus = modulus - 1;
    uint64_t bits;
    modulus = 0;
    if (below_modulus < span) {
        narrowed_bits = counterspell_draw(place, 0, below_modulus);
        narrowed_at = draws;
        return narrowed_bits;
    }
    bits = counterspell_draw(place, 0, span);
    if (span < 1 << 30) return bits;
    return bits == 0 ? (uint64_t)NEARLY_ZERO : bits - (bits == span);
}

EXPORTED void counterspell_expect(unsigned long long own_modulus) {
    modulus = own_modulus;
    narrowed_at = 0;
}

/* The call may be to a helper or a macro that does more than give one draw. An engine may count its draws from 1. */
EXPORTED void counterspell_check(unsigned long long bits) {
    if (narrowed_at && (narrowed_at != draws || bits - narrowed_bits > 1)) unfaithful |= NARROWS;
    modulus = narrowed_at = 0;
}

EXPORTED void counterspell_seed(unsigned long long seed) { counterspell_stream = counterspell_place_of(seed); }
EXPORTED void counterspell_srand(unsigned seed) { counterspell_seed(seed); }
EXPORTED void counterspell_srand48(long seed) { counterspell_seed(seed); }
EXPORTED int counterspell_rand(void) { return (int)counterspell_draw_bits(&counterspell_stream, RAND_MAX); }
EXPORTED long counterspell_random(void) { return (long)counterspell_draw_bits(&counterspell_stream, 0x7fffffff); }

EXPORTED double counterspell_drand48(void) {
    return 1e-6 + (1 - 2e-6) * counterspell_draw(&counterspell_stream, 0, FRACTIONS - 1) / FRACTIONS;
}

/* A generator with a random function of its own gets another case from each seed, however quickly they come. */
static uint64_t now(void) {
    read_request();
    return nanoseconds += 1000000;
}

EXPORTED time_t counterspell_time(time_t* seconds) {
    const time_t own = now() / 1000000000;
    return seconds ? *seconds = own : own;
}

EXPORTED int counterspell_clock_gettime(clockid_t clock, struct timespec* time) {
    const uint64_t own = now();
    (void)clock;
    time->tv_sec = own / 1000000000;
    time->tv_nsec = own % 1000000000;
    return 0;
}

EXPORTED int counterspell_gettimeofday(struct timeval* time, void* zone) {
    const uint64_t own = now();
    (void)zone;
    time->tv_sec = own / 1000000000;
    time->tv_usec = own % 1000000000 / 1000;
    return 0;
}

/* The arguments cannot be counted anew, so the build is started with as many as it will get. */
AT_START(102) static void counterspell_take_arguments(int count, char** usual) {
    argument_count = count;
    arguments = usual;
    read_request();
}
