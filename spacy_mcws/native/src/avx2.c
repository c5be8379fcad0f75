#include "engine.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2")))
#include "x86_shorts.h"

/* Adds in 16 bits over the run, which saves nearly half of the multiplications. */
TARGET static inline __attribute__((always_inline)) void
dot_run(const uint8_t *inputs, const __m256i *weights, int n_inputs, const __m256i *start,
        __m256i *sums) {
    Shorts pairs[8] = {0};
#pragma GCC unroll 8
    for (int k = 0; k < n_inputs; k += 4, weights += 8) {
        int32_t four;
        memcpy(&four, inputs + k, 4);
        const __m256i x = _mm256_set1_epi32(four);
        for (int j = 0; j < 8; j++) {
            pairs[j] += (Shorts)_mm256_maddubs_epi16(x, _mm256_loadu_si256(weights + j));
            __asm__("" : "+x"(pairs[j])); /* or GCC reorders the additions, and spills */
        }
    }
    for (int j = 0; j < 8; j++) {
        const __m256i sum = _mm256_madd_epi16((__m256i)pairs[j], _mm256_set1_epi16(1));
        _mm256_storeu_si256(sums + j, _mm256_add_epi32(sum, _mm256_loadu_si256(start + j)));
    }
}

TARGET static inline __attribute__((always_inline)) void
dot(const uint8_t *inputs, const int8_t *weights, int n_inputs, const int32_t *start,
    int32_t *sums) {
    int k = 0;
    for (; k + RUN <= n_inputs; k += RUN, start = sums)
        dot_run(inputs + k, (const __m256i *)(weights + k * TILE), RUN, (const __m256i *)start,
                (__m256i *)sums);
    /* The rest is one run too, with its length a constant so that it unrolls. */
#pragma GCC unroll 4
    for (int rest = 8; rest < RUN; rest += 8)
        if (k + rest == n_inputs)
            dot_run(inputs + k, (const __m256i *)(weights + k * TILE), rest, (const __m256i *)start,
                    (__m256i *)sums);
}

#define UNROLL_WIDTHS
#include "forward.h"

Forward mcws_avx2(void) { return __builtin_cpu_supports("avx2") ? forward : NULL; }
#else
Forward mcws_avx2(void) { return NULL; }
#endif
