/* The converter's hot path. Nothing here allocates or writes to the model. */
#ifndef MCWS_CONVERSION_CONVERTER_H
#define MCWS_CONVERSION_CONVERTER_H

#include "table.h"

enum {
    N_CODES = 0x32400, /* through CJK Extension H */
    N_REGIONS = 2,
    MAX_CANDIDATES = 6,
    MAX_WORD = 8,
    N_TAGS = 256,
    N_VOTE_KINDS = 30,
    N_LOCAL_FEATURES = 28,
    TOPIC_REACH = 10,
    N_FEATURES = N_LOCAL_FEATURES + 2 * (TOPIC_REACH - 2),
    REACH = 5,
    WINDOW = 2 * REACH + 1,
    EMBEDDING_WIDTH = 32,
    HIDDEN_WIDTH = 128,
    WEIGHT_SCALE = 1024,
    SURE_MARGIN = 6, /* the lead, in logits, that it takes to change what looks Traditional */
    WORD_MARGIN = 4, /* the same, in a word that both dictionaries spell another way */
    CUT_REACH = 12,  /* how much text on each side of a position is cut into words for it */
};

/* A value of `shortcuts`. A character's also has the number of its usual form, from bit 8. */
enum { SETTLES = 1, ALERTS = 2 };

/* What a character says about the script of the text around it. */
enum { EITHER_SCRIPT, SIMPLIFIED_ONLY, TRADITIONAL_ONLY, SENTENCE_END };

/* A word's value in the lexicon: cost in bits 0-7 (0 for a mere prefix), part of speech in 8-13. */
enum { WORD_CONTINUES = 1 << 14, WORD_VOTES = 1 << 15, UNKNOWN_COST = 160 };
enum { TERM_COST = 116 }; /* of a listed term that the lexicon lacks: that of a rare word */

typedef struct {
    uint32_t shadow; /* as context: Simplified, with width and digits folded; 0 for itself */
    uint32_t script;
    uint32_t group;     /* its row of `forms`, or 0 if it never changes */
    uint32_t embedding; /* its row of `char_vectors` */
} Character;

typedef struct {
    const Character *characters; /* N_CODES */
    const uint32_t *forms;       /* groups x N_REGIONS x MAX_CANDIDATES, padded with 0 */
    Table lexicon;
    Table votes;   /* (word, offset) to a byte of candidate bits for each dictionary */
    Table weights; /* (feature, candidate) to an int16 for each region */
    Table shortcuts; /* a character, alone or with a neighbour, to whether it needs scoring */
    const float *vote_weights;   /* N_VOTE_KINDS */
    const float *char_vectors;   /* rows x EMBEDDING_WIDTH */
    const float *tag_vectors;    /* N_TAGS x EMBEDDING_WIDTH */
    const float *hidden_weights; /* (WINDOW * EMBEDDING_WIDTH + 1) x HIDDEN_WIDTH, bias last */
    const float *output_weights; /* choices x N_REGIONS x MAX_CANDIDATES x (HIDDEN_WIDTH + 1) */
    float network_margin;        /* the network is skipped where the best leads by this much */
} Model;

/* What is known about one position of a line. A line of n characters needs n + 1 cells. */
typedef struct {
    int64_t before, after; /* cost of the best cut of the text before and from here */
    uint32_t shadow;
    uint8_t costs[MAX_WORD]; /* of the words that start here, by length - 1; 0 for none */
    uint8_t lengths, voting; /* a bit for each of those, and for those that a dictionary converts */
    uint8_t offset, length;  /* place in the best cut's word */
    uint8_t tag;             /* that word's part of speech, and begin, middle, end or single */
    uint8_t neighbours;      /* a bit for the script of the nearest telling character each way */
} Cell;

typedef struct {
    const uint32_t *text;
    Cell *cells;
    ptrdiff_t length;
} Line;

/* All that the classifiers see of one position. */
typedef struct {
    uint64_t features[N_FEATURES]; /* 0 for none */
    uint32_t votes[MAX_CANDIDATES];
    uint32_t window[WINDOW];
    uint32_t tags[WINDOW];
} Evidence;

static inline Character character_of(const Model *model, uint32_t code) {
    Character character = code < N_CODES ? model->characters[code] : (Character){0};
    character.shadow = character.shadow ? character.shadow : code;
    return character;
}

static inline const uint32_t *forms_of(const Model *model, uint32_t code, int region) {
    return model->forms +
           ((size_t)character_of(model, code).group * N_REGIONS + region) * MAX_CANDIDATES;
}

static inline uint64_t hash_cells(const Cell *cells, int length) {
    uint64_t hash = HASH_SEED;
    for (int i = 0; i < length; i++) hash = hash_extend(hash, cells[i].shadow);
    return hash;
}

/* Start the cells: fold the line, and find the script around each position. */
void fold_line(const Model *model, Line *line);

/* Fill in the words of a folded line, or of a stretch of one that touches no other stretch. */
void cut_line(const Model *model, Line *line);

/* The usual form of a character, where its two neighbours leave no doubt of it, and else 0. */
uint32_t settled_form(const Model *model, const Line *line, ptrdiff_t i, int region);

/* In a line that is cut: by how much the best cut that keeps a span together is cheaper than the
   best in which a word takes a part of it and runs on. With `as_one`, any word that is a part of
   it counts against it. */
int64_t span_lead(const Line *line, ptrdiff_t start, ptrdiff_t end, int as_one);

void gather_evidence(const Model *model, const Line *line, ptrdiff_t i, Evidence *evidence);

/* Whether the character is Traditional as it stands, and so is the text around it. */
int looks_traditional(const Model *model, const Line *line, ptrdiff_t i);

/* Return how many candidates a position has, or 0 if it stays as it is. With two or more, write
   their logits. */
int score_candidates(const Model *model, const Line *line, ptrdiff_t i, int region, float *scores);

void convert_line(const Model *model, Line *line, int region, uint32_t *output);

#endif
