# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""AdaGrad for the linear model. A feature gets weights only once it is seen in a mistake."""

from libc.math cimport expf, sqrtf
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

import numpy as np

cdef extern from *:
    void prefetch "__builtin_prefetch"(const void *) noexcept nogil

cdef enum:
    MOST_FEATURES = 64
    MOST_CANDIDATES = 8
    N_ACTIVE = 3


cdef class Learner:
    """Softmax regression. A weight is the sum of its copies in the scopes of the example."""

    cdef uint64_t[::1] slot_keys
    cdef int32_t[::1] slot_rows
    cdef float[:, :, ::1] rows  # row, scope, (weight, sum of squared gradients)
    cdef float[:, ::1] votes
    cdef uint64_t[::1] row_keys
    cdef unsigned char[::1] row_candidates, row_features
    cdef Py_ssize_t n_rows
    cdef uint64_t random

    def __init__(self, Py_ssize_t capacity, int n_scopes, int n_vote_kinds, uint64_t seed):
        self.slot_keys = np.zeros(1 << int(capacity).bit_length(), dtype=np.uint64)
        self.slot_rows = np.zeros(len(self.slot_keys), dtype=np.int32)
        self.rows = np.zeros((capacity, n_scopes, 2), dtype=np.float32)
        self.votes = np.zeros((n_vote_kinds, 2), dtype=np.float32)
        self.row_keys = np.zeros(capacity, dtype=np.uint64)
        self.row_candidates = np.zeros(capacity, dtype=np.uint8)
        self.row_features = np.zeros(capacity, dtype=np.uint8)
        self.random = seed

    def weights(self):
        n = self.n_rows
        return (
            np.asarray(self.row_keys[:n]), np.asarray(self.row_candidates[:n]),
            np.asarray(self.row_features[:n]), np.asarray(self.rows)[:n, :, 0],
            np.asarray(self.votes)[:, 0],
        )

    cdef inline Py_ssize_t find(self, uint64_t key) noexcept:
        cdef uint64_t mask = self.slot_keys.shape[0] - 1, slot = key & mask
        while self.slot_keys[slot] and self.slot_keys[slot] != key:
            slot = (slot + 1) & mask
        return slot

    cdef Py_ssize_t add(self, uint64_t key, int feature, int n_candidates) noexcept:
        cdef Py_ssize_t slot = self.find(key), k
        if self.slot_keys[slot]:
            return self.slot_rows[slot]
        if self.n_rows + n_candidates > self.rows.shape[0]:
            return -1
        self.slot_keys[slot] = key
        self.slot_rows[slot] = self.n_rows
        for k in range(n_candidates):
            self.row_keys[self.n_rows] = key
            self.row_candidates[self.n_rows] = k
            self.row_features[self.n_rows] = feature
            self.n_rows += 1
        return self.slot_rows[slot]

    cdef inline float uniform(self) noexcept:
        self.random = self.random * 6364136223846793005ULL + 1442695040888963407ULL
        return (self.random >> 40) / 16777216.0

    def learn(
        self, const int64_t[::1] order, const uint64_t[:, :] features, const uint32_t[:, :] votes,
        const int64_t[::1] labels, const int64_t[::1] n_candidates, const int64_t[::1] sources,
        const int64_t[:, ::1] scopes, const float[:, ::1] scope_values, const float[::1] importance,
        const float[::1] feature_values, float rate, float damping, float drop_prob,
        float least_error,
    ):
        cdef Py_ssize_t found[MOST_FEATURES]
        cdef float errors[MOST_CANDIDATES]
        cdef Py_ssize_t step, i, f, k, s, slot, n, source, n_features = features.shape[1]
        cdef float top, total, gradient
        cdef float *cell
        cdef bint is_mistake
        if n_features > MOST_FEATURES or votes.shape[1] > MOST_CANDIDATES:
            raise ValueError("Too many features or candidates.")
        for step in range(order.shape[0]):
            i = order[step]
            n, source = n_candidates[i], sources[i]
            # Nearly every read here misses the cache, so ask for it early.
            if step + 2 < order.shape[0]:
                for f in range(n_features):
                    prefetch(&features[order[step + 2], f])
                    slot = features[order[step + 1], f] & (self.slot_keys.shape[0] - 1)
                    prefetch(&self.slot_keys[slot])
                    prefetch(&self.slot_rows[slot])
            for f in range(n_features):
                found[f] = -2  # dropped; -1 is not yet known
                if features[i, f] and (f == 0 or self.uniform() >= drop_prob):
                    slot = self.find(features[i, f])
                    found[f] = self.slot_rows[slot] if self.slot_keys[slot] else -1
                    for k in range(n if found[f] >= 0 else 0):
                        prefetch(&self.rows[found[f] + k, 0, 0])
                        prefetch(&self.rows[found[f] + k, scopes[source, 2], 0])
            top = -1e30
            for k in range(n):
                total = 0
                for f in range(n_features):
                    if found[f] >= 0:
                        for s in range(N_ACTIVE):
                            total += (
                                self.rows[found[f] + k, scopes[source, s], 0]
                                * scope_values[source, s] * feature_values[f]
                            )
                if votes[i, k]:
                    for f in range(self.votes.shape[0]):
                        total += self.votes[f, 0] * (votes[i, k] >> f & 1)
                errors[k] = total
                top = max(top, total)
            total = 0
            for k in range(n):
                errors[k] = expf(errors[k] - top)
                total += errors[k]
            for k in range(n):
                errors[k] = errors[k] / total - (k == labels[i])
            if -errors[labels[i]] < least_error / 16:
                continue

            is_mistake = -errors[labels[i]] >= least_error
            for f in range(n_features):
                if found[f] == -1 and is_mistake:
                    found[f] = self.add(features[i, f], f, n)
                if found[f] < 0:
                    continue
                for k in range(n):
                    for s in range(N_ACTIVE):
                        gradient = (
                            errors[k] * importance[source] * scope_values[source, s]
                            * feature_values[f]
                        )
                        cell = &self.rows[found[f] + k, scopes[source, s], 0]
                        descend(cell, gradient, rate, damping)
            for k in range(n):
                for f in range(self.votes.shape[0]):
                    if votes[i, k] >> f & 1:
                        descend(&self.votes[f, 0], errors[k] * importance[source], rate, damping)


cdef inline void descend(float *cell, float gradient, float rate, float damping) noexcept:
    cell[1] += gradient * gradient
    cell[0] -= rate * gradient / sqrtf(cell[1] + damping)
