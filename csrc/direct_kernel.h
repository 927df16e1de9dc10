/* The direct method for a strip of deals at once, one to a lane. draws.c has it for one deal.
 *
 * All lanes meet the cards in the same order, so a card's bound, and the word that its draw comes
 * from, are the same in each. Only the draws differ, and nothing branches on them. Sixteen cards
 * are drawn, and then each place in turn takes those whose draw is below the room that it and the
 * places before it have left. Less what the earlier places took, that is one plane of the block.
 *
 * A word that the method rejects would put its lane out of step. Such a lane is only flagged, and
 * draws.c deals it again afterwards; with one pack that is about one deal in 400.
 *
 * Each row of the kernel table includes this file, after plain_steps.h or its own such steps. */

/* No place has room for this, whether it is read whole or as two bytes. */
enum { NO_CARD = 0x7F7F };

typedef struct {
    uint32_t words[16][CK_STRIP];
    uint16_t rejected[CK_STRIP];
    int16_t draws[16][CK_STRIP];
    int16_t room[CK_MAX_PLACES][CK_STRIP]; /* of each place and all before it */
} strip;

static void next_block(const ck_block *block, size_t at, uint32_t counter, strip *s) {
    uint32_t key[8], in[4 * CK_STRIP];
    for (size_t i = 0; i < 8; i++) key[i] = ck_load32(block->key + 4 * i);
    for (size_t i = 0; i < CK_STRIP; i++) in[i] = counter;
    for (size_t i = 0; i < 3; i++)
        memcpy(in + (i + 1) * CK_STRIP, block->nonce[i] + at, CK_STRIP * sizeof *in);
    KERNEL(chacha)(key, in, (uint32_t *)s->words, CK_STRIP);
}

static void set_room(const ck_dealer *dealer, const ck_block *block, size_t at, strip *s) {
    int16_t room = 0;
    for (size_t place = 0; dealer->route_count == 1 && place < dealer->places; place++) {
        room = (int16_t)(room + dealer->routes->room[place]);
        for (size_t i = 0; i < CK_STRIP; i++) s->room[place][i] = room;
    }
    for (size_t i = 0; dealer->route_count > 1 && i < CK_STRIP; i++) {
        const ck_route *route = ck_route_of(dealer, ck_lane_number(block, at + i));
        room = 0;
        for (size_t place = 0; place < dealer->places; place++)
            s->room[place][i] = room = (int16_t)(room + route->room[place]);
    }
}

static void add_given(const ck_dealer *dealer, ck_block *block, size_t at) {
    const uint16_t *blank = dealer->routes->blank;
    for (size_t place = 0, slot = 0; place < dealer->places; slot = blank[dealer->cards + place++]) {
        for (; slot + dealer->routes->room[place] < blank[dealer->cards + place]; slot++) {
            size_t card = blank[slot] & CK_INDEX;
            uint16_t *plane = block->planes[place * block->words + card / 16] + at;
            for (size_t i = 0; i < CK_STRIP; i++) plane[i] |= (uint16_t)(1u << card % 16);
        }
    }
}

typedef struct {
    uint16_t size, reject_high;
} group;

static void direct_strip(const ck_dealer *dealer, const group *groups, ck_block *block, size_t at) {
    _Alignas(64) strip s;
    _Alignas(64) halves rest = {0};
    const int small = dealer->free_count <= INT8_MAX;
    size_t dealt = 0, used = 0, pending = 0;
    set_room(dealer, block, at, &s);
    memcpy(s.rejected, ck_zeros, sizeof s.rejected);

    for (size_t word = 0; word < block->words; word++) {
        uint16_t present = 0, before[CK_STRIP];
        memcpy(before, ck_zeros, sizeof before);
        for (size_t bit = 0; bit < 16; bit++) {
            if (dealt == dealer->free_count || dealer->free_cards[dealt] != 16 * word + bit) {
                for (size_t i = 0; i < CK_STRIP; i++) s.draws[bit][i] = NO_CARD;
                continue;
            }
            if (!pending) {
                if (used % 16 == 0) next_block(block, at, (uint32_t)(used / 16), &s);
                split(s.words[used % 16], &rest);
                pending = groups[used++].size;
            }
            draw(&rest, (uint16_t)(dealer->free_count - dealt), s.draws[bit], small);
            present |= (uint16_t)(1u << bit);
            dealt++;
            if (!--pending) flag(&rest, groups[used - 1].reject_high, s.rejected);
        }
        const int16_t(*draws)[CK_STRIP] = (const int16_t(*)[CK_STRIP])s.draws;
        for (size_t place = 0; place + 1 < dealer->places; place++) {
            uint16_t *plane = block->planes[place * block->words + word] + at;
            if (present >> 8)
                fill(draws, s.room[place], before, plane, 1, small);
            else
                fill(draws, s.room[place], before, plane, 0, small);
        }
        uint16_t *last = block->planes[(dealer->places - 1) * block->words + word] + at;
        for (size_t i = 0; i < CK_STRIP; i++) last[i] = present ^ before[i];
    }
    if (dealer->free_count < dealer->cards) add_given(dealer, block, at);

    uint16_t any = 0;
    for (size_t i = 0; i < CK_STRIP; i++) any |= s.rejected[i];
    for (size_t i = 0; any && i < CK_STRIP; i++)
        if (s.rejected[i]) ck_direct_lane(dealer, block, at + i);
}

void KERNEL(direct)(const ck_dealer *dealer, ck_block *block) {
    group groups[CK_MAX_CARDS];
    for (size_t left = dealer->free_count, i = 0; left; left -= groups[i++].size) {
        uint32_t reject_below;
        groups[i].size = (uint16_t)ck_group(left, &reject_below);
        groups[i].reject_high = (uint16_t)(reject_below >> 16);
    }
    for (size_t at = 0; at < block->lanes; at += CK_STRIP) direct_strip(dealer, groups, block, at);
}
