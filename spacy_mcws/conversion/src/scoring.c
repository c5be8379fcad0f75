/* Choosing a candidate: a linear model everywhere, and a network where that one is in doubt. */
#include "converter.h"

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));

static void score_linear(const Model *model, const Evidence *evidence, int region, int n_candidates,
                         float *scores) {
    for (int k = 0; k < n_candidates; k++) {
        int32_t sum = 0;
        /* Weights are stored relative to the first candidate's. */
        if (k) {
            uint64_t keys[N_FEATURES];
            uint32_t weights[N_FEATURES];
            for (int f = 0; f < N_FEATURES; f++) keys[f] = hash_extend(evidence->features[f], k);
            table_get_many(&model->weights, keys, N_FEATURES, weights);
            for (int f = 0; f < N_FEATURES; f++) sum += (int16_t)(weights[f] >> 16 * region);
        }
        scores[k] = (float)sum / WEIGHT_SCALE;
        for (int kind = 0; evidence->votes[k] >> kind; kind++)
            if (evidence->votes[k] >> kind & 1) scores[k] += model->vote_weights[kind];
    }
}

static inline __attribute__((always_inline)) void
add_logits(const Model *model, const Evidence *evidence, const float *output, int n_candidates,
           float *scores) {
    enum { N_INPUTS = WINDOW * EMBEDDING_WIDTH, BLOCK = 64 }; /* a block stays in registers */
    float inputs[N_INPUTS], hidden[HIDDEN_WIDTH];
    for (int n = 0; n < WINDOW; n++) {
        const float *letter = model->char_vectors + (size_t)evidence->window[n] * EMBEDDING_WIDTH;
        const float *tag = model->tag_vectors + evidence->tags[n] * EMBEDDING_WIDTH;
        for (int e = 0; e < EMBEDDING_WIDTH; e++)
            inputs[n * EMBEDDING_WIDTH + e] = letter[e] + tag[e];
    }
    for (int first = 0; first < HIDDEN_WIDTH; first += BLOCK) {
        const float *row = model->hidden_weights + first;
        Floats sums[BLOCK / 8];
        const Floats *bias = (const Floats *)(row + N_INPUTS * HIDDEN_WIDTH);
        for (int h = 0; h < BLOCK / 8; h++) sums[h] = bias[h];
        for (int i = 0; i < N_INPUTS; i += 2, row += 2 * HIDDEN_WIDTH)
            for (int h = 0; h < BLOCK / 8; h++)
                sums[h] += inputs[i] * ((Floats *)row)[h] +
                           inputs[i + 1] * ((Floats *)(row + HIDDEN_WIDTH))[h];
        for (int h = 0; h < BLOCK / 8; h++) ((Floats *)(hidden + first))[h] = sums[h];
    }
    for (int h = 0; h < HIDDEN_WIDTH; h++) hidden[h] = hidden[h] > 0 ? hidden[h] : 0;
    for (int k = 0; k < n_candidates; k++, output += HIDDEN_WIDTH + 1) {
        float sum = output[HIDDEN_WIDTH];
        for (int h = 0; h < HIDDEN_WIDTH; h++) sum += hidden[h] * output[h];
        scores[k] += sum;
    }
}

#ifdef __x86_64__
/* The same sums in the same order, and so the same bits, eight at a time. */
__attribute__((target("avx2"))) static void add_logits_avx2(const Model *model,
                                                            const Evidence *evidence,
                                                            const float *output, int n,
                                                            float *scores) {
    add_logits(model, evidence, output, n, scores);
}
#endif

static void add_network(const Model *model, const Evidence *evidence, const float *output, int n,
                        float *scores) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        add_logits_avx2(model, evidence, output, n, scores);
        return;
    }
#endif
    add_logits(model, evidence, output, n, scores);
}

static int best_of(const float *scores, int n) {
    int best = 0;
    for (int k = 1; k < n; k++)
        if (scores[k] > scores[best]) best = k;
    return best;
}

static int is_in_doubt(const float *scores, int n, float margin) {
    int best = best_of(scores, n);
    for (int k = 0; k < n; k++)
        if (k != best && scores[best] - scores[k] < margin) return 1;
    return 0;
}

/* Whether a character among Traditional ones is all but surely left over from Simplified text. */
static int is_left_over(const Model *model, const Line *line, ptrdiff_t i, const uint32_t *votes,
                        const float *scores, int n) {
    int best = best_of(scores, n);
    uint32_t code = line->text[i];
    /* The lowest bits are the two dictionaries' votes for a word of the best cut, by length. */
    int is_misspelt = votes[best] & votes[best] >> 1 & 0x15;
    for (int k = 0; k < n; k++) {
        float margin = is_misspelt && !votes[k] ? WORD_MARGIN : SURE_MARGIN;
        for (int region = 0; region < N_REGIONS; region++)
            if (forms_of(model, code, region)[k] == code && scores[best] - scores[k] < margin)
                return 0;
    }
    return 1;
}

int score_candidates(const Model *model, const Line *line, ptrdiff_t i, int region, float *scores) {
    const uint32_t *forms = forms_of(model, line->text[i], region);
    int n = 0;
    while (n < MAX_CANDIDATES && forms[n]) n++;
    if (n < 2) return n && !looks_traditional(model, line, i);
    Evidence evidence;
    gather_evidence(model, line, i, &evidence);
    score_linear(model, &evidence, region, n, scores);
    int is_guarded = looks_traditional(model, line, i);
    if (is_in_doubt(scores, n, model->network_margin) ||
        (is_guarded && forms[best_of(scores, n)] != line->text[i])) {
        const float *output = model->output_weights + (forms - model->forms) * (HIDDEN_WIDTH + 1);
        add_network(model, &evidence, output, n, scores);
    }
    return is_guarded && !is_left_over(model, line, i, evidence.votes, scores, n) ? 0 : n;
}

/* Cut the stretch from `start` to `end` into words, and choose where `output` is still 0. */
static void convert_stretch(const Model *model, Line *line, ptrdiff_t start, ptrdiff_t end,
                            int region, uint32_t *output) {
    Line stretch = {line->text + start, line->cells + start, end - start};
    cut_line(model, &stretch);
    for (ptrdiff_t i = start; i < end; i++) {
        if (output[i]) continue;
        float scores[MAX_CANDIDATES];
        int n = score_candidates(model, &stretch, i - start, region, scores);
        output[i] = n ? forms_of(model, line->text[i], region)[best_of(scores, n)] : line->text[i];
    }
}

/* Most of the time goes into cutting and scoring, so only what is in doubt gets them. */
void convert_line(const Model *model, Line *line, int region, uint32_t *output) {
    fold_line(model, line);
    ptrdiff_t start = 0, end = 0;
    for (ptrdiff_t i = 0; i < line->length; i++) {
        const uint32_t *forms = forms_of(model, line->text[i], region);
        int is_guarded = line->cells[i].neighbours && looks_traditional(model, line, i);
        if (!forms[1]) {
            output[i] = forms[0] && !is_guarded ? forms[0] : line->text[i];
            continue;
        }
        output[i] = settled_form(model, line, i, region);
        if (output[i] && (!is_guarded || output[i] == line->text[i])) continue;
        output[i] = 0;
        if (i - CUT_REACH > end) {
            convert_stretch(model, line, start, end, region, output);
            start = i - CUT_REACH;
        }
        end = i + CUT_REACH < line->length ? i + CUT_REACH + 1 : line->length;
    }
    convert_stretch(model, line, start, end, region, output);
}
