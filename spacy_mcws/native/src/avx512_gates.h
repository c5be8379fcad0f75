/* What both AVX-512 kernels do with a tile's sums. */
#include "x86_shorts.h"

/* VNNI's own type. With __m512i, GCC copies every sum twice on each turn of the loop. */
typedef int32_t Ints __attribute__((vector_size(64)));
typedef float Floats __attribute__((vector_size(64)));
typedef int16_t WideShorts __attribute__((vector_size(64)));

TARGET static inline __m512i rescale_wide(const int32_t *sums, const float *scales) {
    const Floats floats = __builtin_convertvector((Ints)_mm512_loadu_si512(sums), Floats);
    return (__m512i)__builtin_convertvector(floats * (Floats)_mm512_loadu_ps(scales), Ints);
}

/* As in forward.h, on two gates of a tile at once. */
#define HAS_ACTIVATE
TARGET static inline void activate(int n_gates, const int32_t *sums, const float *scales,
                                   const int16_t *char_gates, int16_t *gates) {
    const __m512i unpacked = _mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0);
    const __m512i limit = _mm512_set1_epi16(4 * GATE_ONE - 1);
    for (int j = 0; j < n_gates; j += 32) {
        const __m512i packed = _mm512_packs_epi32(rescale_wide(sums + j, scales + j),
                                                  rescale_wide(sums + j + 16, scales + j + 16));
        const __m512i x = _mm512_adds_epi16(_mm512_permutexvar_epi64(unpacked, packed),
                                            _mm512_loadu_si512(char_gates + j));
        const __m512i size = _mm512_min_epu16(_mm512_abs_epi16(x), limit);
        const __m512i centred = (__m512i)(((WideShorts)size - 2 * GATE_ONE) * 8);
        __m512i q = _mm512_set1_epi16(QUARTIC[0]);
        for (int i = 1; i < 5; i++)
            q = _mm512_adds_epi16(_mm512_mulhrs_epi16(q, centred), _mm512_set1_epi16(QUARTIC[i]));
        q = _mm512_mulhrs_epi16(q, q);
        const WideShorts tanh = INT16_MAX - (WideShorts)_mm512_mulhrs_epi16(q, q);
        const WideShorts negative = (WideShorts)x >> 15;
        const WideShorts squashed = ((tanh ^ negative) - negative) & ((WideShorts)x != 0);
        _mm512_storeu_si512(gates + j, (__m512i)squashed);
    }
}
