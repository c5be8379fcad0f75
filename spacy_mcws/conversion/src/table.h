/* An open-addressing table from 64-bit hashes to 32-bit values. It stores no text. */
#ifndef MCWS_CONVERSION_TABLE_H
#define MCWS_CONVERSION_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t print; /* 0 in an empty slot */
    uint32_t value;
} Slot;

/* At least one slot must be empty: that is what ends a search. */
typedef struct {
    const Slot *slots;
    size_t n_slots;
    uint8_t *filter; /* a byte for each slot, with a bit set for each print */
} Table;

static inline uint64_t hash_extend(uint64_t hash, uint64_t item) {
    hash = (hash + item + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

/* Nonzero, so that hashes of different texts do not start from small numbers. */
#define HASH_SEED UINT64_C(0x243F6A8885A308D3)

static inline uint32_t hash_print(uint64_t hash) { return (uint32_t)hash | 1; }

static inline size_t hash_slot(uint64_t hash, size_t n_slots) {
    return (size_t)(((hash >> 32) * (uint64_t)n_slots) >> 32);
}

/* The slot that holds `hash`, or else the empty one where it belongs. */
static inline size_t table_find(const Table *table, uint64_t hash) {
    size_t i = hash_slot(hash, table->n_slots);
    uint32_t print = hash_print(hash);
    while (table->slots[i].print && table->slots[i].print != print)
        i = i + 1 == table->n_slots ? 0 : i + 1;
    return i;
}

/* The value of `hash`, or 0. */
static inline uint32_t table_get(const Table *table, uint64_t hash) {
    return table->slots[table_find(table, hash)].value;
}

static inline size_t filter_bit(const Table *table, uint32_t print) {
    return (size_t)((print * (uint64_t)table->n_slots) >> 29);
}

static inline void table_fill_filter(Table *table) {
    for (size_t i = 0; i < table->n_slots; i++) {
        size_t bit = filter_bit(table, table->slots[i].print);
        table->filter[bit / 8] |= 1 << bit % 8;
    }
}

enum { MANY = 64 };

/* As `table_get`, for up to MANY hashes. Most are absent, which the filter tells with no branch and
   from a much smaller memory. The cache misses of the others overlap. */
static inline void table_get_many(const Table *table, const uint64_t *hashes, int n,
                                  uint32_t *values) {
    int likely[MANY], n_likely = 0;
    for (int i = 0; i < n; i++) {
        size_t bit = filter_bit(table, hash_print(hashes[i]));
        values[i] = 0;
        likely[n_likely] = i;
        n_likely += table->filter[bit / 8] >> bit % 8 & 1;
    }
    for (int k = 0; k < n_likely; k++)
        __builtin_prefetch(table->slots + hash_slot(hashes[likely[k]], table->n_slots));
    for (int k = 0; k < n_likely; k++) values[likely[k]] = table_get(table, hashes[likely[k]]);
}

#endif
