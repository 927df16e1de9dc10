/* Random words and exactly uniform draws: ChaCha20, and the `rand` of two C runtimes. */
#include "internal.h"

enum { BLOCKS = 8, WORDS = 16 * BLOCKS, DEGREE = 31, SEPARATION = 3 };

void ck_refill(ck_stream *stream) {
    uint32_t in[4 * BLOCKS], out[WORDS];
    for (uint32_t lane = 0; lane < BLOCKS; lane++) {
        in[lane] = stream->block + lane;
        for (size_t i = 0; i < 3; i++) in[(i + 1) * BLOCKS + lane] = stream->nonce[i];
    }
    stream->kernels->chacha(stream->key, in, out, BLOCKS);
    for (size_t lane = 0; lane < BLOCKS; lane++)
        for (size_t i = 0; i < 16; i++) stream->words[16 * lane + i] = out[i * BLOCKS + lane];
    stream->block += BLOCKS;
    stream->next = 0;
}

void ck_first_blocks(const ck_kernels *kernels, const uint8_t *key, const ck_addresses *addresses,
                     size_t start, int purpose, uint32_t *words) {
    uint32_t key_words[8], in[4 * CK_STRIP] = {0};
    for (size_t i = 0; i < 8; i++) key_words[i] = ck_load32(key + 4 * i);
    for (size_t lane = 0; lane < ck_min(CK_STRIP, addresses->count - start); lane++) {
        ck_nonce(in + CK_STRIP + lane, CK_STRIP, ck_number(addresses, start + lane),
                 ck_attempt(addresses, start + lane));
        in[3 * CK_STRIP + lane] |= (uint32_t)purpose << 24;
    }
    kernels->chacha(key_words, in, words, CK_STRIP);
}

static uint32_t glibc_next(ck_stream *stream) {
    unsigned at = stream->next;
    stream->next = (at + 1) % DEGREE;
    stream->words[at] += stream->words[(at + DEGREE - SEPARATION) % DEGREE];
    return stream->words[at] >> 1;
}

static void glibc_seed(ck_stream *stream, uint32_t seed) {
    int64_t value = seed >> 31 ? (int64_t)seed - 4294967296 : seed ? seed : 1;
    for (size_t i = 0; i < DEGREE; i++) {
        stream->words[i] = (uint32_t)value;
        value = (16807 * value % 2147483647 + 2147483647) % 2147483647;
    }
    stream->next = SEPARATION;
    for (size_t i = 0; i < 10 * DEGREE; i++) glibc_next(stream);
}

void ck_open(ck_stream *stream, int generator, const ck_kernels *kernels, const uint8_t *key,
             uint64_t number, uint64_t attempt, int purpose, uint32_t block) {
    stream->generator = generator;
    stream->kernels = kernels;
    stream->block = block;
    stream->next = WORDS;
    for (size_t i = 0; i < 8; i++) stream->key[i] = ck_load32(key + 4 * i);
    ck_nonce(stream->nonce, 1, number, attempt);
    stream->nonce[2] |= (uint32_t)purpose << 24;

    uint32_t runtime_seed = stream->key[0] + (uint32_t)(number - 1);
    if (generator == CK_GLIBC) glibc_seed(stream, runtime_seed);
    if (generator == CK_MSVC) stream->words[0] = runtime_seed;
}

uint32_t ck_word(ck_stream *stream) {
    if (stream->generator == CK_GLIBC) return glibc_next(stream);
    if (stream->generator == CK_MSVC) {
        stream->words[0] = stream->words[0] * 214013u + 2531011u;
        return stream->words[0] >> 16 & 0x7FFF;
    }
    if (stream->next == WORDS) ck_refill(stream);
    return stream->words[stream->next++];
}

uint32_t ck_below(ck_stream *stream, uint32_t bound) {
    /* The runtimes exist to repeat old programs, so they keep those programs' modulo. */
    if (stream->generator != CK_CHACHA20) return ck_word(stream) % bound;
    for (;;) {
        uint64_t product = (uint64_t)ck_word(stream) * bound;
        uint32_t low = (uint32_t)product;
        if (low >= bound || low >= (0u - bound) % bound) return (uint32_t)(product >> 32);
    }
}
