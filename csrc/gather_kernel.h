/* From the bit sets of a block to records, which sorts every hand on the way.
 *
 * The cards are taken in the order in which they should stand. Each place keeps, in every lane,
 * its next free slot. For one card, just one place has the bit set in a lane: masking each place's
 * counter by its bit and joining the results gives the card's slot, and that counter moves on.
 * This much is vector code; only the last step, storing the card in its slot, goes lane by lane.
 * Each row of the kernel table includes this file. */

/* Cards placed in one pass over the lanes. */
enum { RUN = 4 };

typedef uint16_t lanes16[CK_STRIP];

/* Gives each of some cards the next slot of this place, in the lanes where the place holds it. */
static inline void claim(const uint16_t *restrict planes, const uint16_t *cards, uint16_t first,
                         uint16_t *restrict next, lanes16 *restrict slots) {
    size_t plane[RUN];
    uint16_t bit[RUN];
    for (size_t k = 0; k < RUN; k++) {
        plane[k] = (size_t)cards[k] / 16 * CK_LANES;
        bit[k] = (uint16_t)(1u << cards[k] % 16);
    }
    for (size_t i = 0; i < CK_STRIP; i++) {
        uint16_t slot = next[i], holds;
#define CARD(k)                                                                                   \
    (holds = (uint16_t)-((planes[plane[k] + i] & bit[k]) == bit[k]),                              \
     slots[k][i] = (uint16_t)((first ? 0 : slots[k][i]) | (slot & holds)), slot -= holds)
        CARD(0), CARD(1), CARD(2), CARD(3);
#undef CARD
        next[i] = slot;
    }
}

static void first_slots(const ck_dealer *dealer, const ck_block *block, size_t at, int given,
                        lanes16 *next) {
    const size_t different = dealer->route_count > 1 ? CK_STRIP : 1;
    for (size_t place = 0; place < dealer->places; place++) {
        for (size_t i = 0; i < different; i++) {
            const ck_route *route = ck_route_of(dealer, ck_lane_number(block, at + i));
            const uint16_t *end = route->blank + dealer->cards + place;
            next[place][i] = (uint16_t)(!given ? *end - route->room[place] : place ? end[-1] : 0);
        }
        for (size_t i = 0, slot = next[place][0]; different == 1 && i < CK_STRIP; i++)
            next[place][i] = (uint16_t)slot;
    }
}

void KERNEL(gather)(const ck_dealer *dealer, const ck_block *block, const uint16_t *order,
                    size_t count, int given, uint16_t *records) {
    const size_t size = ck_record_size(dealer->cards, dealer->places);
    _Alignas(64) lanes16 next[CK_MAX_PLACES], slots[RUN];
    for (size_t at = 0; at < block->lanes; at += CK_STRIP) {
        const size_t lanes = ck_min(CK_STRIP, block->lanes - at);
        first_slots(dealer, block, at, given, next);
        for (size_t rank = 0; rank < count; rank += RUN) {
            uint16_t cards[RUN];
            for (size_t k = 0; k < RUN; k++) cards[k] = order[ck_min(rank + k, count - 1)];
            claim(block->planes[0] + at, cards, 1, next[0], slots);
            for (size_t place = 1; place < dealer->places; place++)
                claim(block->planes[place * block->words] + at, cards, 0, next[place], slots);
            /* A short run repeats its last card, and writes it to the same slot again. */
            for (size_t k = count - rank; k < RUN; k++)
                memcpy(slots[k], slots[k - 1], sizeof slots[k]);

            const uint16_t a = cards[0], b = cards[1], c = cards[2], d = cards[3];
            uint16_t *record = records + at * size;
            for (size_t i = 0; i < lanes; i++, record += size) {
                const size_t w = slots[0][i], x = slots[1][i], y = slots[2][i], z = slots[3][i];
                record[w] = a, record[x] = b, record[y] = c, record[z] = d;
            }
        }
    }
}
