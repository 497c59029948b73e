/* Asks the processor what it can do. */
#ifndef GRIDSTAR_PROCESSOR_H
#define GRIDSTAR_PROCESSOR_H

#if defined(_MSC_VER) && defined(_M_X64) && !defined(_M_ARM64EC)
#include <windows.h>
static inline int processor_has_avx2(void) {
    return IsProcessorFeaturePresent(40); /* PF_AVX2_INSTRUCTIONS_AVAILABLE, in newer SDKs. */
}
#elif defined(__x86_64__)
static inline int processor_has_avx2(void) { return __builtin_cpu_supports("avx2") != 0; }
#else
static inline int processor_has_avx2(void) { return 0; }
#endif

#endif
