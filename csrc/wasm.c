/* The kernels, for WebAssembly's vectors. A browser that lacks them cannot run the page at all. */
#include "internal.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define KERNEL(name) ck_##name##_wasm

/* As in avx2.c, a byte shuffle looks up the weight of four cards, here for eight deals at once. */
static inline void sum_terms(const ck_term *terms, size_t count, const ck_block *block, size_t at,
                             int16_t *sums) {
    for (size_t lane = 0; lane < CK_STRIP; lane += 32) {
        v128_t low[4] = {0}, high[4] = {0};
        for (const ck_term *term = terms; term < terms + count; term++) {
            const v128_t lows = wasm_v128_load(term->low), highs = wasm_v128_load(term->high);
            for (size_t v = 0; v < 4; v++) {
                v128_t held = wasm_v128_load(block->planes[term->plane] + at + lane + 8 * v);
                held = wasm_v128_and(wasm_u16x8_shr(held, term->shift), wasm_i16x8_splat(15));
                low[v] = wasm_i16x8_add(low[v], wasm_i8x16_swizzle(lows, held));
                high[v] = wasm_i16x8_add(high[v], wasm_i8x16_swizzle(highs, held));
            }
        }
        for (size_t v = 0; v < 4; v++)
            wasm_v128_store(sums + lane + 8 * v, wasm_i16x8_add(low[v], wasm_i16x8_shl(high[v], 8)));
    }
}

#define SHIFT_ROTATE(v, n) wasm_v128_or(wasm_i32x4_shl(v, n), wasm_u32x4_shr(v, 32 - n))
#define BY16(v) wasm_i8x16_swizzle(v, by16)
#define BY12(v) SHIFT_ROTATE(v, 12)
#define BY8(v) wasm_i8x16_swizzle(v, by8)
#define BY7(v) SHIFT_ROTATE(v, 7)
#define MIX(a, b, d, BY) (x[a] = wasm_i32x4_add(x[a], x[b]), x[d] = BY(wasm_v128_xor(x[d], x[a])))
#define QUARTER(a, b, c, d) \
    (MIX(a, b, d, BY16), MIX(c, d, b, BY12), MIX(a, b, d, BY8), MIX(c, d, b, BY7))

/* Four blocks at a time. There is no rotation, but those by whole bytes are byte shuffles. */
void ck_chacha_wasm(const uint32_t *key, const uint32_t *in, uint32_t *out, size_t lanes) {
    const v128_t by16 = wasm_i8x16_const(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
    const v128_t by8 = wasm_i8x16_const(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14);
    v128_t start[16], x[16];
    for (size_t word = 0; word < 4; word++)
        start[word] = wasm_u32x4_splat(ck_load32((const uint8_t *)"expand 32-byte k" + 4 * word));
    for (size_t word = 0; word < 8; word++) start[4 + word] = wasm_u32x4_splat(key[word]);
    for (size_t at = 0; at < lanes; at += 4) {
        for (size_t word = 0; word < 4; word++)
            start[12 + word] = wasm_v128_load(in + word * lanes + at);
        for (size_t word = 0; word < 16; word++) x[word] = start[word];
        for (int round = 0; round < 10; round++) {
            QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
            QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
        }
        for (size_t word = 0; word < 16; word++)
            wasm_v128_store(out + word * lanes + at, wasm_i32x4_add(x[word], start[word]));
    }
}

/* The high half of a 16-bit product costs six instructions here, so small bounds go by bytes. */
#define HIGH_HALF(value, bound, small)                                                            \
    ((small) ? (uint16_t)((uint16_t)(((value) >> 8) * (bound) +                                   \
                                     ((uint16_t)(((value) & 255) * (bound)) >> 8)) >> 8)          \
             : (uint16_t)((uint32_t)(value) * (bound) >> 16))

#include "plain_steps.h"
#include "direct_kernel.h"
#include "gather_kernel.h"
#include "placement_kernel.h"
#include "program_kernel.h"

#endif
