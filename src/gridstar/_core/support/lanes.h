/* Four doubles that each operation works on at once, one in each lane.
 *
 * AVX2 holds them in one register. SSE2, NEON and plain C hold them as two pairs. Each version
 * rounds in the same way, so all give the same bits, provided that no value is a NaN. */
#ifndef GRIDSTAR_LANES_H
#define GRIDSTAR_LANES_H

#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
typedef __m256d Lanes;
#define lanes_of(a, b, c, d) _mm256_setr_pd(a, b, c, d)
#define lanes_add _mm256_add_pd
#define lanes_subtract _mm256_sub_pd
#define lanes_multiply _mm256_mul_pd
#define lanes_min _mm256_min_pd
#define lanes_max _mm256_max_pd
#define lanes_less(a, b) _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ))
#define lanes_xor _mm256_xor_pd
#define lanes_or _mm256_or_pd
#define lanes_firsts _mm256_unpacklo_pd
#define lanes_seconds _mm256_unpackhi_pd
#define lanes_load(low, high) _mm256_loadu2_m128d(high, low)
#define lanes_store(low, high, lanes) _mm256_storeu2_m128d(high, low, lanes)
#else

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
typedef __m128d Pair;
#define PAIR(sse2, neon, plain) sse2
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
typedef float64x2_t Pair;
#define PAIR(sse2, neon, plain) neon
#else
typedef struct { double x, y; } Pair;
#define PAIR(sse2, neon, plain) plain
#endif

typedef struct { Pair low, high; } Lanes;

static inline Pair pair_of(double x, double y) {
    return PAIR(_mm_setr_pd(x, y), vcombine_f64(vdup_n_f64(x), vdup_n_f64(y)), ((Pair){x, y}));
}
static inline int pair_less(Pair a, Pair b) {
    return PAIR(_mm_movemask_pd(_mm_cmplt_pd(a, b)),
                (int)((vgetq_lane_u64(vcltq_f64(a, b), 0) & 1) |
                      (vgetq_lane_u64(vcltq_f64(a, b), 1) & 2)),
                (a.x < b.x) | (a.y < b.y) << 1);
}
static inline Lanes lanes_of(double a, double b, double c, double d) {
    return (Lanes){pair_of(a, b), pair_of(c, d)};
}
static inline int lanes_less(Lanes a, Lanes b) {
    return pair_less(a.low, b.low) | pair_less(a.high, b.high) << 2;
}
static inline Lanes lanes_load(const double *low, const double *high) {
    Lanes lanes;
    memcpy(&lanes.low, low, sizeof(Pair));
    memcpy(&lanes.high, high, sizeof(Pair));
    return lanes;
}
static inline void lanes_store(double *low, double *high, Lanes lanes) {
    memcpy(low, &lanes.low, sizeof(Pair));
    memcpy(high, &lanes.high, sizeof(Pair));
}

/* Defines `lanes_NAME(a, b)` from what it does to one pair. */
#define OPERATION(name, sse2, neon, plain_x, plain_y)                               \
    static inline Pair pair_##name(Pair a, Pair b) {                                \
        return PAIR(sse2(a, b), neon, pair_of(plain_x, plain_y));                   \
    }                                                                               \
    static inline Lanes lanes_##name(Lanes a, Lanes b) {                            \
        return (Lanes){pair_##name(a.low, b.low), pair_##name(a.high, b.high)};     \
    }
OPERATION(add, _mm_add_pd, vaddq_f64(a, b), a.x + b.x, a.y + b.y)
OPERATION(subtract, _mm_sub_pd, vsubq_f64(a, b), a.x - b.x, a.y - b.y)
OPERATION(multiply, _mm_mul_pd, vmulq_f64(a, b), a.x * b.x, a.y * b.y)
OPERATION(min, _mm_min_pd, vminq_f64(a, b), a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y)
OPERATION(max, _mm_max_pd, vmaxq_f64(a, b), a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y)
#define BITWISE(op) vreinterpretq_f64_u64(op(vreinterpretq_u64_f64(a), vreinterpretq_u64_f64(b)))
OPERATION(xor, _mm_xor_pd, BITWISE(veorq_u64), a.x != b.x, a.y != b.y)
OPERATION(or, _mm_or_pd, BITWISE(vorrq_u64), a.x + b.x, a.y + b.y)
OPERATION(firsts, _mm_unpacklo_pd, vzip1q_f64(a, b), a.x, b.x)
OPERATION(seconds, _mm_unpackhi_pd, vzip2q_f64(a, b), a.y, b.y)
#endif

static inline double get_lane(const Lanes *lanes, int lane) {
    double value;
    memcpy(&value, (const char *)lanes + lane * sizeof value, sizeof value);
    return value;
}
static inline int lanes_any(Lanes lanes) {
    unsigned long long bits[4];
    memcpy(bits, &lanes, sizeof bits);
    return (bits[0] | bits[1] | bits[2] | bits[3]) != 0;
}
static inline void set_lane(Lanes *lanes, int lane, double value) {
    memcpy((char *)lanes + lane * sizeof value, &value, sizeof value);
}

#endif
