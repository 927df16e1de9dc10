/* Whole numbers of any size: `limbs` words of 32 bits, low word first. No result may overflow. */
#ifndef CARDKIT_WIDE_H
#define CARDKIT_WIDE_H

#include "internal.h"

/* Enough for CK_MAX_PLACES to the power of CK_MAX_CARDS. */
enum { CK_MAX_LIMBS = CK_MAX_CARDS / 4 + 1 };

/* How many words are left without the zeros at the top. */
static inline size_t ck_wide_length(const uint32_t *a, size_t limbs) {
    while (limbs && !a[limbs - 1]) limbs--;
    return limbs;
}

static inline int ck_wide_less(const uint32_t *a, const uint32_t *b, size_t limbs) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < limbs; i++) borrow = ((uint64_t)a[i] - b[i] - borrow) >> 63;
    return (int)borrow;
}

static inline void ck_wide_add(uint32_t *a, const uint32_t *b, size_t limbs) {
    uint64_t sum = 0;
    for (size_t i = 0; i < limbs; i++) a[i] = (uint32_t)(sum = (sum >> 32) + a[i] + b[i]);
}

/* Takes b from a and returns 1, unless a is the smaller. This is one step of choosing by weight. */
static inline int ck_wide_pass(uint32_t *a, const uint32_t *b, size_t limbs) {
    if (ck_wide_less(a, b, limbs)) return 0;
    uint64_t rest = 0;
    for (size_t i = 0; i < limbs; i++) a[i] = (uint32_t)(rest = (uint64_t)a[i] - b[i] - (rest >> 63));
    return 1;
}

static inline void ck_wide_multiply(uint32_t *restrict out, const uint32_t *a, const uint32_t *b,
                                    size_t limbs) {
    uint64_t sum = 0;
    for (size_t i = 0; i < limbs; i++) out[i] = (uint32_t)(sum = (sum >> 32) + (uint64_t)a[i] * b[0]);
    for (size_t shift = 1; shift < limbs; shift++) {
        sum = 0;
        for (size_t i = shift; b[shift] && i < limbs; i++)
            out[i] = (uint32_t)(sum = (sum >> 32) + (uint64_t)a[i - shift] * b[shift] + out[i]);
    }
}

/* wide.c */
void ck_wide_divide(uint32_t *a, const uint32_t *b, size_t limbs);
/* Exactly uniform below `bound`, as a plugin's Random.below draws it. */
void ck_wide_below(ck_stream *stream, const uint32_t *bound, size_t limbs, uint32_t *out);

#endif
