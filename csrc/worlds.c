/* Hidden hands: counts the ways to give each item a group, and turns a number into one of them.
 *
 * Items choose in a fixed order, so how many members each group has left also says whose turn it
 * is. Those counts are the digits of a state, and `ways` has the ways to finish from each state. */
#include "wide.h"

enum { MAX_GROUPS = 32 };

/* Returns the state in which nothing has been taken, which is the last. */
static size_t set_strides(const ck_pairing *pairing, size_t *strides) {
    size_t states = 1;
    for (size_t group = 0; group < pairing->group_count; group++) {
        strides[group] = states;
        states *= (size_t)pairing->group_sizes[group] + 1;
    }
    return states - 1;
}

static inline void count(const ck_pairing *pairing, size_t limbs) {
    size_t strides[MAX_GROUPS], left[MAX_GROUPS] = {0}, step = pairing->item_count;
    const size_t last = set_strides(pairing, strides);
    uint32_t *ways = pairing->ways;
    memset(ways, 0, (last + 1) * limbs * sizeof *ways);
    ways[0] = 1;
    for (size_t state = 1; state <= last; state++) {
        size_t group = 0;
        for (; left[group] == pairing->group_sizes[group]; left[group++] = 0) step += left[group];
        left[group]++, step--;
        for (; group < pairing->group_count; group++)
            if (left[group] && pairing->allowed[step] >> group & 1)
                ck_wide_add(ways + state * limbs, ways + (state - strides[group]) * limbs, limbs);
    }
}

void ck_count(const ck_pairing *pairing) {
    for (size_t step = 0; step < pairing->item_count; step++) {
        const uint8_t *set = pairing->sets + pairing->items[step] / 8;
        pairing->allowed[step] = 0;
        for (size_t group = 0; group < pairing->group_count; group++, set += pairing->set_size)
            pairing->allowed[step] |= (uint32_t)(*set >> pairing->items[step] % 8 & 1) << group;
    }
    if (pairing->limbs == 2)
        count(pairing, 2);
    else
        count(pairing, pairing->limbs);
}

/* One world, as docs/shuffles.md gives it. */
static void draw_one(const ck_pairing *pairing, const uint8_t *key, uint64_t world,
                     uint64_t attempt, uint8_t *owners) {
    const ck_shuffle fair = {CK_FISHER_YATES, 0, 1};
    const size_t limbs = pairing->limbs;
    size_t strides[MAX_GROUPS], next[MAX_GROUPS], ends[MAX_GROUPS];
    size_t state = set_strides(pairing, strides);
    uint32_t number[CK_MAX_LIMBS];
    uint16_t members[CK_MAX_CARDS];
    ck_stream stream;
    ck_open(&stream, CK_CHACHA20, pairing->kernels, key, world, attempt, CK_WORLDS, 0);
    ck_wide_below(&stream, pairing->ways + state * limbs, limbs, number);

    memcpy(members, pairing->members, pairing->item_count * sizeof *members);
    for (size_t group = 0, at = 0; group < pairing->group_count; group++) {
        const size_t size = pairing->group_sizes[group];
        if (members[at] != members[at + size - 1]) ck_apply(&fair, &stream, members + at, size);
        next[group] = at, ends[group] = at += size;
    }
    for (size_t step = 0; step < pairing->item_count; step++) {
        size_t group = 0;
        while (next[group] == ends[group] || !(pairing->allowed[step] >> group & 1) ||
               ck_wide_pass(number, pairing->ways + (state - strides[group]) * limbs, limbs))
            group++;
        state -= strides[group];
        const uint16_t item = pairing->items[step], member = members[next[group]++];
        owners[pairing->items_are_cards ? item : member] =
            (uint8_t)(pairing->items_are_cards ? member : item);
    }
}

static inline uint64_t joined(const uint32_t *words, size_t stride) {
    return words[0] | (uint64_t)words[stride] << 32;
}

/* What ck_wide_below gives, from the first block of a lane's stream, or else `bound`. */
static uint64_t below(const uint32_t *words, uint64_t bound, uint64_t mask) {
    for (size_t at = 0; at < 16 * CK_STRIP; at += CK_STRIP) {
        if (bound >> 32) {
            const uint64_t number = joined(words + at, CK_STRIP) & mask;
            if (number < bound) return number;
            at += CK_STRIP;
        } else {
            const uint64_t product = words[at] * bound;
            if ((uint32_t)product >= bound || (uint32_t)product >= ((uint64_t)1 << 32) % bound)
                return product >> 32;
        }
    }
    return bound;
}

