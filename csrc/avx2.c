/* The kernels, for AVX2. */
#include "internal.h"

#ifdef CK_X86
#include "avx2.h"

#define KERNEL(name) ck_##name##_avx2

/* Four cards are four bits of a plane, and so an index into a table of 16 weights. A byte shuffle
 * looks that up for 16 deals at once: once for the weights' low bytes, and once for the high ones.
 * Each lane's upper byte looks up entry 0, which is no cards and so no weight. */
static inline void sum_terms(const ck_term *terms, size_t count, const ck_block *block, size_t at,
                             int16_t *sums) {
    enum { VECTORS = CK_STRIP / 16 };
    __m256i low[VECTORS], high[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) low[v] = high[v] = _mm256_setzero_si256();
    for (const ck_term *term = terms; term < terms + count; term++) {
        const __m128i shift = _mm_cvtsi32_si128((int)term->shift);
        const __m256i lows = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)term->low));
        const __m256i highs =
            _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)term->high));
        for (size_t v = 0; v < VECTORS; v++) {
            __m256i held = _mm256_srl_epi16(LOAD(block->planes[term->plane] + at + 16 * v), shift);
            held = _mm256_and_si256(held, _mm256_set1_epi16(15));
            low[v] = _mm256_add_epi16(low[v], _mm256_shuffle_epi8(lows, held));
            high[v] = _mm256_add_epi16(high[v], _mm256_shuffle_epi8(highs, held));
        }
    }
    for (size_t v = 0; v < VECTORS; v++)
        STORE(sums + 16 * v, _mm256_add_epi16(low[v], _mm256_slli_epi16(high[v], 8)));
}

#include "plain_steps.h"
#include "direct_kernel.h"
#include "gather_kernel.h"
#include "program_kernel.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

#endif
