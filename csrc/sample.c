/* The partial method: draws cards for only a few places, a round of CK_LANES tries at a time.
 * A row has one card of every try, so most of the work is loops that compilers vectorise. */
#include "internal.h"

typedef int16_t row[CK_LANES];

/* A stream, read 16 bits at a time. One refill is a row's worth. */
typedef struct {
    ck_stream stream;
    uint16_t halves[CK_LANES];
    size_t next;
} source;

static void open_source(source *s, const ck_cases *cases, const uint8_t *key, uint64_t round,
                        uint64_t attempt) {
    ck_open(&s->stream, CK_CHACHA20, cases->kernels, key, round, attempt, CK_SAMPLING, 0);
    s->next = CK_LANES;
}

static void refill(source *s) {
    ck_refill(&s->stream);
    for (size_t i = 0; i < CK_LANES / 2; i++) {
        s->halves[2 * i] = (uint16_t)s->stream.words[i];
        s->halves[2 * i + 1] = (uint16_t)(s->stream.words[i] >> 16);
    }
    s->next = 0;
}

static inline size_t below(source *s, size_t bound) {
    for (;;) {
        if (s->next == CK_LANES) refill(s);
        const size_t product = s->halves[s->next++] * bound, low = product & 0xFFFF;
        if (low >= bound || low >= 65536 % bound) return product >> 16;
    }
}

static void row_below(source *rows, source *spare, uint16_t bound, int16_t *restrict out) {
    const uint16_t reject_below = (uint16_t)(65536u % bound);
    uint16_t rejects = 0;
    refill(rows);
    for (size_t i = 0; i < CK_LANES; i++) {
        out[i] = (int16_t)((uint32_t)rows->halves[i] * bound >> 16);
        rejects = (uint16_t)(rejects + ((uint16_t)(rows->halves[i] * bound) < reject_below));
    }
    for (size_t i = 0; rejects; i++) {
        if ((uint16_t)(rows->halves[i] * bound) >= reject_below) continue;
        out[i] = (int16_t)below(spare, bound);
        rejects--;
    }
}

static void take_holding(const ck_place *own, size_t which, row *cards, size_t lane) {
    for (size_t i = 0; i < own->room; i++)
        cards[i][lane] = (int16_t)own->holdings[which * own->room + i];
}

static int has_twice(row *cards, size_t from, size_t to, size_t lane) {
    int twice = 0;
    for (size_t i = from; i < to; i++)
        for (size_t j = 0; j < from; j++) twice |= cards[i][lane] == cards[j][lane];
    return twice;
}

/* Draws one try's listed holdings again. Returns whether they fit together this time. */
static int draw_again(const ck_cases *cases, size_t listed, source *spare, row *cards, size_t lane) {
    for (size_t place = 0, drawn = 0; place < listed; drawn += cases->places[place++].room) {
        const ck_place *own = cases->places + place;
        take_holding(own, below(spare, own->listed), cards + drawn, lane);
        if (has_twice(cards, drawn, drawn + own->room, lane)) return 0;
    }
    return 1;
}

/* From cards to their positions among those that the earlier rows leave. */
static void to_positions(row *cards, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            for (size_t lane = 0; lane < CK_LANES; lane++)
                cards[j][lane] = (int16_t)(cards[j][lane] - (cards[j][lane] > cards[i][lane]));
}

static void to_cards(row *positions, size_t count) {
    for (size_t i = count; i--;)
        for (size_t j = i + 1; j < count; j++)
            for (size_t lane = 0; lane < CK_LANES; lane++)
                positions[j][lane] =
                    (int16_t)(positions[j][lane] + (positions[j][lane] >= positions[i][lane]));
}

static void to_planes(const ck_cases *cases, row *cards, ck_block *block) {
    memset(block->planes, 0, cases->place_count * block->words * sizeof *block->planes);
    for (size_t place = 0; place < cases->place_count; place++) {
        uint16_t(*planes)[CK_LANES] = block->planes + place * block->words;
        for (size_t i = 0; i < cases->places[place].room; i++, cards++) {
            for (size_t lane = 0; lane < CK_LANES; lane++) {
                const size_t card = (uint16_t)(*cards)[lane];
                planes[card / 16][lane] |= (uint16_t)(1u << card % 16);
            }
        }
    }
}

/* Deals a round. Returns the clashes in the lanes from `from` up to `to`, or UINT64_MAX. */
static uint64_t deal_round(const ck_cases *cases, uint64_t round, size_t from, size_t to,
                           uint64_t limit, ck_block *block) {
    row cards[CK_MAX_SAMPLED], which, clashed = {0};
    source rows, spare;
    open_source(&rows, cases, block->key, round, 0);
    open_source(&spare, cases, block->key, round, 1);
    size_t place = 0, drawn = 0;
    uint64_t clashes = 0;

    for (; place < cases->place_count && cases->places[place].listed; place++) {
        const ck_place *own = cases->places + place;
        row_below(&rows, &spare, (uint16_t)own->listed, which);
        for (size_t lane = 0; lane < CK_LANES; lane++)
            take_holding(own, (size_t)which[lane], cards + drawn, lane);
        for (size_t i = drawn; i < drawn + own->room; i++)
            for (size_t j = 0; j < drawn; j++)
                for (size_t lane = 0; lane < CK_LANES; lane++)
                    clashed[lane] |= (int16_t)(cards[i][lane] == cards[j][lane]);
        drawn += own->room;
    }
    for (size_t lane = 0; place > 1 && lane < CK_LANES; lane++) {
        for (uint64_t tried = 1; clashed[lane]; tried++) {
            if (tried >= limit) return UINT64_MAX;
            clashes += from <= lane && lane < to;
            clashed[lane] = (int16_t)!draw_again(cases, place, &spare, cards, lane);
        }
    }
    to_positions(cards, drawn);
    for (; place < cases->place_count; place++)
        for (size_t i = 0; i < cases->places[place].room; i++, drawn++)
            row_below(&rows, &spare, (uint16_t)(cases->cards - drawn), cards[drawn]);
    to_cards(cards, drawn);
    to_planes(cases, cards, block);
    return clashes;
}

uint64_t ck_sample(const ck_cases *cases, const uint8_t *key, uint64_t first, uint64_t count,
                   uint64_t limit, uint64_t *counts, void *work) {
    uint64_t clashes = 0;
    ck_block block;
    ck_cases_open(cases, key, work, &block);
    for (uint64_t done = first - 1, end = done + count; done < end;) {
        const uint64_t rounds = done / CK_LANES, left = end - rounds * CK_LANES;
        const size_t from = (size_t)(done % CK_LANES), to = left < CK_LANES ? (size_t)left : CK_LANES;
        const uint64_t more = deal_round(cases, rounds + 1, from, to, limit, &block);
        if (more == UINT64_MAX) return more;
        clashes += more;
        block.lanes = to;
        ck_cases_count(cases, &block, from, counts);
        done += to - from;
    }
    return clashes;
}
