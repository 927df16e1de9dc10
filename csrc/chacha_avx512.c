/* ChaCha20 blocks, sixteen at a time, laid out as in chacha_avx2.c. Here the whole state fits in
 * registers, and a rotation is one instruction. */
#include "internal.h"

#ifdef CK_X86
#include "avx512.h"

#define MIX(a, b, d, bits)                                                                        \
    (x[a] = _mm512_add_epi32(x[a], x[b]), x[d] = _mm512_rol_epi32(_mm512_xor_si512(x[d], x[a]), bits))
#define QUARTER(a, b, c, d) (MIX(a, b, d, 16), MIX(c, d, b, 12), MIX(a, b, d, 8), MIX(c, d, b, 7))

void ck_chacha_avx512(const uint32_t *key, const uint32_t *in, uint32_t *out, size_t lanes) {
    __m512i start[16], x[16];
    for (size_t word = 0; word < 4; word++)
        start[word] = _mm512_set1_epi32(
            (int)ck_load32((const uint8_t *)"expand 32-byte k" + 4 * word));
    for (size_t word = 0; word < 8; word++) start[4 + word] = _mm512_set1_epi32((int)key[word]);

    for (size_t at = 0; at < lanes; at += 16) {
        const __mmask16 used = lanes - at < 16 ? 0xFF : 0xFFFF;
        for (size_t word = 0; word < 4; word++)
            start[12 + word] = _mm512_maskz_loadu_epi32(used, in + word * lanes + at);
        for (size_t word = 0; word < 16; word++) x[word] = start[word];
        for (int round = 0; round < 10; round++) {
            QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
            QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
        }
        for (size_t word = 0; word < 16; word++)
            _mm512_mask_storeu_epi32(out + word * lanes + at, used,
                                     _mm512_add_epi32(x[word], start[word]));
    }
}

#if defined(__clang__)
#pragma clang attribute pop
#endif

#endif
