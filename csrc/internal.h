/* What the library's files share. */
#ifndef CARDKIT_INTERNAL_H
#define CARDKIT_INTERNAL_H

#include <string.h>

#include "cardkit.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define CK_X86 1
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define CK_ARM64 1
#endif

/* MSVC has `restrict` only in its C11 mode, which not every build tool asks for. */
#ifdef _MSC_VER
#define restrict __restrict
#endif

/* Vector loops run over strips of this many deals; a constant length lets compilers unroll. A row
 * of kernels may choose another divisor of CK_LANES. */
#ifndef CK_STRIP
#define CK_STRIP 64
#endif

enum { CK_INDEX = CK_FACE_UP - 1 };
/* Each place is ordered from its own stretch of the stream, so none depends on another. */
enum { CK_PLACE_BLOCKS = 1 << 16 };

/* Many deals side by side, one to a lane. Bit b of plane (place * words + w) says whether that
 * place holds card 16 w + b. */
typedef struct {
    uint32_t nonce[3][CK_LANES];
    const uint8_t *key;
    size_t lanes, words, places;
    const ck_kernels *kernels;
    uint16_t (*planes)[CK_LANES];
    int32_t (*registers)[CK_LANES];
} ck_block;

static inline uint32_t ck_load32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void ck_nonce(uint32_t *word, size_t stride, uint64_t number, uint64_t attempt) {
    word[0] = (uint32_t)number;
    word[stride] = (uint32_t)(number >> 32) | (uint32_t)(attempt << 16);
    word[2 * stride] = (uint32_t)(attempt >> 16);
}

static inline uint64_t ck_lane_number(const ck_block *block, size_t lane) {
    return block->nonce[0][lane] | (uint64_t)(block->nonce[1][lane] & 0xFFFF) << 32;
}

static inline uint64_t ck_lane_attempt(const ck_block *block, size_t lane) {
    return block->nonce[1][lane] >> 16 | (uint64_t)block->nonce[2][lane] << 16;
}

static inline uint64_t ck_number(const ck_addresses *addresses, size_t i) {
    return addresses->numbers ? addresses->numbers[i] : addresses->first + i;
}

static inline uint64_t ck_attempt(const ck_addresses *addresses, size_t i) {
    return addresses->attempts ? addresses->attempts[i] : 0;
}

static inline const ck_route *ck_route_of(const ck_dealer *dealer, uint64_t number) {
    return dealer->routes + (dealer->route_count > 1 ? (number - 1) % dealer->route_count : 0);
}

static inline int ck_is_direct(const ck_dealer *dealer) {
    return !dealer->shuffle_count && !dealer->stack;
}

static inline size_t ck_record_size(size_t cards, size_t places) { return cards + places + 1; }
static inline size_t ck_min(size_t a, size_t b) { return a < b ? a : b; }

/* The position of the lowest bit that is set. There must be one. */
static inline size_t ck_lowest_bit(uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return (size_t)__builtin_ctzll(bits);
#else
    size_t position = 0;
    for (size_t step = 32; step; step /= 2)
        position += step * !(bits >> position << (64 - step));
    return position;
#endif
}

/* block.c */
extern const uint16_t ck_zeros[CK_LANES]; /* to clear a strip, gcc's `rep stos` is slow to start */
void ck_block_open(ck_block *block, size_t cards, size_t places, const ck_kernels *kernels,
                   const uint8_t *key, void *work);
void ck_block_address(ck_block *block, const ck_addresses *addresses, size_t start);
void ck_block_store(ck_block *block, size_t lane, const uint16_t *record, size_t cards);
void ck_block_keep(ck_block *block, const uint16_t *lanes, size_t count);

/* cases.c: the second counts the lanes from `from` on, and empties the block. */
void ck_cases_open(const ck_cases *cases, const uint8_t *key, void *work, ck_block *block);
void ck_cases_count(const ck_cases *cases, ck_block *block, size_t from, uint64_t *counts);

/* deal.c: records whose hands are not sorted yet, by any method but the direct one. */
void ck_lay_out(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
                uint16_t *records);

/* draws.c */
size_t ck_group(size_t left, uint32_t *reject_below);
void ck_direct_lane(const ck_dealer *dealer, ck_block *block, size_t lane);

/* placement.c: the last shuffles the packs of up to CK_STRIP deals, from address `start` on. */
enum { CK_SMALL_PACK = 64 };
void ck_placement(ck_stream *stream, uint16_t *pack, size_t size);
int ck_can_place_strips(const ck_dealer *dealer);
void ck_place_strip(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
                    size_t start, uint16_t (*packs)[CK_SMALL_PACK]);

/* sort.c: a ranking is the last order that was used, turned round. Start with a NULL `order`. */
typedef struct {
    const uint16_t *order;
    uint16_t rank_of[CK_MAX_CARDS];
} ck_ranking;

void ck_sort_record(const ck_dealer *dealer, const ck_route *route, ck_ranking *ranking,
                    uint16_t *record);

/* stack.c */
void ck_stack_pack(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint64_t attempt,
                   uint16_t *pack);

/* stream.c: the next eight ChaCha20 blocks, for a caller that reads `words` itself. */
void ck_refill(ck_stream *stream);
/* Block 0 of a strip of streams, as a row of CK_STRIP for each of its 16 words. */
void ck_first_blocks(const ck_kernels *kernels, const uint8_t *key, const ck_addresses *addresses,
                     size_t start, int purpose, uint32_t *words);

/* A row of the table in kernels.c. */
struct ck_kernels {
    const char *name;
    unsigned needs; /* what the processor must have */
    /* `in` is ChaCha20's last four words and `out` its block, both with a row of `lanes` words for
     * each: a multiple of 8. */
    void (*chacha)(const uint32_t *key, const uint32_t *in, uint32_t *out, size_t lanes);
    /* Deals every lane of a block by the direct method. */
    void (*direct)(const ck_dealer *dealer, ck_block *block);
    /* Fills the slots of `records`, taking cards in `order`. That has the given cards if `given`. */
    void (*gather)(const ck_dealer *dealer, const ck_block *block, const uint16_t *order,
                   size_t count, int given, uint16_t *records);
    /* Sets a bit of `hits` for each byte of a lane's block that takes one of its free cells. */
    void (*place)(const uint32_t *words, size_t lanes, uint32_t last_cell, uint64_t *free_cells,
                  uint64_t *hits);
    /* Leaves a program's values in the block's registers. */
    void (*run)(const ck_program *program, ck_block *block, const int32_t *inputs, size_t stride);
};

#define CK_DECLARE_KERNELS(row)                                                                   \
    void ck_chacha_##row(const uint32_t *, const uint32_t *, uint32_t *, size_t);                 \
    void ck_direct_##row(const ck_dealer *, ck_block *);                                          \
    void ck_gather_##row(const ck_dealer *, const ck_block *, const uint16_t *, size_t, int,      \
                         uint16_t *);                                                             \
    void ck_place_##row(const uint32_t *, size_t, uint32_t, uint64_t *, uint64_t *);              \
    void ck_run_##row(const ck_program *, ck_block *, const int32_t *, size_t);

CK_DECLARE_KERNELS(portable)
CK_DECLARE_KERNELS(avx2)
CK_DECLARE_KERNELS(avx512)
CK_DECLARE_KERNELS(neon)
CK_DECLARE_KERNELS(wasm)

#endif
