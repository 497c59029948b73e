/* The bit operations that C has no portable name for. */
#ifndef GRIDSTAR_BITS_H
#define GRIDSTAR_BITS_H

#include <stdint.h>
#include <string.h>

/* The position of a word's lowest or highest set bit. The word is not 0. */
#if defined(_MSC_VER) && !defined(_WIN64) /* It can scan only 32 bits at a time. */
#include <intrin.h>
static inline int lowest_bit(uint64_t word) {
    unsigned long bit;
    if (_BitScanForward(&bit, (uint32_t)word)) return (int)bit;
    _BitScanForward(&bit, (uint32_t)(word >> 32));
    return (int)bit + 32;
}
static inline int highest_bit(uint64_t word) {
    unsigned long bit;
    if (_BitScanReverse(&bit, (uint32_t)(word >> 32))) return (int)bit + 32;
    _BitScanReverse(&bit, (uint32_t)word);
    return (int)bit;
}
#elif defined(_MSC_VER)
#include <intrin.h>
static inline int lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}
static inline int highest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return (int)bit;
}
#else
static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int highest_bit(uint64_t word) { return 63 ^ __builtin_clzll(word); }
#endif

/* A hint that memory will soon be read. */
static inline void prefetch(const void *address) {
#if defined(_MSC_VER)
    (void)address;
#else
    __builtin_prefetch(address);
    __asm__ volatile(""); /* Or GCC drops the calls of a function that only prefetches. */
#endif
}

#if PY_BIG_ENDIAN
#define LITTLE_ENDIAN_WORD(word) __builtin_bswap64(word)
#else
#define LITTLE_ENDIAN_WORD(word) (word)
#endif

/* Eight bytes at any address, the first of them lowest. */
static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return LITTLE_ENDIAN_WORD(word);
}
static inline void store_word(uint8_t *bytes, uint64_t word) {
    word = LITTLE_ENDIAN_WORD(word);
    memcpy(bytes, &word, sizeof word);
}

/* The most by which any of eight numbers lies outside its range, or 0. */
static inline int greatest_excess(const int16_t *numbers, const int16_t *low, const int16_t *high) {
    int16_t most = 0;
#if defined(__GNUC__)
#pragma GCC unroll 1 /* Once unrolled, the loop would not be vectorised. */
#endif
    for (int i = 0; i < 8; i++) {
        int16_t below = (int16_t)(low[i] - numbers[i]), above = (int16_t)(numbers[i] - high[i]);
        int16_t excess = below > above ? below : above;
        most = excess > most ? excess : most;
    }
    return most;
}

#ifdef Py_GIL_DISABLED
#define FREE_THREADED 1
#else
#define FREE_THREADED 0
#endif

#endif
