/* Sorts the hands of a record. Each card sets the bit of its rank, and the bits are read in order. */
#include "internal.h"

static void turn_round(ck_ranking *ranking, const uint16_t *order, size_t cards) {
    const uint16_t ranked = order[0];
    ranking->order = order;
    for (size_t card = 0; ranked < cards && card < cards; card++) ranking->rank_of[card] = ranked;
    for (uint16_t rank = 0; rank < ranked; rank++) ranking->rank_of[order[1 + rank]] = rank;
}

/* Cards that the order does not rank follow as they were dealt. */
static void sort_hand(const uint16_t *rank_of, size_t ranked, size_t ranks, uint16_t *hand,
                      size_t size) {
    uint16_t by_rank[2 * CK_MAX_CARDS];
    uint64_t held[2 * CK_MAX_CARDS / 64];
    held[0] = 0;
    for (size_t word = 1; word * 64 < ranks; word++) held[word] = 0;
    for (size_t slot = 0; slot < size; slot++) {
        size_t rank = rank_of[hand[slot] & CK_INDEX];
        rank += rank == ranked ? slot : 0;
        by_rank[rank] = hand[slot];
        held[rank / 64] |= (uint64_t)1 << rank % 64;
    }
    for (size_t word = 0; word * 64 < ranks; word++)
        for (uint64_t bits = held[word]; bits; bits &= bits - 1)
            *hand++ = by_rank[64 * word + ck_lowest_bit(bits)];
}

/* The same for the usual case: a small deck, all of it ranked, and no card face up. */
static int sort_plain_hand(const ck_ranking *ranking, uint16_t *hand, size_t size) {
    uint64_t bits = 0;
    unsigned marks = 0;
    for (size_t slot = 0; slot < size; slot++) {
        bits |= (uint64_t)1 << ranking->rank_of[hand[slot] & CK_INDEX];
        marks |= hand[slot];
    }
    if (marks & CK_FACE_UP) return 0;
    const uint16_t *by_rank = ranking->order + 1;
    for (size_t slot = 0; slot < size; slot++, bits &= bits - 1)
        hand[slot] = by_rank[ck_lowest_bit(bits)];
    return 1;
}

void ck_sort_record(const ck_dealer *dealer, const ck_route *route, ck_ranking *ranking,
                    uint16_t *record) {
    const size_t cards = dealer->cards;
    size_t chosen = 0;
    for (size_t i = 0; i < 2; i++)
        if (route->upcard_slots[i] >= 0)
            chosen += dealer->order_of[i * cards + (record[route->upcard_slots[i]] & CK_INDEX)];
    record[cards + dealer->places] = (uint16_t)chosen;
    const uint16_t *ends = record + cards, *order = dealer->orders + chosen * (cards + 1);
    const size_t ranked = order[0];
    if (!ranked) return;
    if (order != ranking->order) turn_round(ranking, order, cards);
    for (size_t place = 0, start = 0; place < dealer->places; start = ends[place++]) {
        const size_t size = ends[place] - start;
        if (!dealer->sorted[place]) continue;
        if (ranked == cards && cards <= 64 && sort_plain_hand(ranking, record + start, size)) continue;
        sort_hand(ranking->rank_of, ranked, ranked + size * (ranked < cards), record + start, size);
    }
}

void ck_sort(const ck_dealer *dealer, const ck_addresses *addresses, uint16_t *records) {
    const size_t size = ck_record_size(dealer->cards, dealer->places);
    ck_ranking ranking;
    ranking.order = NULL;
    for (size_t i = 0; i < addresses->count; i++)
        ck_sort_record(dealer, ck_route_of(dealer, ck_number(addresses, i)), &ranking,
                       records + i * size);
}
