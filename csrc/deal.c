/* The deal loop: from a shuffled pack, or the direct method's bit sets, to sorted hands. */
#include "internal.h"

static void spread(const ck_dealer *dealer, const ck_route *route, const uint16_t *pack,
                   uint16_t *record) {
    memcpy(record, route->blank, ck_record_size(dealer->cards, dealer->places) * sizeof *record);
    for (size_t i = 0; i < dealer->free_count; i++) record[route->slots[i]] |= pack[i];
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

void ck_lay_out(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint64_t attempt,
                uint16_t *record) {
    uint16_t pack[CK_MAX_CARDS];
    (dealer->stack ? ck_stack_pack : shuffle_pack)(dealer, key, number, attempt, pack);
    spread(dealer, ck_route_of(dealer, number), pack, record);
}

/* One pass over the whole order sorts every hand at once. Cards that it does not rank follow as
 * they were dealt. */
static void sort(const ck_dealer *dealer, const ck_route *route, uint16_t *record) {
    uint16_t dealt[CK_MAX_CARDS];
    uint32_t found[CK_MAX_CARDS], next[CK_MAX_PLACES]; /* found: a card's place, and its value */
    const size_t cards = dealer->cards;
    size_t chosen = 0;
    for (size_t i = 0; i < 2; i++)
        if (route->upcard_slots[i] >= 0)
            chosen += dealer->order_of[i * cards + (record[route->upcard_slots[i]] & CK_INDEX)];
    record[cards + dealer->places] = (uint16_t)chosen;
    const uint16_t *ends = record + cards, *order = dealer->orders + chosen * (cards + 1);
    const size_t ranked = *order++;
    if (!ranked) return;

    memcpy(dealt, record, cards * sizeof *record);
    for (size_t place = 0, slot = 0; place < dealer->places; place++) {
        next[place] = (uint32_t)slot;
        for (size_t end = ends[place]; slot < end; slot++)
            found[dealt[slot] & CK_INDEX] = (uint32_t)place << 16 | dealt[slot];
    }
    for (size_t i = 0; i < ranked; i++) {
        const uint32_t held = found[order[i]];
        record[next[held >> 16]++] = (uint16_t)held;
    }
    for (size_t i = 0; ranked < cards && i < ranked; i++) found[order[i]] = UINT32_MAX;
    for (size_t place = 0, start = 0; place < dealer->places; start = ends[place++]) {
        if (!dealer->sorted[place])
            memcpy(record + start, dealt + start, (ends[place] - start) * sizeof *record);
        else
            for (size_t slot = start; next[place] < ends[place]; slot++)
                if (found[dealt[slot] & CK_INDEX] != UINT32_MAX) record[next[place]++] = dealt[slot];
    }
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
            if (!plain) sort(dealer, route, record);
        }
    }
}

void ck_deal_one(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint16_t *record) {
    ck_lay_out(dealer, key, number, 0, record);
    sort(dealer, ck_route_of(dealer, number), record);
}

void ck_deal(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
             uint16_t *records, void *work) {
    if (ck_is_direct(dealer)) {
        deal_direct(dealer, key, addresses, records, work);
        return;
    }
    for (size_t i = 0; i < addresses->count; i++) {
        uint16_t *record = records + i * ck_record_size(dealer->cards, dealer->places);
        ck_lay_out(dealer, key, ck_number(addresses, i), ck_attempt(addresses, i), record);
        sort(dealer, ck_route_of(dealer, ck_number(addresses, i)), record);
    }
}

void ck_deal_packs(const ck_dealer *dealer, const ck_addresses *addresses, const uint16_t *packs,
                   uint16_t *records) {
    for (size_t i = 0; i < addresses->count; i++) {
        uint16_t *record = records + i * ck_record_size(dealer->cards, dealer->places);
        const ck_route *route = ck_route_of(dealer, ck_number(addresses, i));
        spread(dealer, route, packs + i * dealer->free_count, record);
        sort(dealer, route, record);
    }
}

void ck_sort(const ck_dealer *dealer, const ck_addresses *addresses, uint16_t *records) {
    const size_t size = ck_record_size(dealer->cards, dealer->places);
    for (size_t i = 0; i < addresses->count; i++)
        sort(dealer, ck_route_of(dealer, ck_number(addresses, i)), records + i * size);
}
