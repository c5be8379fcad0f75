/* The LSTMs. A step waits on the one before it, so the two directions of a layer step together:
 * a tile's gates and cells lie in pairs, the forward direction's CELLS and then the backward's. */

enum {
    PAIR = 2 * CELLS / LANES, /* vectors */
    NARROW = 3,               /* tiles: the shipped segmenters have 1, or 3 and 2 */
    AHEAD = 2                 /* steps between asking memory for a character's gates and their use */
};

/* What one direction reads and writes at one character. */
typedef struct {
    const int32_t *sums;
    const float *scales;
    const int16_t *char_gates;
    uint8_t *bytes;
    int16_t *states;
} Step;

#if LANES == 32 /* a vector is a whole pair */
INLINE Shorts read_gate(const Step *steps, int part, int at) {
    (void)part;
    const Step a = steps[0], b = steps[1];
    return plus(saturate_halves(rescale_half(a.sums + at, a.scales + at),
                                rescale_half(b.sums + at, b.scales + at)),
                load_halves(a.char_gates + at, b.char_gates + at));
}

INLINE void write_state(const Step *steps, int part, int at, Shorts state) {
    (void)part;
    store_halves(steps[0].states + at, steps[1].states + at, state);
    narrow_halves(steps[0].bytes + at, steps[1].bytes + at, as_levels(state));
}
#else
INLINE Shorts read_gate(const Step *steps, int part, int at) {
    const Step step = steps[part * LANES / CELLS];
    at += part * LANES % CELLS;
    return plus(rescale(step.sums + at, step.scales + at),
                AT(step.char_gates + at));
}

INLINE void write_state(const Step *steps, int part, int at, Shorts state) {
    const Step step = steps[part * LANES / CELLS];
    at += part * LANES % CELLS;
    AT(step.states + at) = state;
    narrow(step.bytes + at, as_levels(state));
}
#endif

/* Each pass covers all cells, so that it does not wait on itself. */
INLINE void open_gates(int n_tiles, const Step *steps, Shorts *gates) {
    const int n = n_tiles * PAIR;
    EACH(gate, 4)
        for (int tile = 0; tile < n_tiles; tile++)
            EACH(part, PAIR)
                gates[gate * n + tile * PAIR + part] =
                    read_gate(steps, part, tile * TILE + gate * CELLS);
    squash_all(4 * n, gates, gates);
}

INLINE void update_cells(int n_tiles, const Step *steps, Shorts *gates, Shorts *cells) {
    const int n = n_tiles * PAIR;
    Shorts *in = gates, *forget = gates + n, *update = gates + 2 * n, *out = gates + 3 * n;
    for (int j = 0; j < n; j++)
        cells[j] = plus(times(sigmoid(forget[j]), cells[j]),
                        times(times(sigmoid(in[j]), update[j]), ALL(GATE_ONE)));
    squash_all(n, cells, update);
    for (int tile = 0; tile < n_tiles; tile++)
        EACH(part, PAIR) {
            const int j = tile * PAIR + part;
            write_state(steps, part, tile * CELLS, times(sigmoid(out[j]), update[j]));
        }
}

/* The products of several characters' inputs, which wait on no step. */
TARGET static __attribute__((noinline)) void
multiply_inputs(const Lstm lstm, const uint8_t *rows, ptrdiff_t row_stride, int n_rows,
                int32_t *products) {
    const ptrdiff_t n_gates = lstm.n_tiles * TILE, stride = 2 * n_gates;
    for (ptrdiff_t gate = 0; gate < n_gates; gate += TILE) {
        const int8_t *weights = lstm.input_weights + gate * lstm.n_inputs;
        ptrdiff_t i = 0;
#ifdef DOT_ROWS
        for (; i + DOT_ROWS <= n_rows; i += DOT_ROWS)
            dot_rows(rows + i * row_stride, row_stride, weights, lstm.n_inputs, lstm.offsets + gate,
                     products + i * stride + gate, stride);
#endif
        for (; i < n_rows; i++)
            dot(rows + i * row_stride, weights, lstm.n_inputs, lstm.offsets + gate,
                products + i * stride + gate);
    }
}

INLINE void multiply_states(int n_tiles, const uint8_t *states, const int8_t *weights,
                            const int32_t *start, int32_t *sums) {
    const int width = n_tiles * CELLS;
#ifdef DOT_TILES
    if (__builtin_constant_p(n_tiles) && n_tiles <= DOT_TILES) {
        dot_tiles(n_tiles, states, weights, width, start, sums);
        return;
    }
#endif
    for (int gate = 0; gate < 4 * width; gate += TILE)
        dot(states, weights + (ptrdiff_t)gate * width, width, start + gate, sums + gate);
}

/* The character that a direction reads after `done` steps. */
INLINE ptrdiff_t position(const Lstm *lstm, ptrdiff_t n, ptrdiff_t done) {
    return lstm->reverse ? n - 1 - done : done;
}

