/* The forward pass, for each kernel to include once it has defined the following. portable.c
 * says what each does.
 *
 *   TARGET    the attribute that allows its instructions
 *   Shorts    a vector of LANES int16, where LANES divides CELLS
 *   plus, times, magnitude, with_sign, rescale, narrow, dot
 *
 * A kernel with wider vectors may bring its own `activate`, and then defines HAS_ACTIVATE. One with
 * registers to spare may bring `dot_rows`, and then defines DOT_ROWS. UNROLL_WIDTHS trades
 * compile time for speed. */
#include <stdlib.h>
#include <string.h>

enum { STEPS = 32 }; /* characters whose input products are made while a tile is in L1 */

typedef struct {
    int32_t *sums;   /* [STEPS][n_tiles][TILE] */
    int16_t *gates;  /* [n_tiles][TILE] */
    int16_t *cells;  /* [n_tiles][CELLS] */
    int16_t *states; /* [n][n_states] */
    uint8_t *start;  /* the state before the first character */
    uint8_t *rows;   /* [n][n_columns] */
} Work;

#define AT(address) (*(Shorts *)(address))
#define ALL(value) ((Shorts){0} + (int16_t)(value))

/* tanh within 0.001, from a gate's scale to a state's: 1 - q^4, with q the QUARTIC. */
TARGET static inline Shorts squash(Shorts x) {
    const Shorts centred = (magnitude(x, 4 * GATE_ONE - 1) - 2 * GATE_ONE) * 8;
    Shorts q = ALL(QUARTIC[0]);
    for (int i = 1; i < 5; i++) q = plus(times(q, centred), ALL(QUARTIC[i]));
    q = times(q, q);
    return with_sign(INT16_MAX - times(q, q), x);
}

/* The quantizer has halved these gates: sigmoid(x) = (1 + tanh(x / 2)) / 2. */
TARGET static inline Shorts sigmoid(Shorts squashed) { return (squashed >> 1) + STATE_ONE / 2; }

TARGET static inline void store_bytes(uint8_t *bytes, Shorts states) {
    narrow(bytes, times(states, ALL(LEVELS)) + ZERO);
}

TARGET static void embed(const Trunk trunk, const Input input, uint8_t *row) {
    enum { PARTS = LEXICON_BLOCK / LANES };
    const int width = trunk.bigram_width, n_bits = trunk.n_lexicon_bits;
    for (ptrdiff_t t = 0; t <= input.n; t++)
        __builtin_prefetch(trunk.bigrams + (ptrdiff_t)input.bigrams[t] * width);
    for (ptrdiff_t t = 0; t < input.n; t++, row += trunk.n_columns) {
        const uint32_t *matches = input.matches + t * MATCH_SLOTS;
        uint8_t *left = row + trunk.left_column;
        uint32_t filled = 0;
        for (int slot = 0; slot < MATCH_SLOTS; slot++) filled |= (matches[slot] != 0) << slot;
        for (int block = 0; block < trunk.lexicon_width; block += LEXICON_BLOCK) {
            const int16_t *table = trunk.lexicon + block;
            Shorts sum[PARTS];
            for (int j = 0; j < PARTS; j++)
                sum[j] = AT(table + MATCH_SLOTS * n_bits * trunk.lexicon_width + j * LANES);
            for (uint32_t slots = filled; slots; slots &= slots - 1) {
                const int slot = __builtin_ctz(slots);
                for (uint32_t bits = matches[slot] & ((1u << n_bits) - 1); bits; bits &= bits - 1) {
                    const int at = (slot * n_bits + __builtin_ctz(bits)) * trunk.lexicon_width;
                    for (int j = 0; j < PARTS; j++) sum[j] = plus(sum[j], AT(table + at + j * LANES));
                }
            }
            for (int j = 0; j < PARTS; j++)
                store_bytes(left + width + block + j * LANES, squash(sum[j]));
        }
        /* After the lexicon, whose padding may reach into the right bigram. */
        memcpy(row + trunk.right_column, trunk.bigrams + (ptrdiff_t)input.bigrams[t + 1] * width,
               width);
        memcpy(left, trunk.bigrams + (ptrdiff_t)input.bigrams[t] * width, width);
    }
}

#ifndef HAS_ACTIVATE
TARGET static inline void activate(int n_gates, const int32_t *sums, const float *scales,
                                   const int16_t *char_gates, int16_t *gates) {
    for (int gate = 0; gate < n_gates; gate += LANES)
        AT(gates + gate) = plus(rescale(sums + gate, scales + gate), AT(char_gates + gate));
    for (int gate = 0; gate < n_gates; gate += TILE)
        for (int j = gate; j < gate + TILE; j += LANES) AT(gates + j) = squash(AT(gates + j));
}
#endif

/* One character. Each pass covers all tiles, so that its work does not wait on itself. */
TARGET static inline __attribute__((always_inline)) void
advance(const Lstm lstm, const Work work, int32_t *sums, const int16_t *char_gates,
        const uint8_t *previous, uint8_t *bytes, int16_t *states) {
    const int width = lstm.n_tiles * CELLS;
    for (int gate = 0; gate < 4 * width; gate += TILE)
        dot(previous, lstm.recurrent_weights + (ptrdiff_t)gate * width, width, sums + gate,
            sums + gate);
    activate(4 * width, sums, lstm.scales, char_gates, work.gates);
    for (int j = 0; j < width; j += LANES) {
        const int16_t *gates = work.gates + j / CELLS * TILE + j % CELLS;
        const Shorts added = times(sigmoid(AT(gates)), AT(gates + 2 * CELLS));
        const Shorts cells = plus(times(sigmoid(AT(gates + CELLS)), AT(work.cells + j)),
                                  times(added, ALL(GATE_ONE)));
        const Shorts state = times(sigmoid(AT(gates + 3 * CELLS)), squash(cells));
        AT(work.cells + j) = cells;
        AT(states + j) = state;
        store_bytes(bytes + j, state);
    }
}

