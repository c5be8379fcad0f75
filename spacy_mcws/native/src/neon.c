#include "engine.h"

#ifdef __aarch64__
#include <arm_neon.h>
#include <string.h>

#define TARGET

/* Baseline NEON, sixteen gates at a time. Inputs are below 128, so they pass as signed. */
static inline void dot(const uint8_t *inputs, const int8_t *weights, int n_inputs,
                       int32_t *sums) {
    for (int gate = 0; gate < TILE; gate += 16) {
        int32x4_t halves[8];
        for (int j = 0; j < 8; j++) halves[j] = vdupq_n_s32(0);
        for (int run = 0; run < n_inputs; run += RUN) {
            const int end = run + RUN < n_inputs ? run + RUN : n_inputs;
            int16x8_t products[8];
            for (int j = 0; j < 8; j++) products[j] = vdupq_n_s16(0);
            for (int k = run; k < end; k += 4) {
                int32_t four;
                memcpy(&four, inputs + k, 4);
                const int8x8_t x = vreinterpret_s8_s32(vdup_n_s32(four));
                for (int j = 0; j < 8; j++)
                    products[j] =
                        vmlal_s8(products[j], x, vld1_s8(weights + k * TILE + 4 * gate + 8 * j));
            }
            for (int j = 0; j < 8; j++) halves[j] = vpadalq_s16(halves[j], products[j]);
        }
        for (int j = 0; j < 4; j++)
            vst1q_s32(sums + gate + 4 * j, vpaddq_s32(halves[2 * j], halves[2 * j + 1]));
    }
}

#include "forward.h"

Forward mcws_neon(void) { return forward; }
#else
Forward mcws_neon(void) { return NULL; }
#endif