INLINE const int16_t *char_gates(const Lstm *lstm, const Input input, ptrdiff_t done) {
    const ptrdiff_t character = input.chars[position(lstm, input.n, done)];
    return lstm->char_gates + character * lstm->char_stride;
}

INLINE void prefetch_char(const Lstm *lstm, int n_gates, const Input input, ptrdiff_t done) {
    if (done >= input.n) return;
    const int16_t *gates = char_gates(lstm, input, done);
    for (int j = 0; j < n_gates; j += 32) __builtin_prefetch(gates + j);
}

/* One tile's product with the inputs of the character after `done` steps, if there is one. */
INLINE void multiply_next(const Lstm *lstm, const Trunk trunk, ptrdiff_t n, ptrdiff_t done,
                          const Work work, int32_t *products) {
    if (done >= n) return;
    const uint8_t *row = work.rows + position(lstm, n, done) * trunk.n_columns;
    dot(row + lstm->input_column, lstm->input_weights, lstm->n_inputs, lstm->offsets, products);
}

/* A step of one tile mostly waits on itself. So there the next character's products fill the
 * waits, and elsewhere those of STEPS characters are made at once. */
INLINE void run_pair(const Trunk trunk, const Lstm *pair, int n_tiles, const Input input,
                     const Work work) {
    const int n_gates = n_tiles * TILE;
    const ptrdiff_t n = input.n, n_columns = trunk.n_columns;
    const int overlaps = __builtin_constant_p(n_tiles) && n_tiles == 1;
    const uint8_t *previous[2] = {work.start, work.start};
    memset(work.cells, 0, 2 * n_tiles * CELLS * sizeof(int16_t));
    EACH(d, 2) EACH(done, AHEAD) prefetch_char(pair + d, n_gates, input, done);
    for (ptrdiff_t done = 0; done < n;) {
        const int n_steps = overlaps || n - done < STEPS ? (int)(n - done) : STEPS;
        EACH(d, 2) {
            const uint8_t *row = work.rows + position(pair + d, n, done) * n_columns;
            multiply_inputs(pair[d], row + pair[d].input_column,
                            pair[d].reverse ? -n_columns : n_columns, overlaps ? 1 : n_steps,
                            work.products + d * n_gates);
        }
        for (int step = 0; step < n_steps; step++, done++) {
            Step steps[2];
            EACH(d, 2) {
                const Lstm *lstm = pair + d;
                const ptrdiff_t t = position(lstm, n, done);
                int32_t *sums = work.sums + d * n_gates;
                prefetch_char(lstm, n_gates, input, done + AHEAD);
                multiply_states(n_tiles, previous[d], lstm->recurrent_weights,
                                work.products + (2 * step * !overlaps + d) * n_gates, sums);
                steps[d] = (Step){sums, lstm->scales, char_gates(lstm, input, done),
                                  work.rows + t * n_columns + lstm->output_column,
                                  work.states + t * trunk.n_states + lstm->state_column};
                previous[d] = steps[d].bytes;
            }
            open_gates(n_tiles, steps, work.gates);
            if (overlaps) multiply_next(pair, trunk, n, done + 1, work, work.products);
            update_cells(n_tiles, steps, work.gates, work.cells);
            if (overlaps) multiply_next(pair + 1, trunk, n, done + 1, work, work.products + TILE);
        }
    }
}

/* The same, at a width that the compiler knows, with memory that it knows nothing else to reach.
 * It then unrolls each step, and keeps much of it in registers. */
INLINE void run_narrow_pair(const Trunk trunk, const Lstm *pair, int n_tiles, const Input input,
                            Work work) {
    _Alignas(64) int32_t sums[2 * NARROW * TILE];
    _Alignas(64) Shorts gates[4 * NARROW * PAIR], cells[NARROW * PAIR];
    work.sums = sums;
    work.gates = gates;
    work.cells = cells;
    run_pair(trunk, pair, n_tiles, input, work);
}

/* A backward LSTM that follows a forward one of its width is the other half of that layer. An
 * LSTM without another half steps beside itself. */
TARGET static void run_layers(const Trunk *trunk, const Lstm *lstms, int n_lstms,
                              const Input *input, const Work *work) {
    for (int i = 0; i < n_lstms; i++) {
        Lstm pair[2] = {lstms[i], lstms[i]};
        const int n_tiles = pair[0].n_tiles;
        if (i + 1 < n_lstms && lstms[i + 1].reverse > lstms[i].reverse &&
            lstms[i + 1].n_tiles == n_tiles)
            pair[1] = lstms[++i];
#ifdef UNROLL_WIDTHS
        if (n_tiles == 1) run_narrow_pair(*trunk, pair, 1, *input, *work);
        else if (n_tiles == 2) run_narrow_pair(*trunk, pair, 2, *input, *work);
        else if (n_tiles == 3) run_narrow_pair(*trunk, pair, 3, *input, *work);
        else
#endif
            run_pair(*trunk, pair, n_tiles, *input, *work);
    }
}
