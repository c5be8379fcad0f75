/* The forward pass. Each kernel defines TARGET and `dot`, then includes this file, so that the
 * compiler vectorizes these fixed-length loops for that kernel's instructions.
 *
 *     dot(inputs, weights, n_inputs, sums): one tile's TILE sums of products */
#include <stdlib.h>
#include <string.h>

enum { STEPS = 32 }; /* characters whose input products are made while a tile is in L1 */

typedef struct {
    uint8_t *rows;     /* [n][n_columns] */
    float *states;     /* [n][n_states] */
    int32_t *products; /* [STEPS][n_tiles][TILE] */
    float *cells;      /* [n_tiles][CELLS] */
    uint8_t *start;    /* the state before the first character */
} Work;

/* A Padé approximant, within 0.0014 of tanh. NaN gives 1, so later casts are defined. */
TARGET static inline float squash(float x) {
    x = x < 3.64f ? x : 3.64f;
    x = x > -3.64f ? x : -3.64f;
    float x2 = x * x;
    return x * (945.0f + x2 * (105.0f + x2)) / (945.0f + x2 * (420.0f + x2 * 15.0f));
}

TARGET static inline uint8_t to_byte(float value) {
    return (uint8_t)(int32_t)(value * LEVELS + (ZERO + 0.5f));
}

TARGET static void embed(const Trunk *trunk, const Input *input, uint8_t *rows) {
    const int width = trunk->bigram_width;
    const uint32_t known = (1u << trunk->n_lexicon_bits) - 1;
    for (ptrdiff_t t = 0; t < input->n; t++) {
        uint8_t *row = rows + t * trunk->n_columns;
        if (t + 8 <= input->n)
            __builtin_prefetch(trunk->bigrams + (ptrdiff_t)input->bigrams[t + 8] * width);
        memcpy(row, trunk->bigrams + (ptrdiff_t)input->bigrams[t] * width, width);
        memcpy(row + width, trunk->bigrams + (ptrdiff_t)input->bigrams[t + 1] * width, width);
        for (int block = 0; block < trunk->lexicon_width; block += LEXICON_BLOCK) {
            float sum[LEXICON_BLOCK];
            for (int j = 0; j < LEXICON_BLOCK; j++) sum[j] = trunk->lexicon_bias[block + j];
            for (int slot = 0; slot < MATCH_SLOTS; slot++)
                for (uint32_t bits = input->matches[t * MATCH_SLOTS + slot] & known; bits;
                     bits &= bits - 1) {
                    int feature = slot * trunk->n_lexicon_bits + __builtin_ctz(bits);
                    const float *weights = trunk->lexicon + feature * trunk->lexicon_width + block;
                    for (int j = 0; j < LEXICON_BLOCK; j++) sum[j] += weights[j];
                }
            for (int j = 0; j < LEXICON_BLOCK; j++)
                row[2 * width + block + j] = to_byte(squash(sum[j]));
        }
    }
}

/* The quantizer has halved the sigmoid gates: sigmoid(x) = (1 + tanh(x / 2)) / 2. */
TARGET static inline void activate(const Lstm *lstm, int tile, const int32_t *restrict from_input,
                                   const int32_t *restrict from_state,
                                   const int16_t *restrict from_char, float *restrict gates) {
    const float *restrict input_scales = lstm->input_scales + tile * TILE;
    const float *restrict recurrent_scales = lstm->recurrent_scales + tile * TILE;
    const float *restrict bias = lstm->bias + tile * TILE;
    const float char_step = lstm->char_step;
    for (int j = 0; j < TILE; j++)
        gates[j] = squash((from_input[j] * input_scales[j] + bias[j]) +
                          (from_state[j] * recurrent_scales[j] + from_char[j] * char_step));
}

TARGET static inline void update(const float *restrict gates, float *restrict cells,
                                 float *restrict states, uint8_t *restrict bytes) {
#pragma GCC unroll 1
    for (int j = 0; j < CELLS; j++) {
        float kept = (1.0f + gates[CELLS + j]) * cells[j];
        cells[j] = 0.5f * (kept + (1.0f + gates[j]) * gates[2 * CELLS + j]);
        states[j] = (0.5f + 0.5f * gates[3 * CELLS + j]) * squash(cells[j]);
        bytes[j] = to_byte(states[j]);
    }
}

