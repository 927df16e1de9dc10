/* The kernels, for AVX-512. A comparison gives a mask here, which compilers do not make good use
 * of in plain loops, so the steps of the direct method are written out. */

/* Each step waits for the one before, so it takes four vectors to keep the processor busy. */
#define CK_STRIP 128
#include "internal.h"

#ifdef CK_X86
#include "avx512.h"

#define KERNEL(name) ck_##name##_avx512

enum { WIDTH = 32, VECTORS = CK_STRIP / WIDTH };

/* As in avx2.c, but one permutation looks up whole weights. It reads five bits of each lane, so
 * the table stands in the register twice. */
static inline void sum_terms(const ck_term *terms, size_t count, const ck_block *block, size_t at,
                             int16_t *sums) {
    __m512i total[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) total[v] = _mm512_setzero_si512();
    for (const ck_term *term = terms; term < terms + count; term++) {
        const __m512i shift = _mm512_set1_epi32((int)term->shift);
        const __m256i weights = _mm256_loadu_si256((const void *)term->weights);
        const __m512i table = _mm512_broadcast_i64x4(weights);
        const uint16_t *plane = block->planes[term->plane] + at;
        for (size_t v = 0; v < VECTORS; v++) {
            /* Shifting pairs of lanes is cheaper, and spills only into bits that do not count. */
            const __m512i held = _mm512_srlv_epi32(LOAD(plane + WIDTH * v), shift);
            total[v] = _mm512_add_epi16(total[v], _mm512_permutexvar_epi16(held, table));
        }
    }
    for (size_t v = 0; v < VECTORS; v++) STORE(sums + WIDTH * v, total[v]);
}

/* The rest are as in plain_steps.h. */

/* These stay in registers while a word lasts. */
typedef struct {
    __m512i high[VECTORS], low[VECTORS];
} halves;

static inline void split(const uint32_t *word, halves *rest) {
    static const uint16_t evens[WIDTH] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20,
                                          22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 42,
                                          44, 46, 48, 50, 52, 54, 56, 58, 60, 62};
    const __m512i lows = LOAD(evens), highs = _mm512_add_epi16(lows, _mm512_set1_epi16(1));
    for (size_t v = 0; v < VECTORS; v++, word += WIDTH) {
        const __m512i first = LOAD(word), second = LOAD(word + WIDTH / 2);
        rest->high[v] = _mm512_permutex2var_epi16(first, highs, second);
        rest->low[v] = _mm512_permutex2var_epi16(first, lows, second);
    }
}

static inline void flag(const halves *rest, uint16_t limit, uint16_t *rejected) {
    const __m512i *high = rest->high, limits = _mm512_set1_epi16((int16_t)limit);
    const __m512i least = _mm512_min_epu16(_mm512_min_epu16(high[0], high[1]),
                                           _mm512_min_epu16(high[2], high[3]));
    if (!_mm512_cmple_epu16_mask(least, limits)) return;
    for (size_t v = 0; v < VECTORS; v++)
        _mm512_mask_storeu_epi16(rejected + WIDTH * v, _mm512_cmple_epu16_mask(high[v], limits),
                                 _mm512_set1_epi16(1));
}

static inline __m512i one_draw(halves *rest, size_t v, __m512i bound) {
    const __m512i upper = rest->high[v], lower = rest->low[v];
    const __m512i carry = _mm512_mulhi_epu16(lower, bound), top = _mm512_mulhi_epu16(upper, bound);
    const __m512i middle = _mm512_add_epi16(_mm512_mullo_epi16(upper, bound), carry);
    const __mmask32 wrapped = _mm512_cmplt_epu16_mask(middle, carry);
    rest->low[v] = _mm512_mullo_epi16(lower, bound);
    rest->high[v] = middle;
    return _mm512_mask_add_epi16(top, wrapped, top, _mm512_set1_epi16(1));
}

