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

#include "x86_shorts.h"

/* Two sets of sums, for alternate inputs, hide the instruction's latency. */
TARGET static inline void dot(const uint8_t *inputs, const int8_t *weights, int n_inputs,
                              const int32_t *start, int32_t *sums) {
    __m512i parts[8];
    for (int j = 0; j < 8; j++)
        parts[j] = j < 4 ? _mm512_loadu_si512(start + 16 * j) : _mm512_setzero_si512();
    for (int k = 0; k < n_inputs; k += 8, weights += 8 * TILE) {
        int32_t fours[2];
        memcpy(fours, inputs + k, 8);
        for (int j = 0; j < 8; j++)
            parts[j] = _mm512_dpbusd_epi32(parts[j], _mm512_set1_epi32(fours[j / 4]),
                                           _mm512_loadu_si512(weights + 64 * j));
    }
    for (int j = 0; j < 4; j++)
        _mm512_storeu_si512(sums + 16 * j, _mm512_add_epi32(parts[j], parts[4 + j]));
}

#include "forward.h"

Forward mcws_avx512_vnni(void) { return SUPPORTED ? forward : NULL; }
#else
Forward mcws_avx512_vnni(void) { return NULL; }
#endif
