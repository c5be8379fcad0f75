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

static inline void table_prefetch(const Table *table, uint64_t hash) {
    __builtin_prefetch(table->slots + hash_slot(hash, table->n_slots));
}

#endif
