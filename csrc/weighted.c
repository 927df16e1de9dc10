/* Draws cases in which each of some places has one of a list of holdings, by their weights. */
#include "internal.h"

/* Takes one of the choices that start at `choice`, the last of which has the highest threshold. */
static const ck_choice *choose(const ck_choice *choice, size_t count, uint32_t word) {
    while (count > 1) {
        const size_t half = count / 2;
        choice += choice[half - 1].threshold < word ? half : 0;
        count -= half;
    }
    return choice;
}

/* A hand that includes several holdings counts only if it was drawn for the first of them. */
static int is_drawn_for_first(const ck_choice *choice, const uint64_t *listed, uint64_t hand) {
    int has_earlier = 0;
    for (size_t at = 0; at < choice->holding; at++) has_earlier |= !(listed[at] & ~hand);
    return !has_earlier;
}

static int try_once(const ck_cases *cases, const ck_weighted *weighted, ck_stream *stream,
                    uint64_t *hands) {
    const ck_choice *chosen[CK_MAX_WALKED], *from = weighted->first;
    uint64_t taken = 0;
    for (size_t place = 0; place < weighted->places; place++) {
        from = chosen[place] = choose(weighted->choices + from->next, from->count, ck_word(stream));
        hands[place] = weighted->holdings[weighted->starts[place] + from->holding];
        if (hands[place] & taken) return 0;
        taken |= hands[place];
    }
    for (size_t place = 0; place < cases->place_count; place++) {
        const size_t free_cards = weighted->free_cards[place];
        if (place >= weighted->places) hands[place] = 0;
        /* Six bits name one of 64 cards, so a word has five tries. */
        for (size_t drawn = 0; drawn < free_cards;)
            for (uint32_t word = ck_word(stream), i = 0; i < 5 && drawn < free_cards;
                 i++, word >>= 6) {
                const uint64_t card = (uint64_t)((word & 63) < cases->cards) << (word & 63) & ~taken;
                hands[place] |= card, taken |= card, drawn += card != 0;
            }
        if (place < weighted->places && free_cards &&
            !is_drawn_for_first(chosen[place], weighted->holdings + weighted->starts[place],
                                hands[place]))
            return 0;
    }
    return 1;
}

int ck_sample_weighted(const ck_cases *cases, const ck_weighted *weighted, const uint8_t *key,
                       uint64_t first, uint64_t count, uint64_t limit, uint64_t *counts,
                       void *work) {
    uint64_t hands[CK_MAX_WALKED];
    ck_stream stream;
    ck_block block;
    ck_cases_open(cases, key, work, &block);
    for (uint64_t done = first - 1, end = done + count; done < end;) {
        const uint64_t rounds = done / CK_LANES, left = end - rounds * CK_LANES;
        const size_t from = (size_t)(done % CK_LANES), to = left < CK_LANES ? (size_t)left : CK_LANES;
        ck_open(&stream, CK_CHACHA20, cases->kernels, key, rounds + 1, 2, CK_SAMPLING, 0);
        for (size_t lane = 0; lane < to; lane++) {
            for (uint64_t tried = 1; !try_once(cases, weighted, &stream, hands); tried++)
                if (tried >= limit) return 0;
            for (size_t place = 0; place < cases->place_count; place++)
                for (size_t word = 0; word < block.words; word++)
                    block.planes[place * block.words + word][lane] =
                        (uint16_t)(hands[place] >> 16 * word);
        }
        block.lanes = to;
        ck_cases_count(cases, &block, from, counts);
        done += to - from;
    }
    return 1;
}
