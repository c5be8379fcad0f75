/* The int16 operations of the x86 kernels. A gate of a tile is one 256-bit vector. */
#define LANES 16

typedef int16_t Shorts __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

TARGET static inline Shorts plus(Shorts a, Shorts b) {
    return (Shorts)_mm256_adds_epi16((__m256i)a, (__m256i)b);
}

TARGET static inline Shorts times(Shorts a, Shorts b) {
    return (Shorts)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

TARGET static inline Shorts magnitude(Shorts a, int16_t limit) {
    return (Shorts)_mm256_min_epu16(_mm256_abs_epi16((__m256i)a), _mm256_set1_epi16(limit));
}

TARGET static inline Shorts with_sign(Shorts a, Shorts b) {
    return (Shorts)_mm256_sign_epi16((__m256i)a, (__m256i)b);
}

TARGET static inline Shorts rescale(const int32_t *sums, const float *scales) {
    __m256i halves[2];
    for (int i = 0; i < 2; i++) {
        const __m256 floats = _mm256_cvtepi32_ps(_mm256_loadu_si256((const __m256i *)sums + i));
        halves[i] = _mm256_cvttps_epi32(_mm256_mul_ps(floats, _mm256_loadu_ps(scales + 8 * i)));
    }
    return (Shorts)_mm256_permute4x64_epi64(_mm256_packs_epi32(halves[0], halves[1]), 0xD8);
}

TARGET static inline void narrow(uint8_t *bytes, Shorts values) {
    _mm_storeu_si128((__m128i *)bytes,
                     _mm_packus_epi16(_mm256_castsi256_si128((__m256i)values),
                                      _mm256_extracti128_si256((__m256i)values, 1)));
}
