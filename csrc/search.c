/* Trying many deals against compiled expressions. */
#include "internal.h"

static void deal_block(const ck_dealer *dealer, ck_block *block) {
    if (ck_is_direct(dealer)) {
        dealer->kernels->direct(dealer, block);
        return;
    }
    /* As many deals at a time as the buffer has room for, since small packs go faster together. */
    enum { ROOM = 2 * CK_MAX_CARDS };
    const size_t size = ck_record_size(dealer->cards, dealer->places);
    const size_t most = ck_min(CK_STRIP, ROOM / size);
    uint16_t records[ROOM];
    uint64_t numbers[CK_STRIP], attempts[CK_STRIP];
    for (size_t start = 0; start < block->lanes; start += most) {
        const ck_addresses some = {0, numbers, attempts, ck_min(most, block->lanes - start)};
        for (size_t i = 0; i < some.count; i++) {
            numbers[i] = ck_lane_number(block, start + i);
            attempts[i] = ck_lane_attempt(block, start + i);
        }
        ck_lay_out(dealer, block->key, &some, records);
        for (size_t i = 0; i < some.count; i++)
            ck_block_store(block, start + i, records + i * size, dealer->cards);
    }
}

/* Drops the lanes that fail a test. `origins` gets the lane in which each of the rest began. */
static void sift(const ck_program *tests, size_t test_count, ck_block *block, uint16_t *origins) {
    uint16_t passed[CK_LANES + 8];
    for (uint16_t lane = 0; lane < CK_LANES; lane++) origins[lane] = lane;
    for (size_t test = 0; test < test_count && block->lanes; test++) {
        block->kernels->run(tests + test, block, NULL, 0);
        int32_t *passes = block->registers[tests[test].outputs[0]];
        memset(passes + block->lanes, 0, (CK_LANES - block->lanes) * sizeof *passes);
        size_t count = 0;
        for (size_t lane = 0; lane < block->lanes; lane += 8) {
            for (size_t i = lane; i < lane + 8; i++) {
                passed[count] = (uint16_t)i;
                count += passes[i] != 0;
            }
        }
        for (size_t i = 0; i < count; i++) origins[i] = origins[passed[i]];
        ck_block_keep(block, passed, count);
    }
}

static void measure(const ck_program *program, ck_block *block, const int32_t *inputs,
                    int32_t *values, size_t stride) {
    block->kernels->run(program, block, inputs, stride);
    for (size_t i = 0; i < program->output_count; i++)
        memcpy(values + i * stride, block->registers[program->outputs[i]],
               block->lanes * sizeof *values);
}

void ck_evaluate(const ck_program *program, size_t cards, size_t places, const ck_kernels *kernels,
                 const uint8_t *key, const ck_addresses *addresses, const uint16_t *records,
                 const int32_t *inputs, int32_t *values, void *work) {
    if (!program->output_count) return;
    ck_block block;
    ck_block_open(&block, cards, places, kernels, key, work);
    for (size_t start = 0; start < addresses->count; start += CK_LANES) {
        ck_block_address(&block, addresses, start);
        for (size_t lane = 0; lane < block.lanes; lane++)
            ck_block_store(&block, lane, records + (start + lane) * ck_record_size(cards, places),
                           cards);
        measure(program, &block, inputs ? inputs + start : NULL, values + start, addresses->count);
    }
}

size_t ck_scan(const ck_dealer *dealer, const uint8_t *key, const ck_program *tests,
               size_t test_count, const ck_program *measures, uint64_t first, size_t count,
               uint64_t *kept, int32_t *values, void *work) {
    const ck_addresses addresses = {first, NULL, NULL, count};
    uint16_t origins[CK_LANES];
    size_t matched = 0;
    ck_block block;
    ck_block_open(&block, dealer->cards, dealer->places, dealer->kernels, key, work);
    for (size_t start = 0; start < count; start += CK_LANES) {
        ck_block_address(&block, &addresses, start);
        deal_block(dealer, &block);
        sift(tests, test_count, &block, origins);
        if (!block.lanes) continue;
        if (measures->output_count) measure(measures, &block, NULL, values + matched, count);
        for (size_t lane = 0; lane < block.lanes; lane++)
            kept[matched++] = first + start + origins[lane];
    }
    return matched;
}

size_t ck_search(const ck_dealer *dealer, const uint8_t *key, const ck_program *tests,
                 size_t test_count, const uint64_t *numbers, uint64_t *attempts, uint8_t *found,
                 size_t count, uint64_t limit, uint64_t budget, void *work) {
    size_t deal_of[CK_LANES], oldest = 0;
    uint16_t origins[CK_LANES];
    ck_block block;
    ck_block_open(&block, dealer->cards, dealer->places, dealer->kernels, key, work);
    for (uint64_t tried = 0;; tried += CK_LANES) {
        while (oldest < count && found[oldest]) oldest++;
        if (oldest == count || attempts[oldest] >= limit || tried >= budget) return oldest;

        /* A deal gets more lanes the longer it has waited: few tries are wasted on a common
         * condition, and a hopeless one reaches the limit on its first deal. */
        size_t lanes = 0;
        for (size_t i = oldest; i < count && lanes < CK_LANES; i++) {
            if (found[i]) continue;
            const uint64_t from = attempts[i];
            uint64_t share = 1 + from / 8;
            if (share > CK_LANES - lanes) share = CK_LANES - lanes;
            if (share > limit - from) share = limit - from;
            for (uint64_t attempt = from; attempt < from + share; attempt++, lanes++) {
                ck_nonce((uint32_t *)block.nonce + lanes, CK_LANES, numbers[i], attempt);
                deal_of[lanes] = i;
            }
            attempts[i] += share;
        }
        block.lanes = lanes;
        deal_block(dealer, &block);
        sift(tests, test_count, &block, origins);
        for (size_t lane = block.lanes; lane--;) { /* backwards, so the first attempt wins */
            attempts[deal_of[origins[lane]]] = ck_lane_attempt(&block, lane);
            found[deal_of[origins[lane]]] = 1;
        }
    }
}

void ck_tally(const int32_t *values, size_t count, int32_t low, size_t size, uint64_t *counts) {
    for (size_t i = 0; i < count; i++) {
        size_t bin = (uint32_t)values[i] - (uint32_t)low;
        if (bin < size) counts[bin]++;
    }
}
