/* The forward pass, for each kernel to include once it has defined the following. portable.c
 * says what each does.
 *
 *   TARGET    the attribute that allows its instructions
 *   Shorts    a vector of LANES int16: 8, 16 or 32
 *   plus, times, magnitude, with_sign, rescale, narrow, dot, project
 *
 * With 32 lanes, `rescale` gives way to the operations on halves in avx512_shorts.h. A kernel with
 * registers to spare may bring `dot_rows` and `dot_tiles`, and then defines DOT_ROWS and DOT_TILES.
 * PIN holds a vector's place in the order of instructions. UNROLL_WIDTHS trades compile time for
 * speed. */
#include <stdlib.h>
#include <string.h>

#define AT(address) (*(Shorts *)(address))
#define ALL(value) ((Shorts){0} + (int16_t)(value))

typedef int32_t Sums __attribute__((vector_size(4 * TAGS), aligned(4), may_alias));
typedef float Scores __attribute__((vector_size(4 * TAGS)));

enum { STEPS = 48 }; /* characters whose input products are made while a tile is in L1 */

/* The memory of one call. Each 2 is for the directions of a layer. */
typedef struct {
    int32_t *products; /* [STEPS][2][n_tiles][TILE], of the inputs */
    int32_t *sums;     /* [2][n_tiles][TILE], with those of the states */
    Shorts *gates;     /* [4][n_tiles][2][CELLS] */
    Shorts *cells;     /* [n_tiles][2][CELLS] */
    int16_t *lexicon;  /* [n][lexicon_width] */
    int16_t *states;   /* [n][n_states] */
    uint32_t *filled;  /* [n_filled]: 16 * character + slot, for each match that is not 0 */
    uint8_t *start;    /* the state before the first character */
    uint8_t *rows;     /* [n][n_columns] */
    size_t n_filled;
} Work;

#include "squash.h"

#include "embed.h"
#include "lstm.h"

INLINE void score_rows(const Head head, int n_scored, int n_states, ptrdiff_t n,
                       const int16_t *states, float *scores) {
    states += n_states - n_scored;
    for (ptrdiff_t t = 0; t < n; t++, states += n_states)
        for (int first = 0; first < head.n_scores; first += TAGS, scores += TAGS) {
            int32_t sums[TAGS];
            Scores scales, bias;
            project(states, head.scorer + first * n_scored, n_scored, sums);
            memcpy(&scales, head.scorer_scales + first, sizeof scales);
            memcpy(&bias, head.scorer_bias + first, sizeof bias);
            const Scores row = __builtin_convertvector(*(Sums *)sums, Scores) * scales + bias;
            memcpy(scores, &row, sizeof row);
        }
}

TARGET static __attribute__((noinline)) void score(const Head head, int n_states, ptrdiff_t n,
                                                   const int16_t *states, float *scores) {
#ifdef UNROLL_WIDTHS
    if (head.n_scored == 64) score_rows(head, 64, n_states, n, states, scores);
    else if (head.n_scored == 128) score_rows(head, 128, n_states, n, states, scores);
    else
#endif
        score_rows(head, head.n_scored, n_states, n, states, scores);
}

/* The next `n_bytes` of a block, from the start of a cache line. */
static inline void *take(uintptr_t *next, size_t n_bytes) {
    const uintptr_t start = (*next + 63) & ~(uintptr_t)63;
    *next = start + n_bytes;
    return (void *)start;
}

/* Divides the block that starts at `next`, and returns its end. */
static inline uintptr_t divide(uintptr_t next, const Trunk *trunk, size_t n, Work *work) {
    const size_t n_cells = 2 * (size_t)trunk->max_tiles * CELLS;
    work->products = take(&next, STEPS * 4 * n_cells * sizeof(int32_t));
    work->sums = take(&next, 4 * n_cells * sizeof(int32_t));
    work->gates = take(&next, 4 * n_cells * sizeof(int16_t));
    work->cells = take(&next, n_cells * sizeof(int16_t));
    work->lexicon = take(&next, n * trunk->lexicon_width * sizeof(int16_t));
    work->states = take(&next, n * trunk->n_states * sizeof(int16_t));
    work->filled = take(&next, n * MATCH_SLOTS * sizeof(uint32_t));
    work->start = take(&next, n_cells);
    work->rows = take(&next, n * trunk->n_columns);
    return next;
}

TARGET static int forward(const Trunk *trunk, const Head *const *heads, int n_heads,
                          const Input *input, float *scores) {
    const size_t n = input->n;
    Work work;
    void *memory = malloc(63 + divide(0, trunk, n, &work));
    if (!memory) return 1;
    const uintptr_t end = divide((uintptr_t)memory, trunk, n, &work);
    memset(work.start, ZERO, end - (uintptr_t)work.start);

    work.n_filled = 0;
    if (input->rows) work.rows = input->rows;
    if (input->matches) embed(*trunk, *input, &work);
    run_layers(trunk, trunk->lstms, trunk->n_lstms, input, &work);
    for (int h = 0; h < n_heads; h++) {
        mark_own(*trunk, heads[h]->lexicon_bit, input->matches, work);
        run_layers(trunk, heads[h]->lstms, heads[h]->n_lstms, input, &work);
        score(*heads[h], trunk->n_states, n, work.states, scores);
        scores += n * heads[h]->n_scores;
    }
    free(memory);
    return 0;
}
