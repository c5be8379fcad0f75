/* One pass over a line: the cheapest cut into dictionary words, and the script of each stretch. */
#include <string.h>

#include "converter.h"

/* The words that start in up to MANY cells, a length at a time. */
static void find_words(const Model *model, Cell *cells, int n_starts, ptrdiff_t n_cells) {
    uint64_t hashes[MANY];
    uint32_t words[MANY];
    int starts[MANY];
    for (int k = 0; k < n_starts; k++) hashes[k] = HASH_SEED, starts[k] = k;
    for (int n = 0; n < MAX_WORD && n_starts; n++) {
        for (int k = 0; k < n_starts; k++)
            hashes[k] = hash_extend(hashes[k], cells[starts[k] + n].shadow);
        table_get_many(&model->lexicon, hashes, n_starts, words);
        int n_kept = 0;
        for (int k = 0; k < n_starts; k++) {
            Cell *cell = cells + starts[k];
            uint32_t word = words[k], is_word = (word & 0xFF) != 0;
            cell->costs[n] = (word & 0xFF) | UNKNOWN_COST * !(is_word | n);
            cell->lengths |= (is_word | !n) << n;
            cell->voting |= (is_word & word / WORD_VOTES) << n;
            hashes[n_kept] = hashes[k], starts[n_kept] = starts[k];
            n_kept += word / WORD_CONTINUES & (starts[k] + n + 1 < n_cells);
        }
        n_starts = n_kept;
    }
}

static void cut_words(const Model *model, Line *line) {
    Cell *cells = line->cells;
    for (ptrdiff_t i = line->length - 1; i >= 0; i--) {
        int64_t best = INT64_MAX; /* a cost, then MAX_WORD less the length: the longer wins a tie */
        for (unsigned left = cells[i].lengths; left; left &= left - 1) {
            int n = __builtin_ctz(left);
            int64_t cost = (cells[i].costs[n] + cells[i + n + 1].after + 1) * MAX_WORD - n - 1;
            best = cost < best ? cost : best;
        }
        cells[i].after = best / MAX_WORD;
        cells[i].length = MAX_WORD - best % MAX_WORD;
        cells[i + 1].before = INT64_MAX;
    }
    for (ptrdiff_t i = 0; i < line->length; i++)
        for (unsigned left = cells[i].lengths; left; left &= left - 1) {
            int n = __builtin_ctz(left);
            int64_t cost = cells[i].before + cells[i].costs[n], *before = &cells[i + n + 1].before;
            *before = cost < *before ? cost : *before;
        }
    for (ptrdiff_t i = 0; i < line->length; i += cells[i].length) {
        int length = cells[i].length;
        int speech = table_get(&model->lexicon, hash_cells(cells + i, length)) >> 8 & 63;
        for (int n = 0; n < length; n++) {
            cells[i + n].offset = n;
            cells[i + n].length = length;
            cells[i + n].tag = speech << 2 | (n == 0) << 1 | (n == length - 1);
        }
    }
}

int64_t span_lead(const Line *line, ptrdiff_t start, ptrdiff_t end, int as_one) {
    const Cell *cells = line->cells;
    int64_t own = cells[start].before + TERM_COST + cells[end].after, rival = INT32_MAX;
    int64_t best = cells[0].after;
    if (!as_one && cells[start].before + cells[start].after == best &&
        cells[end].before + cells[end].after == best)
        own = own < best ? own : best; /* the best cut has it as several words */
    for (ptrdiff_t i = start < MAX_WORD ? 0 : start - MAX_WORD + 1; i < end; i++)
        for (ptrdiff_t j = i + 1; j <= i + MAX_WORD; j++) {
            if (j <= start || !cells[i].costs[j - i - 1]) continue;
            int64_t cost = cells[i].before + cells[i].costs[j - i - 1] + cells[j].after;
            if (i <= start && j >= end)
                own = cost < own ? cost : own;
            else if (i < start || j > end || as_one)
                rival = cost < rival ? cost : rival;
        }
    return rival - own;
}

/* Bits 0-3 of `neighbours` look no further than the sentence, bits 4-7 along the whole line. */
static void spread_script(const Model *model, Line *line, ptrdiff_t i, int step) {
    int nearest = 0;
    for (; i >= 0 && i < line->length; i += step) {
        uint32_t script = character_of(model, line->text[i]).script;
        line->cells[i].neighbours |= nearest;
        if (script == SENTENCE_END)
            nearest &= 0xF0;
        else if (script != EITHER_SCRIPT)
            nearest = 0x11 << script;
    }
}

void cut_line(const Model *model, Line *line) {
    for (ptrdiff_t i = 0, left; (left = line->length - i) > 0; i += MANY)
        find_words(model, line->cells + i, left < MANY ? (int)left : MANY, left);
    cut_words(model, line);
}

void fold_line(const Model *model, Line *line) {
    int has_traditional = 0;
    memset(line->cells, 0, (size_t)(line->length + 1) * sizeof(Cell));
    for (ptrdiff_t i = 0; i < line->length; i++) {
        Character character = character_of(model, line->text[i]);
        line->cells[i].shadow = character.shadow;
        has_traditional |= character.script == TRADITIONAL_ONLY;
    }
    if (has_traditional) {
        spread_script(model, line, 0, 1);
        spread_script(model, line, line->length - 1, -1);
    }
}

int looks_traditional(const Model *model, const Line *line, ptrdiff_t i) {
    int neighbours = line->cells[i].neighbours;
    int nearest = neighbours & 0x0F ? neighbours & 0x0F : neighbours >> 4;
    return nearest == 1 << TRADITIONAL_ONLY &&
           character_of(model, line->text[i]).script != SIMPLIFIED_ONLY;
}