TARGET static void run_lstm(const Trunk *trunk, const Lstm *lstm, const Input *input,
                            const Work *work) {
    static const int16_t no_char[TILE];
    const int n_tiles = lstm->n_tiles, width = n_tiles * CELLS, n_gates = n_tiles * TILE;
    const ptrdiff_t n = input->n, direction = lstm->reverse ? -1 : 1;
    const uint8_t *previous = work->start;
    memset(work->cells, 0, width * sizeof(float));
    for (ptrdiff_t done = 0; done < n; done += STEPS) {
        const int n_steps = n - done < STEPS ? (int)(n - done) : STEPS;
        const ptrdiff_t first = lstm->reverse ? n - 1 - done : done;
        for (int tile = 0; tile < n_tiles; tile++)
            for (int step = 0; step < n_steps; step++) {
                const ptrdiff_t t = first + direction * step;
                if (lstm->char_gates) {
                    const int16_t *soon =
                        lstm->char_gates + (ptrdiff_t)input->chars[t] * n_gates + tile * TILE;
                    __builtin_prefetch(soon, 0, 2);
                    __builtin_prefetch(soon + TILE / 2, 0, 2);
                }
                dot(work->rows + t * trunk->n_columns + lstm->input_column,
                    lstm->input_weights + (ptrdiff_t)tile * TILE * lstm->n_inputs, lstm->n_inputs,
                    work->products + step * n_gates + tile * TILE);
            }
        for (int step = 0; step < n_steps; step++) {
            const ptrdiff_t t = first + direction * step;
            uint8_t *bytes = work->rows + t * trunk->n_columns + lstm->output_column;
            float *states = work->states + t * trunk->n_states + lstm->state_column;
            for (int tile = 0; tile < n_tiles; tile++) {
                _Alignas(64) int32_t sums[TILE];
                _Alignas(64) float gates[TILE];
                const ptrdiff_t char_tile = (ptrdiff_t)input->chars[t] * n_gates + tile * TILE;
                dot(previous, lstm->recurrent_weights + (ptrdiff_t)tile * TILE * width, width, sums);
                activate(lstm, tile, work->products + step * n_gates + tile * TILE, sums,
                         lstm->char_gates ? lstm->char_gates + char_tile : no_char, gates);
                update(gates, work->cells + tile * CELLS, states + tile * CELLS,
                       bytes + tile * CELLS);
            }
            previous = bytes;
        }
    }
}

/* Sums lane by lane in a fixed order, which a compiler may vectorize but not change. */
TARGET static void score(const Trunk *trunk, const Head *head, ptrdiff_t n, const float *states,
                         float *scores) {
    const int n_states = trunk->n_states;
    for (ptrdiff_t t = 0; t < n; t++)
        for (int tag = 0; tag < TAGS; tag++) {
            const float *state = states + t * n_states, *weights = head->scorer + tag * n_states;
            float lanes[CELLS] = {0};
            for (int i = 0; i < n_states; i += CELLS)
#pragma GCC unroll 1
                for (int j = 0; j < CELLS; j++) lanes[j] += state[i + j] * weights[i + j];
            float four[4];
            for (int j = 0; j < 4; j++)
                four[j] = (lanes[j] + lanes[8 + j]) + (lanes[4 + j] + lanes[12 + j]);
            scores[t * TAGS + tag] =
                (four[0] + four[2]) + (four[1] + four[3]) + head->scorer_bias[tag];
        }
}

TARGET static int forward(const Trunk *trunk, const Head *const *heads, int n_heads,
                          const Input *input, float *scores) {
    const size_t n = input->n, width = (size_t)trunk->max_tiles * CELLS;
    const size_t n_words = STEPS * 4 * width + width + n * trunk->n_states;
    char *memory = malloc(63 + 4 * n_words + width + n * trunk->n_columns);
    if (!memory) return 1;
    Work work;
    work.products = (int32_t *)(memory + (-(uintptr_t)memory & 63));
    work.cells = (float *)(work.products + STEPS * 4 * width);
    work.states = work.cells + width;
    work.start = (uint8_t *)(work.states + n * trunk->n_states);
    work.rows = work.start + width;
    memset(work.start, ZERO, width + n * trunk->n_columns);

    embed(trunk, input, work.rows);
    for (int i = 0; i < trunk->n_lstms; i++) run_lstm(trunk, trunk->lstms + i, input, &work);
    for (int h = 0; h < n_heads; h++) {
        const Head *head = heads[h];
        for (size_t t = 0; t < n && trunk->lexicon_width; t++)
            for (int slot = 0; slot < MATCH_SLOTS; slot++)
                work.rows[t * trunk->n_columns + trunk->own_column + slot] =
                    input->matches[t * MATCH_SLOTS + slot] & head->lexicon_bit ? PRESENT : 0;
        for (int i = 0; i < head->n_lstms; i++) run_lstm(trunk, head->lstms + i, input, &work);
        score(trunk, head, n, work.states, scores + h * n * TAGS);
    }
    free(memory);
    return 0;
}
