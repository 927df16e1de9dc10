/* The direct method, one deal at a time: its definition, and the way out for a rejected word. */
#include "internal.h"

/* Small enough that a word is seldom rejected; large enough that 54 cards need one block. */
enum { GROUP_LIMIT = 1 << 22 };

/* How many draws share a word when `left` cards remain. */
size_t ck_group(size_t left, uint32_t *reject_below) {
    uint64_t product = 1;
    size_t size = 0;
    while (size < left && product * (left - size) <= GROUP_LIMIT) product *= left - size++;
    *reject_below = (0u - (uint32_t)product) % (uint32_t)product;
    return size;
}

void ck_direct_lane(const ck_dealer *dealer, ck_block *block, size_t lane) {
    uint16_t record[CK_MAX_CARDS + CK_MAX_PLACES + 1], room[CK_MAX_PLACES], draws[32];
    const uint64_t number = ck_lane_number(block, lane);
    const ck_route *route = ck_route_of(dealer, number);
    memcpy(record, route->blank, ck_record_size(dealer->cards, dealer->places) * sizeof *record);
    memcpy(room, route->room, dealer->places * sizeof *room);
    ck_stream stream;
    ck_open(&stream, CK_CHACHA20, dealer->kernels, block->key, number, ck_lane_attempt(block, lane),
            CK_SHUFFLING, 0);

    for (size_t left = dealer->free_count; left;) {
        uint32_t reject_below, word;
        const size_t size = ck_group(left, &reject_below);
        do {
            word = ck_word(&stream);
            for (size_t i = 0; i < size; i++) {
                uint64_t product = (uint64_t)word * (left - i);
                draws[i] = (uint16_t)(product >> 32);
                word = (uint32_t)product;
            }
        } while (word < reject_below);
        for (size_t i = 0; i < size; i++, left--) {
            size_t place = 0; /* counted and not searched for, since a branch would often be wrong */
            for (size_t next = 0, total = 0; next < dealer->places; next++)
                place += draws[i] >= (total += room[next]);
            record[record[dealer->cards + place] - room[place]--] =
                dealer->free_cards[dealer->free_count - left];
        }
    }
    ck_block_store(block, lane, record, dealer->cards);
}
