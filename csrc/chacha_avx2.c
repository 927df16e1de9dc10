/* ChaCha20 blocks, eight at a time. A vector holds the same word of eight blocks, so the rounds
 * read as they do for one block and no word changes lanes. Rotations by whole bytes are byte
 * shuffles. Inlined into a kernel it would be a quarter slower. */
#include "internal.h"

#ifdef CK_X86
#include "avx2.h"

#define SHIFT_ROTATE(v, n) _mm256_or_si256(_mm256_slli_epi32(v, n), _mm256_srli_epi32(v, 32 - n))
#define BY16(v) _mm256_shuffle_epi8(v, rotations[0])
#define BY12(v) SHIFT_ROTATE(v, 12)
#define BY8(v) _mm256_shuffle_epi8(v, rotations[1])
#define BY7(v) SHIFT_ROTATE(v, 7)
#define MIX(a, b, d, BY) (a = _mm256_add_epi32(a, b), d = BY(_mm256_xor_si256(d, a)))
/* Two quarter rounds, step by step, whose third words are p and q. */
#define QUARTERS(a, b, d, e, f, h)                                                                \
    (MIX(x[a], x[b], x[d], BY16), MIX(x[e], x[f], x[h], BY16),                                    \
     MIX(p, x[d], x[b], BY12), MIX(q, x[h], x[f], BY12),                                          \
     MIX(x[a], x[b], x[d], BY8), MIX(x[e], x[f], x[h], BY8),                                      \
     MIX(p, x[d], x[b], BY7), MIX(q, x[h], x[f], BY7))
#define TRADE(out, in) (parked[out] = p, parked[out + 1] = q, p = parked[in], q = parked[in + 1])

void ck_chacha_avx2(const uint32_t *key, const uint32_t *in, uint32_t *out, size_t lanes) {
    /* There are too few registers for the state. Left to choose, compilers put words in memory
     * that are needed again at once; `volatile` keeps there those that can wait instead. */
    volatile __m256i rotations[2], parked[4];
    rotations[0] = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
    rotations[1] = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14));
    __m256i start[16], x[16];
    for (size_t word = 0; word < 4; word++)
        start[word] = _mm256_set1_epi32(
            (int)ck_load32((const uint8_t *)"expand 32-byte k" + 4 * word));
    for (size_t word = 0; word < 8; word++) start[4 + word] = _mm256_set1_epi32((int)key[word]);

    for (size_t at = 0; at < lanes; at += 8) {
        for (size_t word = 0; word < 4; word++) start[12 + word] = LOAD(in + word * lanes + at);
        for (size_t word = 0; word < 16; word++) x[word] = start[word];
        __m256i p = x[8], q = x[9];
        parked[2] = x[10], parked[3] = x[11];
        for (int round = 0; round < 10; round++) {
            QUARTERS(0, 4, 12, 1, 5, 13), TRADE(0, 2), QUARTERS(2, 6, 14, 3, 7, 15);
            QUARTERS(0, 5, 15, 1, 6, 12), TRADE(2, 0), QUARTERS(2, 7, 13, 3, 4, 14);
        }
        x[8] = p, x[9] = q, x[10] = parked[2], x[11] = parked[3];
        for (size_t word = 0; word < 16; word++)
            STORE(out + word * lanes + at, _mm256_add_epi32(x[word], start[word]));
    }
}

#if defined(__clang__)
#pragma clang attribute pop
#endif

#endif
