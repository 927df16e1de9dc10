/* The deal loop: from a shuffled pack, or the direct method's bit sets, to sorted hands. */
#include "internal.h"

static void spread(const ck_dealer *dealer, const ck_route *route, const uint16_t *pack,
                   uint16_t *record) {
    const uint16_t *blank = route->blank, *sources = route->sources;
    memcpy(record, blank, ck_record_size(dealer->cards, dealer->places) * sizeof *record);
    for (size_t place = 0; place < dealer->places; place++) {
        const size_t end = blank[dealer->cards + place];
        for (size_t slot = end - route->room[place]; slot < end; slot++)
            record[slot] = blank[slot] | pack[sources[slot]];
    }
}

static void shuffle_pack(const ck_dealer *dealer, const uint8_t *key, uint64_t number,
                         uint64_t attempt, uint16_t *pack) {
    ck_stream stream;
    ck_open(&stream, dealer->generator, dealer->kernels, key, number, attempt, CK_SHUFFLING, 0);
    memcpy(pack, dealer->free_cards, dealer->free_count * sizeof *pack);
    for (size_t deck = 0; deck < dealer->deck_count; pack += dealer->deck_sizes[deck++])
        for (size_t i = 0; i < dealer->shuffle_count; i++)
            ck_apply(dealer->shuffles + i, &stream, pack, dealer->deck_sizes[deck]);
}

static void lay_out(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint64_t attempt,
                    uint16_t *record) {
    uint16_t pack[CK_MAX_CARDS];
    (dealer->stack ? ck_stack_pack : shuffle_pack)(dealer, key, number, attempt, pack);
    spread(dealer, ck_route_of(dealer, number), pack, record);
}

static void order_places(const ck_dealer *dealer, const ck_block *block, size_t lane,
                        uint16_t *record) {
    const ck_shuffle fair = {CK_FISHER_YATES, 0, 1};
    const uint64_t number = ck_lane_number(block, lane);
    const ck_route *route = ck_route_of(dealer, number);
    for (size_t place = 0; place < dealer->places; place++) {
        if (!route->ordered[place]) continue;
        ck_stream stream;
        ck_open(&stream, CK_CHACHA20, dealer->kernels, block->key, number,
                ck_lane_attempt(block, lane), CK_ORDERING, (uint32_t)place * CK_PLACE_BLOCKS);
        size_t room = route->room[place];
        ck_apply(&fair, &stream, record + record[dealer->cards + place] - room, room);
    }
}

/* Where no order of dealing shows, cards can go straight to their sorted slots. */
static int is_plain(const ck_dealer *dealer) {
    if (dealer->orders[0] != dealer->cards) return 0;
    for (size_t i = 0; i < dealer->route_count; i++) {
        const ck_route *route = dealer->routes + i;
        if (route->upcard_slots[0] >= 0 || route->upcard_slots[1] >= 0) return 0;
        if (memchr(route->ordered, 1, dealer->places)) return 0;
    }
    return 1;
}

static void deal_direct(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
                        uint16_t *records, void *work) {
    const size_t cards = dealer->cards, size = ck_record_size(cards, dealer->places);
    const int plain = is_plain(dealer);
    int any_face_up = 0;
    ck_ranking ranking;
    ranking.order = NULL;
    for (size_t slot = 0; slot < cards; slot++) any_face_up |= dealer->routes->blank[slot] >> 15;
    ck_block block;
    ck_block_open(&block, cards, dealer->places, dealer->kernels, key, work);

    for (size_t start = 0; start < addresses->count; start += CK_LANES) {
        uint16_t *record = records + start * size;
        ck_block_address(&block, addresses, start);
        dealer->kernels->direct(dealer, &block);
        for (size_t lane = 0; lane < block.lanes; lane++) {
            const uint16_t *blank = ck_route_of(dealer, ck_lane_number(&block, lane))->blank;
            if (plain) /* every card is about to be written, so only the ends are needed */
                for (size_t i = cards; i < size; i++) record[lane * size + i] = blank[i];
            else
                for (size_t i = 0; i < size; i++) record[lane * size + i] = blank[i] & CK_INDEX;
        }
        if (plain)
            dealer->kernels->gather(dealer, &block, dealer->orders + 1, cards, 1, record);
        else
            dealer->kernels->gather(dealer, &block, dealer->free_cards, dealer->free_count, 0,
                                    record);
        if (plain && !any_face_up) continue;
        for (size_t lane = 0; lane < block.lanes; lane++, record += size) {
            const ck_route *route = ck_route_of(dealer, ck_lane_number(&block, lane));
            if (!plain) order_places(dealer, &block, lane, record);
            for (size_t slot = 0; slot < cards; slot++)
                record[slot] |= route->blank[slot] & CK_FACE_UP;
            if (!plain) ck_sort_record(dealer, route, &ranking, record);
        }
    }
}

void ck_deal_one(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint16_t *record) {
    const ck_addresses addresses = {number, NULL, NULL, 1};
    lay_out(dealer, key, number, 0, record);
    ck_sort(dealer, &addresses, record);
}

void ck_lay_out(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
                uint16_t *records) {
    const size_t size = ck_record_size(dealer->cards, dealer->places);
    if (!ck_can_place_strips(dealer)) {
        for (size_t i = 0; i < addresses->count; i++)
            lay_out(dealer, key, ck_number(addresses, i), ck_attempt(addresses, i),
                    records + i * size);
        return;
    }
    uint16_t packs[CK_STRIP][CK_SMALL_PACK];
    for (size_t i = 0; i < addresses->count; i++) {
        if (i % CK_STRIP == 0) ck_place_strip(dealer, key, addresses, i, packs);
        spread(dealer, ck_route_of(dealer, ck_number(addresses, i)), packs[i % CK_STRIP],
               records + i * size);
    }
}

void ck_deal(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
             uint16_t *records, void *work) {
    if (ck_is_direct(dealer)) {
        deal_direct(dealer, key, addresses, records, work);
        return;
    }
    ck_lay_out(dealer, key, addresses, records);
    ck_sort(dealer, addresses, records);
}

void ck_deal_packs(const ck_dealer *dealer, const ck_addresses *addresses, const uint16_t *packs,
                   uint16_t *records) {
    const size_t size = ck_record_size(dealer->cards, dealer->places);
    for (size_t i = 0; i < addresses->count; i++)
        spread(dealer, ck_route_of(dealer, ck_number(addresses, i)),
               packs + i * dealer->free_count, records + i * size);
    ck_sort(dealer, addresses, records);
}