/* In a small deck, draws and room fit in bytes, and then `fill` does twice as many at once. Two
 * vectors are packed into the place of the first. */
static inline void draw(halves *rest, uint16_t bound, int16_t *draws, int small) {
    const __m512i bounds = _mm512_set1_epi16((int16_t)bound);
    for (size_t i = 0; i < CK_STRIP; i += 2 * WIDTH) {
        const __m512i first = one_draw(rest, i / WIDTH, bounds);
        const __m512i second = one_draw(rest, i / WIDTH + 1, bounds);
        STORE(draws + i, small ? _mm512_packs_epi16(first, second) : first);
        if (!small) STORE(draws + i + WIDTH, second);
    }
}

/* Eight cards, in two vectors' worth of lanes. Returns a byte of bits for each lane. */
static inline __m512i fill_bytes(const int16_t (*draws)[CK_STRIP], size_t at, __m512i *left) {
    __m512i taken = _mm512_setzero_si512();
    for (int bit = 0; bit < 8; bit++) {
        const __mmask64 fits = _mm512_cmpgt_epi8_mask(*left, LOAD(draws[bit] + at));
        *left = _mm512_mask_sub_epi8(*left, fits, *left, _mm512_set1_epi8(1));
        taken = _mm512_mask_add_epi8(taken, fits, taken, _mm512_set1_epi8((char)(1 << bit)));
    }
    return taken;
}

static inline __m512i fill_words(const int16_t (*draws)[CK_STRIP], size_t at, __m512i *left) {
    __m512i taken = _mm512_setzero_si512();
    for (int bit = 0; bit < 16; bit++) {
        const __mmask32 fits = _mm512_cmpgt_epi16_mask(*left, LOAD(draws[bit] + at));
        *left = _mm512_mask_sub_epi16(*left, fits, *left, _mm512_set1_epi16(1));
        taken = _mm512_mask_add_epi16(taken, fits, taken, _mm512_set1_epi16((int16_t)(1 << bit)));
    }
    return taken;
}

static inline void fill(const int16_t (*draws)[CK_STRIP], int16_t *room, uint16_t *before,
                        uint16_t *plane, int all, int small) {
    const __m512i zero = _mm512_setzero_si512();
    for (size_t i = 0; i < CK_STRIP; i += 2 * WIDTH) {
        __m512i left[2] = {LOAD(room + i), LOAD(room + i + WIDTH)}, taken[2];
        if (small) {
            __m512i both = _mm512_packs_epi16(left[0], left[1]);
            const __m512i lower = fill_bytes(draws, i, &both);
            const __m512i upper = all ? fill_bytes(draws + 8, i, &both) : zero;
            left[0] = _mm512_unpacklo_epi8(both, zero), left[1] = _mm512_unpackhi_epi8(both, zero);
            taken[0] = _mm512_unpacklo_epi8(lower, upper);
            taken[1] = _mm512_unpackhi_epi8(lower, upper);
        } else {
            for (size_t v = 0; v < 2; v++) taken[v] = fill_words(draws, i + v * WIDTH, left + v);
        }
        for (size_t v = 0, at = i; v < 2; v++, at += WIDTH) {
            STORE(room + at, left[v]);
            STORE(plane + at, _mm512_xor_si512(taken[v], LOAD(before + at)));
            STORE(before + at, taken[v]);
        }
    }
}

static inline void look_up(const int32_t *table, int32_t last, const int32_t *index, int32_t *out) {
    for (size_t i = 0; i < CK_STRIP; i += 16) {
        const __m512i above = _mm512_max_epi32(LOAD(index + i), _mm512_setzero_si512());
        const __m512i within = _mm512_min_epi32(above, _mm512_set1_epi32(last));
        STORE(out + i, _mm512_i32gather_epi32(within, (const void *)table, 4));
    }
}

#include "direct_kernel.h"
#include "gather_kernel.h"
#include "placement_kernel.h"
#include "program_kernel.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

#endif
