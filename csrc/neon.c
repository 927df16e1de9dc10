/* The kernels, for the vectors that every arm64 processor has. */
#include "internal.h"

#ifdef CK_ARM64
#include <arm_neon.h>

#define KERNEL(name) ck_##name##_neon

/* As in avx2.c, a byte shuffle looks up the weight of four cards, here for eight deals at once. */
static inline void sum_terms(const ck_term *terms, size_t count, const ck_block *block, size_t at,
                             int16_t *sums) {
    enum { VECTORS = CK_STRIP / 8 };
    uint16x8_t low[VECTORS], high[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) low[v] = high[v] = vdupq_n_u16(0);
    for (const ck_term *term = terms; term < terms + count; term++) {
        const uint8x16_t lows = vld1q_u8(term->low), highs = vld1q_u8(term->high);
        const int16x8_t shift = vdupq_n_s16((int16_t)-(int)term->shift);
        for (size_t v = 0; v < VECTORS; v++) {
            const uint16x8_t plane = vld1q_u16(block->planes[term->plane] + at + 8 * v);
            const uint8x16_t held =
                vreinterpretq_u8_u16(vandq_u16(vshlq_u16(plane, shift), vdupq_n_u16(15)));
            low[v] = vaddq_u16(low[v], vreinterpretq_u16_u8(vqtbl1q_u8(lows, held)));
            high[v] = vaddq_u16(high[v], vreinterpretq_u16_u8(vqtbl1q_u8(highs, held)));
        }
    }
    for (size_t v = 0; v < VECTORS; v++)
        vst1q_s16(sums + 8 * v, vreinterpretq_s16_u16(vaddq_u16(low[v], vshlq_n_u16(high[v], 8))));
}

#define SHIFT_ROTATE(v, n) vsriq_n_u32(vshlq_n_u32(v, n), v, 32 - n)
#define BY16(v) vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(v)))
#define BY12(v) SHIFT_ROTATE(v, 12)
#define BY8(v) vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(v), by8))
#define BY7(v) SHIFT_ROTATE(v, 7)
#define MIX(a, b, d, BY) (x[a] = vaddq_u32(x[a], x[b]), x[d] = BY(veorq_u32(x[d], x[a])))
#define QUARTER(a, b, c, d) \
    (MIX(a, b, d, BY16), MIX(c, d, b, BY12), MIX(a, b, d, BY8), MIX(c, d, b, BY7))

/* Four blocks at a time. A rotation by whole bytes is one instruction, and any other is two. */
void ck_chacha_neon(const uint32_t *key, const uint32_t *in, uint32_t *out, size_t lanes) {
    static const uint8_t bytes[16] = {3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14};
    const uint8x16_t by8 = vld1q_u8(bytes);
    uint32x4_t start[16], x[16];
    for (size_t word = 0; word < 4; word++)
        start[word] = vdupq_n_u32(ck_load32((const uint8_t *)"expand 32-byte k" + 4 * word));
    for (size_t word = 0; word < 8; word++) start[4 + word] = vdupq_n_u32(key[word]);
    for (size_t at = 0; at < lanes; at += 4) {
        for (size_t word = 0; word < 4; word++) start[12 + word] = vld1q_u32(in + word * lanes + at);
        for (size_t word = 0; word < 16; word++) x[word] = start[word];
        for (int round = 0; round < 10; round++) {
            QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
            QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
        }
        for (size_t word = 0; word < 16; word++)
            vst1q_u32(out + word * lanes + at, vaddq_u32(x[word], start[word]));
    }
}

#define WHOLE_PRODUCTS /* a multiply gives all 32 bits here, and not just one half */
#include "plain_steps.h"
#include "direct_kernel.h"
#include "gather_kernel.h"
#include "placement_kernel.h"
#include "program_kernel.h"

#endif
