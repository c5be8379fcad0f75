/* Runs every kernel that this CPU has on one random network with the largest weights allowed,
 * and prints a hash of each one's scores. */
#include <stdio.h>
#include <stdlib.h>

#include "engine.h"

enum { N = 75, N_CHARS = 9, N_BIGRAMS = 7, COLUMNS = 336, STATES = 240 };

static uint32_t draw(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33);
}

#define RANDOM(type, name, count, value)            \
    type *name = malloc((count) * sizeof(type));    \
    for (int i = 0; i < (count); i++) name[i] = (type)(value)
#define SIGNED(limit) ((int)(draw() % (2 * (limit) + 1)) - (limit))

static Lstm lstm(int n_tiles, int reverse, int n_inputs, int state_column, int reads_chars) {
    const int n_gates = n_tiles * TILE;
    /* Sixteen weights of 16 reach the limit of a run; the first gate has all of them. */
    RANDOM(int8_t, input, n_gates * n_inputs, i % (4 * TILE) < 4 ? 16 : SIGNED(16));
    RANDOM(int8_t, recurrent, n_gates * n_tiles * CELLS, SIGNED(16));
    RANDOM(int32_t, offsets, n_gates, SIGNED(2000));
    RANDOM(float, scales, n_gates, i % 9 ? (draw() % 100) / 128.0f : 64.0f);
    RANDOM(int16_t, chars, N_CHARS * n_gates, i % 7 ? SIGNED(4000) : SIGNED(32767));
    return (Lstm){n_tiles, reverse, 8 * reverse, n_inputs, 96 + state_column, state_column,
                  input,   recurrent, offsets,   scales,   chars,             reads_chars * n_gates};
}

int main(void) {
    RANDOM(uint8_t, bigram_table, N_BIGRAMS * 12, draw() % 128);
    RANDOM(int16_t, lexicon, (LEXICON_ROWS + 1) * 64, i % 5 ? SIGNED(900) : SIGNED(32767));
    RANDOM(int16_t, scorer, 2 * TAGS * STATES, SIGNED(250));
    RANDOM(float, scales, 2 * TAGS, 1e-6f * (1 + draw() % 9));
    RANDOM(float, bias, 2 * TAGS, SIGNED(9) / 7.0f);
    RANDOM(int32_t, chars, N, draw() % N_CHARS);
    RANDOM(int32_t, bigrams, N + 1, draw() % N_BIGRAMS);
    RANDOM(uint32_t, matches, N * MATCH_SLOTS, draw() % 4 ? 0 : draw());
    /* Their inputs leave 0, 24, 16 and 8 over from whole runs. Two pairs and the last LSTM have
     * the widths that the kernels unroll, and the last two LSTMs have no other half. */
    const Lstm shared[] = {lstm(3, 0, 64, 0, 1), lstm(3, 1, 88, 48, 1)};
    const Lstm private[] = {lstm(2, 0, 176, 96, 1), lstm(2, 1, 8, 128, 1),
                            lstm(4, 0, 248, 160, 0), lstm(1, 1, 40, 224, 1)};
    const Trunk trunk = {COLUMNS, STATES, 4, 12, 4, 52, 63, 64, bigram_table, lexicon, shared, 2};
    /* The last two scorers have the widths that the kernels unroll. */
    const Head *heads[] = {&(Head){private, 4, 128, TAGS, STATES, scorer, scales, bias},
                           &(Head){private, 4, 128, TAGS, 64, scorer, scales, bias},
                           &(Head){private, 4, 128, 2 * TAGS, 128, scorer, scales, bias}};
    const Input input = {N, chars, bigrams, matches, NULL};

    const char *names[] = {"portable", "avx2", "avx512-bw", "avx512-vnni", "neon"};
    const Forward kernels[] = {mcws_portable(), mcws_avx2(), mcws_avx512_bw(),
                               mcws_avx512_vnni(), mcws_neon()};
    for (size_t k = 0; k < sizeof kernels / sizeof *kernels; k++) {
        float scores[N * 4 * TAGS];
        if (!kernels[k]) continue;
        if (kernels[k](&trunk, heads, 3, &input, scores)) return 1;
        uint64_t hash = 0;
        for (size_t i = 0; i < sizeof scores; i++)
            hash = hash * 1099511628211u + ((const unsigned char *)scores)[i];
        printf("%s %016llx\n", names[k], (unsigned long long)hash);
    }
    return 0;
}
