/* Exits with 0 if a branch of bits.h that is written for MSVC gives the right answers. */
#ifndef _MSC_VER
#error Compile this with MSVC, or with Clang in its MSVC mode.
#endif

#include "bits.h"

int main(void) {
    for (int high = 0; high < 64; high++) {
        for (int low = 0; low <= high; low++) {
            uint64_t word = (uint64_t)1 << high | (uint64_t)1 << low;
            if (lowest_bit(word) != low || highest_bit(word) != high) return 1;
        }
    }

    uint8_t bytes[9] = {0};
    store_word(bytes + 1, 0x0807060504030201);
    prefetch(bytes);
    return bytes[1] != 1 || load_word(bytes) != 0x0706050403020100;
}
