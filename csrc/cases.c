/* Counts the outcomes of a block of cases, for enumerate.c and sample.c. */
#include "internal.h"

enum { FEW_BINS = 6 };

void ck_cases_open(const ck_cases *cases, const uint8_t *key, void *work, ck_block *block) {
    ck_block_open(block, cases->cards, cases->place_count + 1, cases->kernels, key, work);
}

static void fill_rest(const ck_cases *cases, ck_block *block) {
    for (size_t word = 0; word < block->words; word++) {
        uint16_t *rest = block->planes[cases->place_count * block->words + word];
        const uint16_t all = (uint16_t)((1u << ck_min(16, cases->cards - 16 * word)) - 1);
        for (size_t lane = 0; lane < CK_LANES; lane++) rest[lane] = all;
        for (size_t place = 0; place < cases->place_count; place++) {
            const uint16_t *taken = block->planes[place * block->words + word];
            for (size_t lane = 0; lane < CK_LANES; lane++) rest[lane] ^= taken[lane];
        }
    }
}

/* Adding to one count again and again waits on memory. A pass for each bin is all vector work. */
static void tally_few(const int32_t *values, size_t count, size_t bins, uint64_t *counts) {
    for (int32_t bin = 0; bin < (int32_t)bins; bin++) {
        uint32_t found = 0;
        for (size_t i = 0; i < count; i++) found += values[i] == bin;
        counts[bin] += found;
    }
}

void ck_cases_count(const ck_cases *cases, ck_block *block, size_t from, uint64_t *counts) {
    if (cases->has_rest) fill_rest(cases, block);
    cases->kernels->run(cases->program, block, NULL, 0);
    for (size_t i = 0; i < cases->program->output_count; i++) {
        const int32_t *bins = block->registers[cases->program->outputs[i]] + from;
        if (cases->bins <= FEW_BINS)
            tally_few(bins, block->lanes - from, cases->bins, counts);
        else
            ck_tally(bins, block->lanes - from, 0, cases->bins, counts);
    }
    block->lanes = 0;
}
