#include "engine.h"

#if defined(MCWS_EMULATE_AVX512) /* so that tests can run this kernel on any CPU */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
#define SUPPORTED 1
#elif defined(__x86_64__)
#include <immintrin.h>
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
#define SUPPORTED                                                                  \
    (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") && \
     __builtin_cpu_supports("avx512vl"))
#endif

#ifdef SUPPORTED
#include <string.h>

#include "avx512_gates.h"

/* Two sets of sums, for alternate inputs, hide the instruction's latency. */
TARGET static inline __attribute__((always_inline)) void
dot(const uint8_t *inputs, const int8_t *weights, int n_inputs, const int32_t *start,
    int32_t *sums) {
    Ints parts[8];
#pragma GCC unroll 8
    for (int j = 0; j < 8; j++)
        parts[j] = j < 4 ? (Ints)_mm512_loadu_si512(start + 16 * j) : (Ints){0};
    for (const uint8_t *end = inputs + n_inputs; inputs < end; inputs += 8, weights += 8 * TILE)
#pragma GCC unroll 8
        for (int j = 0; j < 8; j++) {
            int32_t four;
            memcpy(&four, inputs + j / 4 * 4, 4);
            parts[j] = (Ints)_mm512_dpbusd_epi32((__m512i)parts[j], _mm512_set1_epi32(four),
                                                 _mm512_loadu_si512(weights + 64 * j));
        }
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++)
        _mm512_storeu_si512(sums + 16 * j, (__m512i)(parts[j] + parts[4 + j]));
}

/* As `dot`, for several rows of inputs and of sums, which share each load of the weights. */
#define DOT_ROWS 4
TARGET static inline void dot_rows(const uint8_t *inputs, ptrdiff_t input_stride,
                                   const int8_t *weights, int n_inputs, const int32_t *start,
                                   int32_t *sums, ptrdiff_t sum_stride) {
    Ints parts[4 * DOT_ROWS];
#pragma GCC unroll 16
    for (int j = 0; j < 4 * DOT_ROWS; j++) parts[j] = (Ints)_mm512_loadu_si512(start + j % 4 * 16);
    for (const uint8_t *end = inputs + n_inputs; inputs < end; inputs += 4, weights += 4 * TILE)
#pragma GCC unroll 16
        for (int j = 0; j < 4 * DOT_ROWS; j++) {
            int32_t four;
            memcpy(&four, inputs + j / 4 * input_stride, 4);
            parts[j] = (Ints)_mm512_dpbusd_epi32((__m512i)parts[j], _mm512_set1_epi32(four),
                                                 _mm512_loadu_si512(weights + j % 4 * 64));
        }
#pragma GCC unroll 16
    for (int j = 0; j < 4 * DOT_ROWS; j++)
        _mm512_storeu_si512(sums + j / 4 * sum_stride + j % 4 * 16, (__m512i)parts[j]);
}

#include "forward.h"

Forward mcws_avx512_vnni(void) { return SUPPORTED ? forward : NULL; }
#else
Forward mcws_avx512_vnni(void) { return NULL; }
#endif
