/* The int16 operations of both AVX-512 kernels. Each direction has half of a vector. */
#define LANES 32

typedef int16_t Shorts __attribute__((vector_size(2 * LANES), aligned(2), may_alias));
/* VNNI's own type. With __m512i, GCC copies every sum twice on each turn of the loop. */
typedef int32_t Ints __attribute__((vector_size(64)));
typedef float Floats __attribute__((vector_size(64)));

INLINE Shorts plus(Shorts a, Shorts b) { return (Shorts)_mm512_adds_epi16((__m512i)a, (__m512i)b); }

INLINE Shorts times(Shorts a, Shorts b) {
    return (Shorts)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b);
}

INLINE Shorts magnitude(Shorts a, int16_t limit) {
    return (Shorts)_mm512_min_epu16(_mm512_abs_epi16((__m512i)a), _mm512_set1_epi16(limit));
}

INLINE Shorts with_sign(Shorts a, Shorts b) {
    const __m512i at_most_one = _mm512_min_epi16((__m512i)b, _mm512_set1_epi16(1));
    return a * (Shorts)_mm512_max_epi16(at_most_one, _mm512_set1_epi16(-1));
}

INLINE __m512i rescale_half(const int32_t *sums, const float *scales) {
    const Floats floats = __builtin_convertvector((Ints)_mm512_loadu_si512(sums), Floats);
    return (__m512i)__builtin_convertvector(floats * (Floats)_mm512_loadu_ps(scales), Ints);
}

INLINE Shorts saturate_halves(__m512i low, __m512i high) {
    const __m512i order = _mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0);
    return (Shorts)_mm512_permutexvar_epi64(order, _mm512_packs_epi32(low, high));
}

INLINE Shorts load_halves(const int16_t *low, const int16_t *high) {
    const __m512i first = _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)low));
    return (Shorts)_mm512_inserti64x4(first, _mm256_loadu_si256((const __m256i *)high), 1);
}

INLINE void store_halves(int16_t *low, int16_t *high, Shorts values) {
    _mm256_storeu_si256((__m256i *)low, _mm512_castsi512_si256((__m512i)values));
    _mm256_storeu_si256((__m256i *)high, _mm512_extracti64x4_epi64((__m512i)values, 1));
}

INLINE __m256i as_bytes(Shorts values) {
    typedef uint8_t Bytes __attribute__((vector_size(LANES)));
    return (__m256i)__builtin_convertvector(values, Bytes);
}

INLINE void narrow(uint8_t *bytes, Shorts values) {
    _mm256_storeu_si256((__m256i *)bytes, as_bytes(values));
}

INLINE void narrow_halves(uint8_t *low, uint8_t *high, Shorts values) {
    const __m256i bytes = as_bytes(values);
    _mm_storeu_si128((__m128i *)low, _mm256_castsi256_si128(bytes));
    _mm_storeu_si128((__m128i *)high, _mm256_extracti128_si256(bytes, 1));
}

#include "x86_project.h"
