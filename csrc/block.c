/* Filling and thinning a block of deals. */
#include "internal.h"

enum { ALIGNMENT = 64 };

const uint16_t ck_zeros[CK_LANES] = {0};

static size_t plane_bytes(size_t cards, size_t places) {
    return (cards + 15) / 16 * places * CK_LANES * sizeof(uint16_t);
}

size_t ck_work_size(size_t cards, size_t places, size_t registers) {
    return ALIGNMENT + plane_bytes(cards, places) + registers * CK_LANES * sizeof(int32_t);
}

void ck_block_open(ck_block *block, size_t cards, size_t places, const ck_kernels *kernels,
                   const uint8_t *key, void *work) {
    char *start = (char *)work + (ALIGNMENT - (uintptr_t)work % ALIGNMENT);
    /* Kernels run to the end of a strip, so the lanes past the last deal need an address too. */
    memset(block->nonce, 0, sizeof block->nonce);
    block->key = key;
    block->lanes = 0;
    block->words = (cards + 15) / 16;
    block->places = places;
    block->kernels = kernels;
    block->planes = (void *)start;
    block->registers = (void *)(start + plane_bytes(cards, places));
}

void ck_block_address(ck_block *block, const ck_addresses *addresses, size_t start) {
    const size_t lanes = block->lanes = ck_min(CK_LANES, addresses->count - start);
    const uint64_t first = addresses->first + start;
    if (!addresses->numbers && !addresses->attempts && first >> 32 == (first + CK_LANES) >> 32) {
        for (uint32_t lane = 0; lane < CK_LANES; lane++) {
            block->nonce[0][lane] = (uint32_t)first + lane;
            block->nonce[1][lane] = (uint32_t)(first >> 32);
            block->nonce[2][lane] = 0;
        }
        return;
    }
    for (size_t lane = 0; lane < lanes; lane++)
        ck_nonce((uint32_t *)block->nonce + lane, CK_LANES, ck_number(addresses, start + lane),
                 ck_attempt(addresses, start + lane));
}

void ck_block_store(ck_block *block, size_t lane, const uint16_t *record, size_t cards) {
    for (size_t place = 0, slot = 0; place < block->places; place++) {
        uint16_t(*planes)[CK_LANES] = block->planes + place * block->words;
        for (size_t word = 0; word < block->words; word++) planes[word][lane] = 0;
        for (size_t end = record[cards + place]; slot < end; slot++) {
            size_t card = record[slot] & CK_INDEX;
            if (card < cards) planes[card / 16][lane] |= (uint16_t)(1u << card % 16);
        }
    }
}

/* `lanes` is increasing, so no lane is overwritten before it has moved. */
void ck_block_keep(ck_block *block, const uint16_t *lanes, size_t count) {
    if (count == block->lanes) return;
    for (size_t i = 0; i < count; i++) {
        for (size_t plane = 0; plane < block->places * block->words; plane++)
            block->planes[plane][i] = block->planes[plane][lanes[i]];
        for (size_t word = 0; word < 3; word++)
            block->nonce[word][i] = block->nonce[word][lanes[i]];
    }
    block->lanes = count;
}
