/* The stacked method's last step: from how many cards of each class a seat gets, to which. */
#include "internal.h"

static void stack_one(const ck_dealer *dealer, ck_stream *stream, const ck_route *route,
                      const ck_classes *classes, const uint16_t *quotas, uint16_t *pack) {
    const ck_shuffle fair = {CK_FISHER_YATES, 0, 1};
    uint16_t cards[CK_MAX_CARDS], rest[CK_MAX_CARDS], row[CK_MAX_CARDS];
    uint16_t next[CK_MAX_PLACES] = {0};
    const uint16_t *ends = route->blank + dealer->cards;
    size_t rest_count = 0;
    for (size_t place = 0; place < dealer->places; place++)
        next[place] = (uint16_t)(ends[place] - route->room[place]);

    const uint16_t *members = classes->class_cards;
    for (size_t group = 0; group < classes->class_count; members += classes->class_sizes[group++]) {
        size_t left = classes->class_sizes[group];
        memcpy(cards, members, left * sizeof *cards);
        for (size_t seat = 0; seat < classes->seat_count; seat++) {
            const size_t place = classes->seats[seat];
            for (size_t quota = *quotas++; quota && left && next[place] < ends[place]; quota--) {
                size_t pick = ck_below(stream, (uint32_t)left);
                row[next[place]++] = cards[pick];
                cards[pick] = cards[--left];
            }
        }
        memcpy(rest + rest_count, cards, left * sizeof *cards);
        rest_count += left;
    }
    ck_apply(&fair, stream, rest, rest_count);
    for (size_t place = 0; place < dealer->places; place++) {
        const size_t start = (size_t)ends[place] - route->room[place], stacked = next[place] - start;
        ck_apply(&fair, stream, row + start, stacked); /* they arrived class by class */
        while (next[place] < ends[place]) row[next[place]++] = rest[--rest_count];
    }
    for (size_t i = 0; i < dealer->free_count; i++) pack[i] = row[route->slots[i]];
}

void ck_stack(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
              const ck_classes *classes, const uint16_t *quotas, uint16_t *packs) {
    for (size_t i = 0; i < addresses->count; i++) {
        ck_stream stream;
        ck_open(&stream, CK_CHACHA20, dealer->kernels, key, ck_number(addresses, i),
                ck_attempt(addresses, i), CK_SHUFFLING, 0);
        stack_one(dealer, &stream, ck_route_of(dealer, ck_number(addresses, i)), classes,
                  quotas + i * classes->class_count * classes->seat_count,
                  packs + i * dealer->free_count);
    }
}
