/* Goes through every way to fill a few places, or draws among them, and counts the outcomes. */
#include "internal.h"

enum { WORDS = CK_MAX_CARDS / 16 };

static void open_block(const ck_cases *cases, const uint8_t *key, void *work, ck_block *block) {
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

static void count_block(const ck_cases *cases, ck_block *block, size_t from, uint64_t *counts) {
    if (cases->has_rest) fill_rest(cases, block);
    cases->kernels->run(cases->program, block, NULL, 0);
    for (size_t i = 0; i < cases->program->output_count; i++)
        ck_tally(block->registers[cases->program->outputs[i]] + from, block->lanes - from, 0,
                 cases->bins, counts);
    block->lanes = 0;
}

/* Every case */

typedef struct {
    const ck_cases *cases;
    ck_block block;
    uint64_t *counts;
    size_t depth, shards, until_ours;
    uint16_t taken[WORDS], held[CK_MAX_WALKED * WORDS];
} walk;

static void toggle(walk *w, size_t place, size_t card) {
    w->taken[card / 16] ^= (uint16_t)(1u << card % 16);
    w->held[place * w->block.words + card / 16] ^= (uint16_t)(1u << card % 16);
}

static int is_taken(const walk *w, size_t card) { return w->taken[card / 16] >> card % 16 & 1; }

/* Makes room for so many lanes in the block, each with the cards that are held now. */
static size_t add_lanes(walk *w, size_t count) {
    if (w->block.lanes + 16 > CK_LANES) count_block(w->cases, &w->block, 0, w->counts);
    const size_t lane = w->block.lanes;
    /* Always 16, since a fixed length is one vector store. */
    for (size_t plane = 0; plane < w->cases->place_count * w->block.words; plane++) {
        const uint16_t held = w->held[plane];
        uint16_t *lanes = w->block.planes[plane] + lane;
        for (size_t i = 0; i < 16; i++) lanes[i] = held;
    }
    w->block.lanes += count;
    return lane;
}

/* Nearly all of the time is spent on the last card, so it has a loop of its own. */
static void last_card(walk *w, size_t place, size_t from) {
    for (size_t word = from / 16; word < w->block.words; word++) {
        unsigned left = ((1u << ck_min(16, w->cases->cards - 16 * word)) - 1) & ~w->taken[word];
        if (word == from / 16) left &= ~0u << from % 16;
        size_t lane = add_lanes(w, 0);
        uint16_t *plane = w->block.planes[place * w->block.words + word];
        const unsigned held = w->held[place * w->block.words + word];
        for (; left; left &= left - 1) plane[lane++] = (uint16_t)(held | (left & (0u - left)));
        w->block.lanes = lane;
    }
}

/* The place has `filled` cards so far, all before the card `from`. */
static void go_on(walk *w, size_t place, size_t filled, size_t from, size_t depth) {
    const ck_cases *cases = w->cases;
    if (depth == w->depth) {
        if (w->until_ours--) return;
        w->until_ours = w->shards - 1;
    }
    if (place < cases->place_count && filled == cases->places[place].room) place++, filled = from = 0;
    if (place == cases->place_count) {
        add_lanes(w, 1);
        return;
    }
    const ck_place *own = cases->places + place;
    if (own->listed) {
        for (size_t at = 0; at < own->listed; at++) {
            const uint16_t *holding = own->holdings + at * own->room;
            int clashes = 0;
            for (size_t i = 0; i < own->room; i++) clashes |= is_taken(w, holding[i]);
            if (clashes) continue;
            for (size_t i = 0; i < own->room; i++) toggle(w, place, holding[i]);
            go_on(w, place, own->room, 0, depth + 1);
            for (size_t i = 0; i < own->room; i++) toggle(w, place, holding[i]);
        }
    } else if (place + 1 == cases->place_count && filled + 1 == own->room && depth >= w->depth) {
        last_card(w, place, from);
    } else {
        for (size_t card = from; card + own->room - filled <= cases->cards; card++) {
            if (is_taken(w, card)) continue;
            toggle(w, place, card);
            go_on(w, place, filled + 1, card + 1, depth + 1);
            toggle(w, place, card);
        }
    }
}

void ck_enumerate(const ck_cases *cases, size_t depth, size_t shard, size_t shards,
                  uint64_t *counts, void *work) {
    walk w = {.cases = cases, .counts = counts, .depth = depth, .shards = shards, .until_ours = shard};
    open_block(cases, NULL, work, &w.block);
    go_on(&w, 0, 0, 0, 0);
    count_block(cases, &w.block, 0, counts);
}

/* Random cases */

typedef struct {
    ck_stream stream;
    uint16_t halves[256];
    size_t next;
} half_words;

static inline size_t below(half_words *from, uint32_t bound, uint32_t reject_below) {
    for (;;) {
        if (from->next == 256) {
            ck_refill(&from->stream);
            for (size_t i = 0; i < 128; i++) {
                from->halves[2 * i] = (uint16_t)from->stream.words[i];
                from->halves[2 * i + 1] = (uint16_t)(from->stream.words[i] >> 16);
            }
            from->next = 0;
        }
        const uint32_t product = from->halves[from->next++] * bound;
        if ((product & 0xFFFF) >= reject_below) return product >> 16;
    }
}

static inline void give(ck_block *block, size_t place, size_t card, size_t lane) {
    block->planes[place * block->words + card / 16][lane] |= (uint16_t)(1u << card % 16);
}

uint64_t ck_sample(const ck_cases *cases, const uint8_t *key, uint64_t first, uint64_t count,
                   uint64_t limit, uint64_t *counts, void *work) {
    /* A card is taken if it has the present mark, so that nothing is cleared between tries. */
    uint64_t marks[CK_MAX_CARDS] = {0}, mark = 0, clashes = 0;
    uint32_t rejects[CK_MAX_PLACES];
    const uint16_t *holdings[CK_MAX_PLACES];
    const uint32_t cards = (uint32_t)cases->cards;
    size_t listed = 0;
    while (listed < cases->place_count && cases->places[listed].listed) listed++;
    for (size_t place = 0; place < cases->place_count; place++)
        rejects[place] = 65536 % (place < listed ? (uint32_t)cases->places[place].listed : cards);
    half_words random;
    ck_block block;
    open_block(cases, key, work, &block);

    for (uint64_t done = first - 1, end = done + count; done < end;) {
        const size_t skipped = (size_t)(done % CK_LANES);
        const size_t lanes = end - done < CK_LANES - skipped ? skipped + (size_t)(end - done) : CK_LANES;
        ck_open(&random.stream, CK_CHACHA20, cases->kernels, key, done / CK_LANES + 1, 0,
                CK_SAMPLING, 0);
        random.next = 256;
        memset(block.planes, 0, cases->place_count * block.words * sizeof *block.planes);
        for (size_t lane = 0; lane < lanes; lane++) {
            const uint64_t first_mark = ++mark;
            for (size_t place = 0; place < listed; place++) {
                const ck_place *own = cases->places + place;
                const uint16_t *holding = holdings[place] =
                    own->holdings + below(&random, (uint32_t)own->listed, rejects[place]) * own->room;
                int clash = 0;
                for (size_t i = 0; i < own->room; i++) {
                    clash |= marks[holding[i]] == mark;
                    marks[holding[i]] = mark;
                }
                if (!clash) continue;
                if (++mark - first_mark >= limit) return UINT64_MAX;
                place = SIZE_MAX; /* and so the first again */
            }
            if (lane >= skipped) clashes += mark - first_mark;
            for (size_t place = 0; place < listed; place++)
                for (size_t i = 0; i < cases->places[place].room; i++)
                    give(&block, place, holdings[place][i], lane);
            for (size_t place = listed; place < cases->place_count; place++) {
                for (size_t left = cases->places[place].room; left;) {
                    const size_t card = below(&random, cards, rejects[place]);
                    if (marks[card] == mark) continue;
                    marks[card] = mark;
                    give(&block, place, card, lane);
                    left--;
                }
            }
        }
        block.lanes = lanes;
        count_block(cases, &block, skipped, counts);
        done += lanes - skipped;
    }
    return clashes;
}
