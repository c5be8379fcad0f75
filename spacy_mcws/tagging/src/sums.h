/* The parser's two inner loops. Each keeps a block of results in registers, and so reads and
 * writes on to the end of its last block. */
#include <math.h>

enum { PRODUCT_BLOCK = 16, SPLIT_BLOCK = 8 };

typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));

/* out = vector × matrix, for `n` columns. */
static inline void multiply(const float *vector, const float *matrix, int n_rows, int stride, int n,
                            float *out) {
    for (int at = 0; at < n; at += PRODUCT_BLOCK) {
        Floats sums[PRODUCT_BLOCK / 4] = {{0}};
        const float *row = matrix + at;
        for (int j = 0; j < n_rows; j++, row += stride)
            for (int i = 0; i < PRODUCT_BLOCK / 4; i++)
                sums[i] += vector[j] * ((const Floats *)row)[i];
        for (int i = 0; i < PRODUCT_BLOCK / 4; i++) ((Floats *)(out + at))[i] = sums[i];
    }
}

static inline Floats larger(Floats a, Floats b) {
    for (int i = 0; i < 4; i++) a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}

/* For each of `n` starts, the best sum of a span of `a` and the rest in `b`. */
static inline void best_splits(const float *a, const float *b, int stride, int n_splits, int n,
                               float *out) {
    for (int at = 0; at < n; at += SPLIT_BLOCK) {
        Floats low = (Floats){0} - INFINITY, high = low;
        const float *x = a + at, *y = b + at;
        for (int k = 0; k < n_splits; k++, x += stride, y += 1 - stride) {
            low = larger(low, ((const Floats *)x)[0] + ((const Floats *)y)[0]);
            high = larger(high, ((const Floats *)x)[1] + ((const Floats *)y)[1]);
        }
        ((Floats *)(out + at))[0] = low, ((Floats *)(out + at))[1] = high;
    }
}
