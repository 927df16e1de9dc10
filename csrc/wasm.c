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

void ck_chacha_wasm(const uint32_t *key, const uint32_t *in, uint32_t *out, size_t lanes) {
    ck_chacha_portable(key, in, out, lanes);
}

#include "plain_steps.h"
#include "direct_kernel.h"
#include "gather_kernel.h"
#include "program_kernel.h"

#endif
