/* Goes through every way to fill a few places. */
#include "internal.h"

enum { WORDS = CK_MAX_CARDS / 16 };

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

/* Fills the next 16 lanes with the cards that are held now; a fixed length is one vector store. */
static size_t start_lanes(walk *w) {
    if (w->block.lanes + 16 > CK_LANES) ck_cases_count(w->cases, &w->block, 0, w->counts);
    const size_t lane = w->block.lanes;
    for (size_t plane = 0; plane < w->cases->place_count * w->block.words; plane++) {
        const uint16_t held = w->held[plane];
        uint16_t *lanes = w->block.planes[plane] + lane;
        for (size_t i = 0; i < 16; i++) lanes[i] = held;
    }
    return lane;
}

/* Nearly all of the time is spent on the last card, so it has a loop of its own. */
static void last_card(walk *w, size_t place, size_t from) {
    for (size_t word = from / 16; word < w->block.words; word++) {
        unsigned left = ((1u << ck_min(16, w->cases->cards - 16 * word)) - 1) & ~w->taken[word];
        if (word == from / 16) left &= ~0u << from % 16;
        size_t lane = start_lanes(w);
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
    if (place < cases->place_count && filled == cases->places[place].room) {
        place++;
        filled = from = 0;
    }
    if (place == cases->place_count) {
        w->block.lanes = start_lanes(w) + 1;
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
    walk w = {
        .cases = cases, .counts = counts, .depth = depth, .shards = shards, .until_ours = shard};
    ck_cases_open(cases, NULL, work, &w.block);
    go_on(&w, 0, 0, 0, 0);
    ck_cases_count(cases, &w.block, 0, counts);
}
