/* The quantized network, and the kernels that run it. All kernels give the same bits.
 *
 * A layer's inputs are bytes from 0 to 127, one row of them a character. Its weights are signed
 * bytes, in tiles of 64 gates (i, f, g and o of 16 cells), laid out as [tile][inputs / 4][64][4].
 * Gates and cells are int16 in which GATE_ONE is 1; states are int16 in which STATE_ONE is 1. */
#ifndef MCWS_ENGINE_H
#define MCWS_ENGINE_H

#include <stddef.h>
#include <stdint.h>

enum {
    CELLS = 16,
    TILE = 4 * CELLS,
    /* Over each run of so many inputs, the quantizer keeps the sum of a gate's products within
     * int16: apart for inputs 0 and 1 of every four, and for inputs 2 and 3. */
    RUN = 32,
    LEXICON_BLOCK = 32,
    MATCH_SLOTS = 11,
    MATCH_BITS = 32,
    LEXICON_ROWS = MATCH_SLOTS * MATCH_BITS,
    TAGS = 4,
    MAX_LENGTH = 1 << 20, /* characters in one call; the segmenter cuts windows far shorter */
    LEVELS = 63, /* a value of 1 is the byte ZERO + LEVELS */
    ZERO = 64,
    PRESENT = 127, /* the byte of a lexicon match that is there */
    GATE_ONE = 2048,
    STATE_ONE = 32768
};

/* Fitted to (1 - tanh x)^(1/4) on [0, 4], the highest power first. */
static const int16_t QUARTIC[] = {-4154, -1432, 7548, -13694, 14254};

typedef struct {
    int n_tiles, reverse;
    int input_column, n_inputs; /* n_inputs is a multiple of 8 */
    int output_column, state_column;
    const int8_t *input_weights, *recurrent_weights;
    const int32_t *offsets; /* cancel what the inputs' ZERO adds to each sum */
    const float *scales;    /* from a sum to a gate */
    /* The bias, and with it each character's product with its weights. A layer that reads no
     * characters has one row, and a stride of 0. */
    const int16_t *char_gates;
    int char_stride;
} Lstm;

typedef struct {
    const Lstm *lstms;
    int n_lstms;
    uint32_t lexicon_bit;
    int n_scores;          /* TAGS for the segmenter, and a multiple of that for the tagger */
    int n_scored;          /* the states that the scorer reads, which are a row's last */
    const int16_t *scorer; /* [n_scores][n_scored], small enough for int32 sums */
    const float *scorer_scales, *scorer_bias;
} Head;

/* A row has, in turn: left bigram, lexicon embedding, the criterion's own matches, right bigram. */
typedef struct {
    int n_columns, n_states, max_tiles;
    int bigram_width, left_column, own_column, right_column;
    int lexicon_width; /* padded to whole blocks */
    const uint8_t *bigrams;
    const int16_t *lexicon; /* [MATCH_SLOTS][MATCH_BITS][lexicon_width], then the bias */
    const Lstm *lstms;
    int n_lstms;
} Trunk;

typedef struct {
    ptrdiff_t n; /* up to MAX_LENGTH */
    const int32_t *chars, *bigrams;
    const uint32_t *matches;
    /* NULL, or [n][n_columns] of the caller's, who can then read the layers' outputs. With no
     * `matches`, the caller has put the first layer's inputs there, and nothing is embedded. */
    uint8_t *rows;
} Input;

/* Writes [n_heads][n][n_scores] scores. Returns nonzero if memory ran out. */
typedef int (*Forward)(const Trunk *, const Head *const *heads, int n_heads, const Input *,
                       float *scores);

/* For the kernels, each of which defines its TARGET. */
#define INLINE TARGET static inline __attribute__((always_inline))
#if defined(MCWS_EMULATE_AVX512) || defined(__SANITIZE_ADDRESS__)
#define UNROLL /* unrolled, these builds take minutes */
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif
#define EACH(index, count) UNROLL for (int index = 0; index < (count); index++)

/* Each is NULL where the compiler or the CPU lacks its instructions. */
Forward mcws_portable(void);
Forward mcws_avx2(void);
Forward mcws_avx512_bw(void);
Forward mcws_avx512_vnni(void);
Forward mcws_neon(void);

#endif
