/* The kernels, for AVX2. */
#include "internal.h"

#ifdef CK_X86
#include "avx2.h"

#define KERNEL(name) ck_##name##_avx2

enum { WIDTH = 16, VECTORS = CK_STRIP / WIDTH };

/* Four cards are four bits of a plane, and so an index into a table of 16 weights. A byte shuffle
 * looks that up for 16 deals at once: once for the weights' low bytes, and once for the high ones.
 * Each lane's upper byte looks up entry 0, which is no cards and so no weight. */
static inline void sum_terms(const ck_term *terms, size_t count, const ck_block *block, size_t at,
                             int16_t *sums) {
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

/* The rest are as in plain_steps.h. */

/* These stay in registers while a word lasts. */
typedef struct {
    __m256i high[VECTORS], low[VECTORS];
} halves;

/* Packing works within each half of a vector, which leaves its middle quarters swapped. */
static inline __m256i in_order(__m256i packed) { return _mm256_permute4x64_epi64(packed, 0xD8); }

static inline void split(const uint32_t *word, halves *rest) {
    const __m256i lower = _mm256_set1_epi32(0xFFFF);
    for (size_t v = 0; v < VECTORS; v++, word += WIDTH) {
        const __m256i first = LOAD(word), second = LOAD(word + WIDTH / 2);
        rest->high[v] = in_order(
            _mm256_packus_epi32(_mm256_srli_epi32(first, 16), _mm256_srli_epi32(second, 16)));
        rest->low[v] = in_order(
            _mm256_packus_epi32(_mm256_and_si256(first, lower), _mm256_and_si256(second, lower)));
    }
}

/* All ones in each lane where a <= b, without a sign. */
static inline __m256i at_most(__m256i a, __m256i b) {
    return _mm256_cmpeq_epi16(_mm256_min_epu16(a, b), a);
}

static inline void flag(const halves *rest, uint16_t limit, uint16_t *rejected) {
    for (size_t v = 0; v < VECTORS; v++, rejected += WIDTH) {
        const __m256i low = at_most(rest->high[v], _mm256_set1_epi16((int16_t)limit));
        STORE(rejected, _mm256_or_si256(LOAD(rejected), low));
    }
}

/* The draw less one, since the comparison gives -1 where there is no carry. `fill` allows for it. */
static inline __m256i one_draw(halves *rest, size_t v, __m256i bound) {
    const __m256i upper = rest->high[v], lower = rest->low[v];
    const __m256i carry = _mm256_mulhi_epu16(lower, bound), top = _mm256_mulhi_epu16(upper, bound);
    const __m256i middle = _mm256_add_epi16(_mm256_mullo_epi16(upper, bound), carry);
    rest->low[v] = _mm256_mullo_epi16(lower, bound);
    rest->high[v] = middle;
    return _mm256_add_epi16(top, at_most(carry, middle));
}

/* In a small deck, draws and room fit in bytes, and then `fill` does twice as many at once. Two
 * vectors are packed into the place of the first. */
static inline void draw(halves *rest, uint16_t bound, int16_t *draws, int small) {
    const __m256i bounds = _mm256_set1_epi16((int16_t)bound);
    for (size_t i = 0; i < CK_STRIP; i += 2 * WIDTH) {
        const __m256i first = one_draw(rest, i / WIDTH, bounds);
        const __m256i second = one_draw(rest, i / WIDTH + 1, bounds);
        STORE(draws + i, small ? _mm256_packs_epi16(first, second) : first);
        if (!small) STORE(draws + i + WIDTH, second);
    }
}

/* Eight cards. Taking the mean with 0 or all ones shifts that bit in from the top. */
static inline __m256i fill_bytes(const int16_t (*draws)[CK_STRIP], size_t at, __m256i *left) {
    __m256i taken = _mm256_setzero_si256();
    for (int bit = 0; bit < 8; bit++) {
        const __m256i fits = _mm256_cmpgt_epi8(*left, LOAD(draws[bit] + at));
        *left = _mm256_add_epi8(*left, fits);
        taken = _mm256_avg_epu8(taken, fits);
    }
    return taken;
}

static inline __m256i fill_words(const int16_t (*draws)[CK_STRIP], size_t at, __m256i *left) {
    __m256i taken = _mm256_setzero_si256();
    for (int bit = 0; bit < 16; bit++) {
        const __m256i drawn = _mm256_add_epi16(LOAD(draws[bit] + at), _mm256_set1_epi16(1));
        const __m256i fits = _mm256_cmpgt_epi16(*left, drawn);
        *left = _mm256_add_epi16(*left, fits);
        taken = _mm256_avg_epu16(taken, fits);
    }
    return taken;
}

static inline void fill(const int16_t (*draws)[CK_STRIP], int16_t *room, uint16_t *before,
                        uint16_t *plane, int all, int small) {
    const __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi8(-1);
    for (size_t i = 0; i < CK_STRIP; i += 2 * WIDTH) {
        __m256i left[2] = {LOAD(room + i), LOAD(room + i + WIDTH)}, taken[2];
        if (small) {
            __m256i both = _mm256_add_epi8(_mm256_packs_epi16(left[0], left[1]), ones);
            const __m256i lower = fill_bytes(draws, i, &both);
            const __m256i upper = all ? fill_bytes(draws + 8, i, &both) : zero;
            both = _mm256_sub_epi8(both, ones);
            left[0] = _mm256_unpacklo_epi8(both, zero), left[1] = _mm256_unpackhi_epi8(both, zero);
            taken[0] = _mm256_unpacklo_epi8(lower, upper);
            taken[1] = _mm256_unpackhi_epi8(lower, upper);
        } else {
            for (size_t v = 0; v < 2; v++) taken[v] = fill_words(draws, i + v * WIDTH, left + v);
        }
        for (size_t v = 0, at = i; v < 2; v++, at += WIDTH) {
            STORE(room + at, left[v]);
            STORE(plane + at, _mm256_xor_si256(taken[v], LOAD(before + at)));
            STORE(before + at, taken[v]);
        }
    }
}

static inline void look_up(const int32_t *table, int32_t last, const int32_t *index, int32_t *out) {
    for (size_t i = 0; i < CK_STRIP; i += 8) {
        const __m256i above = _mm256_max_epi32(LOAD(index + i), _mm256_setzero_si256());
        STORE(out + i, _mm256_min_epi32(above, _mm256_set1_epi32(last)));
    }
    for (size_t i = 0; i < CK_STRIP; i++) out[i] = table[out[i]]; /* a gather is slower on AMD's */
}

#include "direct_kernel.h"
#include "gather_kernel.h"
#include "placement_kernel.h"
#include "program_kernel.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

#endif
