/* Asks the processor what it can do. */
#ifndef GRIDSTAR_PROCESSOR_H
#define GRIDSTAR_PROCESSOR_H

#if defined(_WIN32) && (defined(_M_X64) || defined(__x86_64__)) && !defined(_M_ARM64EC)
/* Declared here, since the macros of <windows.h> would clash with names in the core. */
__declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long feature);
#define PF_AVX2_INSTRUCTIONS_AVAILABLE 40
static inline int processor_has_avx2(void) {
    return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
}
#elif defined(__x86_64__)
static inline int processor_has_avx2(void) { return __builtin_cpu_supports("avx2") != 0; }
#else
static inline int processor_has_avx2(void) { return 0; }
#endif

#endif