TARGET static inline __attribute__((always_inline)) void
run_steps(const Trunk *trunk, const Lstm lstm, const Input input, const Work work) {
    const int n_gates = lstm.n_tiles * TILE, n_columns = trunk->n_columns;
    const ptrdiff_t n = input.n, direction = lstm.reverse ? -1 : 1, stride = lstm.char_stride;
    const uint8_t *previous = work.start;
    memset(work.cells, 0, lstm.n_tiles * CELLS * sizeof(int16_t));
    for (ptrdiff_t done = 0; done < n; done += STEPS) {
        const int n_steps = n - done < STEPS ? (int)(n - done) : STEPS;
        const ptrdiff_t first = lstm.reverse ? n - 1 - done : done;
        for (int gate = 0; gate < n_gates; gate += TILE) {
            const int8_t *weights = lstm.input_weights + (ptrdiff_t)gate * lstm.n_inputs;
            for (int step = 0; step < n_steps; step++) {
                const ptrdiff_t t = first + direction * step;
                const int16_t *soon = lstm.char_gates + input.chars[t] * stride + gate;
                __builtin_prefetch(soon, 0, 2);
                __builtin_prefetch(soon + TILE / 2, 0, 2);
                const uint8_t *row = work.rows + t * n_columns + lstm.input_column;
                int32_t *sums = work.sums + step * n_gates + gate;
#ifdef DOT_ROWS
                if (step < n_steps - n_steps % DOT_ROWS) {
                    if (step % DOT_ROWS == 0)
                        dot_rows(row, direction * n_columns, weights, lstm.n_inputs,
                                 lstm.offsets + gate, sums, n_gates);
                    continue;
                }
#endif
                dot(row, weights, lstm.n_inputs, lstm.offsets + gate, sums);
            }
        }
        for (int step = 0; step < n_steps; step++) {
            const ptrdiff_t t = first + direction * step;
            uint8_t *bytes = work.rows + t * n_columns + lstm.output_column;
            advance(lstm, work, work.sums + step * n_gates, lstm.char_gates + input.chars[t] * stride,
                    previous, bytes, work.states + t * trunk->n_states + lstm.state_column);
            previous = bytes;
        }
    }
}

/* The branches look alike, but in two the compiler knows the width and unrolls each step. Those
 * are the shipped model's widths. */
TARGET static void run_lstm(const Trunk *trunk, const Lstm lstm, const Input input,
                            const Work work) {
#ifdef UNROLL_WIDTHS
    if (lstm.n_tiles == 2) run_steps(trunk, lstm, input, work);
    else if (lstm.n_tiles == 3) run_steps(trunk, lstm, input, work);
    else
#endif
        run_steps(trunk, lstm, input, work);
}

TARGET static void score(const Head *head, int n_states, ptrdiff_t n, const int16_t *states,
                         float *scores) {
    for (ptrdiff_t t = 0; t < n; t++, states += n_states) {
        int32_t sums[TAGS] = {0};
        for (int i = 0; i < n_states; i++)
            for (int tag = 0; tag < TAGS; tag++)
                sums[tag] += states[i] * head->scorer[(ptrdiff_t)tag * n_states + i];
        for (int tag = 0; tag < TAGS; tag++)
            scores[t * TAGS + tag] = sums[tag] * head->scorer_scales[tag] + head->scorer_bias[tag];
    }
}

TARGET static int forward(const Trunk *trunk, const Head *const *heads, int n_heads,
                          const Input *input, float *scores) {
    const size_t n = input->n, width = (size_t)trunk->max_tiles * CELLS;
    const size_t n_sums = STEPS * 4 * width, n_shorts = 5 * width + n * trunk->n_states;
    const size_t n_bytes = width + n * trunk->n_columns;
    char *memory = malloc(63 + 4 * n_sums + 2 * n_shorts + n_bytes);
    if (!memory) return 1;
    Work work;
    work.sums = (int32_t *)(memory + (-(uintptr_t)memory & 63));
    work.gates = (int16_t *)(work.sums + n_sums);
    work.cells = work.gates + 4 * width;
    work.states = work.cells + width;
    work.start = (uint8_t *)(work.gates + n_shorts);
    work.rows = work.start + width;
    memset(work.start, ZERO, n_bytes);

    embed(*trunk, *input, work.rows);
    for (int i = 0; i < trunk->n_lstms; i++) run_lstm(trunk, trunk->lstms[i], *input, work);
    for (int h = 0; h < n_heads; h++) {
        const Head *head = heads[h];
        const uint32_t own_bit = head->lexicon_bit;
        for (size_t t = 0; t < n && trunk->lexicon_width; t++) {
            const uint32_t *matches = input->matches + t * MATCH_SLOTS;
            uint8_t *own = work.rows + t * trunk->n_columns + trunk->own_column;
            for (int slot = 0; slot < MATCH_SLOTS; slot++)
                own[slot] = PRESENT * ((matches[slot] & own_bit) != 0);
        }
        for (int i = 0; i < head->n_lstms; i++) run_lstm(trunk, head->lstms[i], *input, work);
        score(head, trunk->n_states, n, work.states, scores + h * n * TAGS);
    }
    free(memory);
    return 0;
}
