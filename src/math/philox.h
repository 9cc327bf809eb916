/* Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
 * (SC 2011). Each 64-bit half of a block holds two of its words, the earlier one in the low bits.
 */
#ifndef SAMERUN_MATH_PHILOX_H
#define SAMERUN_MATH_PHILOX_H

#include "wide.h"

static inline u128 philox(uint64_t key, u128 counter) {
    uint32_t word0 = (uint32_t)counter.low;
    uint32_t word1 = (uint32_t)(counter.low >> 32);
    uint32_t word2 = (uint32_t)counter.high;
    uint32_t word3 = (uint32_t)(counter.high >> 32);
    uint32_t key0 = (uint32_t)key;
    uint32_t key1 = (uint32_t)(key >> 32);
#if HAS_BUILTINS
#pragma GCC unroll 10
#endif
    for (int round = 0; round < 10; round++) {
        uint64_t product0 = UINT64_C(0xD2511F53) * word0;
        uint64_t product2 = UINT64_C(0xCD9E8D57) * word2;
        word0 = (uint32_t)(product2 >> 32) ^ word1 ^ key0;
        word1 = (uint32_t)product2;
        word2 = (uint32_t)(product0 >> 32) ^ word3 ^ key1;
        word3 = (uint32_t)product0;
        key0 += 0x9E3779B9u;
        key1 += 0xBB67AE85u;
    }
    return (u128){(uint64_t)word3 << 32 | word2, (uint64_t)word1 << 32 | word0};
}

#endif
