/* Division of wide numbers, and draws below one. */
#include "wide.h"

void ck_wide_divide(uint32_t *a, const uint32_t *b, size_t limbs) {
    if (ck_wide_length(b, limbs) == 1) {
        for (uint64_t rest = 0; limbs--; rest %= b[0]) {
            rest = rest << 32 | a[limbs];
            a[limbs] = (uint32_t)(rest / b[0]);
        }
        return;
    }
    /* Bit by bit. The rest never exceeds the part of `a` that has been read, so it fits. */
    uint32_t rest[CK_MAX_LIMBS];
    memset(rest, 0, limbs * sizeof *rest);
    for (size_t bit = 32 * ck_wide_length(a, limbs); bit--;) {
        const uint32_t mask = (uint32_t)1 << bit % 32;
        ck_wide_add(rest, rest, limbs);
        rest[0] |= (a[bit / 32] & mask) != 0;
        a[bit / 32] = ck_wide_pass(rest, b, limbs) ? a[bit / 32] | mask : a[bit / 32] & ~mask;
    }
}

void ck_wide_below(ck_stream *stream, const uint32_t *bound, size_t limbs, uint32_t *out) {
    size_t length = ck_wide_length(bound, limbs);
    memset(out, 0, limbs * sizeof *out);
    if (length == 1) {
        out[0] = ck_below(stream, bound[0]);
        return;
    }
    /* The top word of bound - 1 says which bits are needed. */
    uint32_t mask = bound[length - 1] - !ck_wide_length(bound, length - 1);
    if (!mask) mask = UINT32_MAX, length--;
    for (unsigned shift = 1; shift < 32; shift *= 2) mask |= mask >> shift;
    do {
        for (size_t i = 0; i < length; i++) out[i] = ck_word(stream);
        out[length - 1] &= mask;
    } while (!ck_wide_less(out, bound, limbs));
}
