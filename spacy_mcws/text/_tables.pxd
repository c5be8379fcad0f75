from libc.stdint cimport uint32_t, uint64_t

cdef extern from *:
    void __builtin_prefetch(const void *address) noexcept nogil

cdef enum:
    PREFIX = 1  # payload bit: some longer word starts with this string

cdef struct Slots:
    const uint64_t *slots
    uint64_t capacity
    uint64_t key_mask


cdef class HashTable:
    cdef Slots view
    cdef object storage
    cdef readonly object entries
    cdef readonly int payload_bits


cdef str translated(str text, const uint32_t *table)


cdef inline uint64_t extend(uint64_t prefix, uint32_t code) noexcept nogil:
    """The hash of a string, from that of all but its last character. Saved tables depend on it."""
    cdef uint64_t h = (prefix + code + 1) * 0x9E3779B97F4A7C15ULL
    h = (h ^ (h >> 32)) * 0xD6E8FEB86659FD93ULL
    return h ^ (h >> 32)


cdef inline uint64_t home(const Slots *table, uint64_t h) noexcept nogil:
    return ((h >> 32) * table.capacity) >> 32


cdef inline void prefetch(const Slots *table, uint64_t h) noexcept nogil:
    __builtin_prefetch(table.slots + home(table, h))


cdef inline uint32_t lookup(const Slots *table, uint64_t h) noexcept nogil:
    """The payload stored under a hash, or 0."""
    cdef uint64_t at = home(table, h)
    while table.slots[at] and (table.slots[at] ^ h) & table.key_mask:
        at = at + 1 if at + 1 < table.capacity else 0
    return <uint32_t>(table.slots[at] & ~table.key_mask)
