/* The kernel for any CPU, and the reference for the others. */
#include "engine.h"

#define TARGET

static inline void dot(const uint8_t *inputs, const int8_t *weights, int n_inputs,
                       int32_t *sums) {
    int32_t parts[4 * TILE] = {0};
    for (int k = 0; k < n_inputs; k += 4, weights += 4 * TILE) {
        int16_t repeated[16];
        for (int i = 0; i < 16; i++) repeated[i] = inputs[k + i % 4];
        for (int j = 0; j < 4 * TILE; j += 16)
            for (int i = 0; i < 16; i++) parts[j + i] += (int16_t)(repeated[i] * weights[j + i]);
    }
    for (int j = 0; j < TILE; j++)
        sums[j] = parts[4 * j] + parts[4 * j + 1] + parts[4 * j + 2] + parts[4 * j + 3];
}

#include "forward.h"

Forward mcws_portable(void) { return forward; }
