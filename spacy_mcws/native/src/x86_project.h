/* The scorer of the x86 kernels. */
INLINE void project(const int16_t *states, const int16_t *weights, int n, int32_t *sums) {
    __m256i parts[TAGS] = {0};
    UNROLL for (int i = 0; i < n; i += CELLS)
        EACH(tag, TAGS) {
            const __m256i row = _mm256_loadu_si256((const __m256i *)(weights + tag * n + i));
            const __m256i x = _mm256_loadu_si256((const __m256i *)(states + i));
            parts[tag] = _mm256_add_epi32(parts[tag], _mm256_madd_epi16(x, row));
        }
    const __m256i all = _mm256_hadd_epi32(_mm256_hadd_epi32(parts[0], parts[1]),
                                          _mm256_hadd_epi32(parts[2], parts[3]));
    _mm_storeu_si128((__m128i *)sums,
                     _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1)));
}