/* The same worlds as draw_one gives, where a count has 64 bits and each group is one place. A card
 * goes in every lane before the next card goes in any, and nothing branches on the number, so the
 * processor works on many lanes while each waits for its look-up. */
static void draw_strip(const ck_pairing *pairing, const uint8_t *key, const ck_addresses *addresses,
                       size_t start, size_t cards, uint8_t *restrict owners) {
    const size_t lanes = ck_min(CK_STRIP, addresses->count - start);
    const uint32_t *restrict ways = pairing->ways;
    size_t strides[MAX_GROUPS], states[CK_STRIP];
    const size_t last = set_strides(pairing, strides);
    const uint64_t total = joined(ways + 2 * last, 1);
    uint64_t numbers[CK_STRIP], mask = total - 1, unlucky = 0;
    for (unsigned shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;

    uint32_t words[16 * CK_STRIP], left[MAX_GROUPS][CK_STRIP];
    uint8_t places[MAX_GROUPS];
    ck_first_blocks(pairing->kernels, key, addresses, start, CK_WORLDS, words);
    for (size_t lane = 0; lane < lanes; lane++) {
        states[lane] = last, numbers[lane] = below(words + lane, total, mask);
        if (numbers[lane] == total) numbers[lane] = 0, unlucky |= (uint64_t)1 << lane;
    }
    for (size_t group = 0, at = 0; group < pairing->group_count; group++) {
        places[group] = (uint8_t)pairing->members[at], at += pairing->group_sizes[group];
        for (size_t lane = 0; lane < lanes; lane++) left[group][lane] = pairing->group_sizes[group];
    }

    for (size_t step = 0; step < pairing->item_count; step++) {
        size_t options[MAX_GROUPS], option_count = 0;
        for (size_t group = 0; group < pairing->group_count; group++)
            if (pairing->allowed[step] >> group & 1) options[option_count++] = group;
        uint32_t passed[CK_STRIP] = {0};
        /* Whatever passes all the other groups must go to the last. */
        for (uint32_t option = 0; option + 1 < option_count; option++) {
            const size_t stride = strides[options[option]];
            const uint32_t *room = left[options[option]];
            for (size_t lane = 0; lane < lanes; lane++) {
                const uint64_t open = 0 - (uint64_t)((room[lane] != 0) & (passed[lane] == option));
                const size_t after = states[lane] - (size_t)(stride & open);
                const uint64_t weight = joined(ways + 2 * after, 1) & open;
                const uint64_t passes = numbers[lane] >= weight;
                numbers[lane] -= weight & (0 - passes);
                passed[lane] += (uint32_t)passes & (passed[lane] == option);
            }
        }
        uint8_t *owner = owners + pairing->items[step];
        for (size_t lane = 0; lane < lanes; lane++, owner += cards) {
            const size_t group = options[passed[lane]];
            states[lane] -= strides[group], left[group][lane]--, *owner = places[group];
        }
    }
    for (size_t lane = 0; unlucky; lane++, unlucky >>= 1)
        if (unlucky & 1)
            draw_one(pairing, key, ck_number(addresses, start + lane),
                     ck_attempt(addresses, start + lane), owners + lane * cards);
}

void ck_draw(const ck_pairing *pairing, const uint8_t *key, const ck_addresses *addresses,
             const uint8_t *known, size_t cards, uint8_t *owners) {
    int is_simple = pairing->items_are_cards && pairing->limbs == 2;
    const uint16_t *members = pairing->members;
    for (size_t group = 0; group < pairing->group_count; members += pairing->group_sizes[group++])
        is_simple &= members[0] == members[pairing->group_sizes[group] - 1];
    for (size_t i = 0; i < addresses->count; i++) memcpy(owners + i * cards, known, cards);
    for (size_t i = 0; i < addresses->count; i += is_simple ? CK_STRIP : 1) {
        if (is_simple)
            draw_strip(pairing, key, addresses, i, cards, owners + i * cards);
        else
            draw_one(pairing, key, ck_number(addresses, i), ck_attempt(addresses, i),
                     owners + i * cards);
    }
}
