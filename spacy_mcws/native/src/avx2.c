#include "engine.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2")))

/* Adds in 16 bits over each RUN, which saves nearly half of the multiplications. */
TARGET static inline void dot(const uint8_t *inputs, const int8_t *weights, int n_inputs,
                              int32_t *sums) {
    const __m256i *from = (const __m256i *)weights, ones = _mm256_set1_epi16(1);
    __m256i *to = (__m256i *)sums;
    for (int run = 0; run < n_inputs; run += RUN) {
        const int end = run + RUN < n_inputs ? run + RUN : n_inputs;
        __m256i pairs[8];
        for (int j = 0; j < 8; j++) pairs[j] = _mm256_setzero_si256();
        for (int k = run; k < end; k += 4, from += 8) {
            int32_t four;
            memcpy(&four, inputs + k, 4);
            const __m256i x = _mm256_set1_epi32(four);
            for (int j = 0; j < 8; j++)
                pairs[j] = _mm256_add_epi16(pairs[j],
                                            _mm256_maddubs_epi16(x, _mm256_loadu_si256(from + j)));
        }
        for (int j = 0; j < 8; j++) {
            __m256i sum = _mm256_madd_epi16(pairs[j], ones);
            if (run) sum = _mm256_add_epi32(sum, _mm256_loadu_si256(to + j));
            _mm256_storeu_si256(to + j, sum);
        }
    }
}

#include "forward.h"

Forward mcws_avx2(void) { return __builtin_cpu_supports("avx2") ? forward : NULL; }
#else
Forward mcws_avx2(void) { return NULL; }
#endif
