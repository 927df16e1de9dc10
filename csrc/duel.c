/* Compares two lists of holdings on every way to fill one shared place.
 *
 * The fillings are taken CK_LANES at a time, and each holding is scored once on all of them. Short
 * lists are then compared pair by pair. Long ones are sorted by score, which takes linear time. */
#include "internal.h"

enum { SIDES = 2, AHEAD = 0, LEVEL, MEETINGS, TALLIES };

typedef struct {
    const ck_duel *duel;
    ck_block block;
    size_t first, count, shards, visits;
    uint64_t chosen[CK_MAX_LISTED_CARDS]; /* the filling's cards of each group, from bit 0 */
    int16_t repeats[CK_LANES];            /* how many fillings each lane stands for */
    int16_t (*scores)[CK_LANES];          /* 0 where the filling has a card of the holding */
    int32_t *inputs;
    uint64_t (*tallies)[SIDES][TALLIES];
} walk;

static void score(walk *w) {
    const ck_duel *duel = w->duel;
    ck_block *block = &w->block;
    const int32_t *values = block->registers[duel->score->outputs[0]];
    duel->kernels->run(duel->shared, block, NULL, 0);
    for (size_t i = 0; i < duel->shared->output_count; i++)
        memcpy(w->inputs + i * CK_LANES, block->registers[duel->shared->outputs[i]],
               sizeof *block->registers);
    for (size_t at = 0; at < duel->count; at++) {
        uint16_t clashes[CK_LANES] = {0};
        for (size_t word = 0; word < block->words; word++) {
            const uint16_t held = (uint16_t)(duel->holdings[at] >> 16 * word);
            uint16_t *restrict own = block->planes[word];
            const uint16_t *restrict shared = block->planes[block->words + word];
            for (size_t lane = 0; lane < CK_LANES; lane++)
                own[lane] = held, clashes[lane] |= shared[lane] & held;
        }
        duel->kernels->run(duel->score, block, w->inputs, CK_LANES);
        int16_t *restrict scores = w->scores[at];
        for (size_t lane = 0; lane < CK_LANES; lane++)
            scores[lane] = (int16_t)(values[lane] & -(clashes[lane] == 0));
    }
}

static void compare_pair(walk *w, size_t one, size_t other) {
    const int16_t *restrict a = w->scores[one], *restrict b = w->scores[other];
    const int16_t *restrict repeats = w->repeats;
    /* CK_MAX_REPEATS times CK_LANES fits. */
    int16_t ahead = 0, behind = 0, all = 0;
    for (size_t lane = 0; lane < CK_LANES; lane++) {
        const int16_t lower = a[lane] < b[lane] ? a[lane] : b[lane];
        const int16_t live = (int16_t)(repeats[lane] & -(lower > 0));
        ahead = (int16_t)(ahead + (live & -(a[lane] > b[lane])));
        behind = (int16_t)(behind + (live & -(a[lane] < b[lane])));
        all = (int16_t)(all + live);
    }
    for (size_t side = 0; side < SIDES; side++) {
        uint64_t *tally = w->tallies[side ? other : one][side];
        const uint64_t weight = w->duel->weights[SIDES * (side ? one : other) + !side];
        tally[AHEAD] += weight * (uint64_t)(side ? behind : ahead);
        tally[LEVEL] += weight * (uint64_t)(all - ahead - behind);
        tally[MEETINGS] += weight * (uint64_t)all;
    }
}

static void compare_pairs(walk *w) {
    const ck_duel *duel = w->duel;
    for (size_t one = 0; one < duel->count; one++)
        for (size_t other = 0; duel->weights[SIDES * one] && other < duel->count; other++)
            if (duel->weights[SIDES * other + 1] && !(duel->holdings[one] & duel->holdings[other]))
                compare_pair(w, one, other);
}

/* Lists a lane's live holdings from the lowest score, as score << 16 | index. Returns how many. */
static size_t sort_lane(const walk *w, size_t lane, uint32_t *sorted) {
    uint32_t unsorted[CK_MAX_SORTED];
    uint16_t starts[2][257] = {{0}};
    size_t live = 0;
    for (size_t at = 0; at < w->duel->count; at++) {
        const uint32_t value = (uint32_t)w->scores[at][lane];
        sorted[live] = value << 16 | (uint32_t)at;
        live += value != 0;
    }
    for (size_t i = 0; i < live; i++)
        starts[0][(sorted[i] >> 16 & 255) + 1]++, starts[1][(sorted[i] >> 24) + 1]++;
    for (size_t digit = 0; digit < 256; digit++)
        for (size_t pass = 0; pass < 2; pass++)
            starts[pass][digit + 1] = (uint16_t)(starts[pass][digit + 1] + starts[pass][digit]);
    for (size_t i = 0; i < live; i++) unsorted[starts[0][sorted[i] >> 16 & 255]++] = sorted[i];
    for (size_t i = 0; i < live; i++) sorted[starts[1][unsorted[i] >> 24]++] = unsorted[i];
    return live;
}

/* The weight of some holdings of each side: of those that have each card, and then of all. */
typedef uint64_t weights_by_card[CK_MAX_LISTED_CARDS + 1][SIDES];

/* Return the weight of a side's holdings that share no card with the one at `at`. If that one is
 * among the sums, it is subtracted twice, and the caller adds it back once. */
static inline uint64_t apart(const ck_duel *duel, weights_by_card sums, size_t at, size_t side) {
    const uint8_t *cards = duel->pairs + 2 * at;
    return sums[CK_MAX_LISTED_CARDS][side] - sums[cards[0]][side] - sums[cards[1]][side];
}

static void compare_sorted(walk *w, size_t lane) {
    const ck_duel *duel = w->duel;
    const uint64_t repeats = (uint64_t)w->repeats[lane];
    uint32_t sorted[CK_MAX_SORTED];
    weights_by_card below = {{0}};
    const size_t live = sort_lane(w, lane, sorted);
    for (size_t start = 0, end = 0; start < live; start = end) {
        for (; end < live && sorted[end] >> 16 == sorted[start] >> 16; end++)
            for (size_t at = sorted[end] & 0xFFFF, side = 0; side < SIDES; side++) {
                const uint64_t beaten = repeats * apart(duel, below, at, !side);
                w->tallies[at][side][AHEAD] += beaten, w->tallies[at][side][LEVEL] -= beaten;
            }
        for (size_t i = start; i < end; i++)
            for (size_t at = sorted[i] & 0xFFFF, side = 0; side < SIDES; side++) {
                const uint32_t weight = duel->weights[SIDES * at + side];
                below[duel->pairs[2 * at]][side] += weight;
                below[duel->pairs[2 * at + 1]][side] += weight;
                below[CK_MAX_LISTED_CARDS][side] += weight;
            }
        for (size_t i = start; i < end; i++)
            for (size_t at = sorted[i] & 0xFFFF, side = 0; side < SIDES; side++)
                w->tallies[at][side][LEVEL] +=
                    repeats * (apart(duel, below, at, !side) + duel->weights[SIDES * at + !side]);
    }
    for (size_t i = 0; i < live; i++)
        for (size_t at = sorted[i] & 0xFFFF, side = 0; side < SIDES; side++)
            w->tallies[at][side][MEETINGS] +=
                repeats * (apart(duel, below, at, !side) + duel->weights[SIDES * at + !side]);
}

static void flush(walk *w) {
    const size_t lanes = w->block.lanes;
    for (size_t lane = lanes; lane < CK_LANES; lane++) w->repeats[lane] = 0;
    score(w);
    if (!w->duel->pairs) compare_pairs(w);
    for (size_t lane = 0; w->duel->pairs && lane < lanes; lane++) compare_sorted(w, lane);
    w->block.lanes = 0;
}

static void add_filling(walk *w, uint64_t cards, size_t repeats) {
    const size_t lane = w->block.lanes++;
    for (size_t word = 0; word < w->block.words; word++)
        w->block.planes[w->block.words + word][lane] = (uint16_t)(cards >> 16 * word);
    w->repeats[lane] = (int16_t)repeats;
    if (w->block.lanes == CK_LANES) flush(w);
}

static size_t size_of(uint64_t cards) {
    size_t size = 0;
    for (; cards; cards &= cards - 1) size++;
    return size;
}

/* The next larger number that has as many bits set. */
static uint64_t next_choice(uint64_t cards) {
    const uint64_t lowest = cards & (0 - cards), carried = cards + lowest;
    uint64_t moved = carried ^ cards;
    for (uint64_t bit = lowest; bit > 1; bit >>= 1) moved >>= 1;
    return carried | moved >> 2;
}

/* Updates the number of different ways to give the choices so far to groups that are alike. */
static size_t repeats_with(const walk *w, size_t group, size_t repeats) {
    size_t alike = 1, same = 1;
    for (int32_t other = w->duel->groups[group].like; other >= 0; alike++) {
        same += w->chosen[other] == w->chosen[group];
        other = w->duel->groups[other].like;
    }
    return repeats * alike / same;
}

/* Of the fillings that differ only by swapping alike groups, this takes the one in which each
 * group has fewer cards than the alike one before it, or as many and no higher ones. */
static void fill_from(walk *w, size_t group, size_t start, size_t room, uint64_t cards,
                      size_t repeats) {
    const ck_duel *duel = w->duel;
    if (group == ck_min(2, duel->group_count) && (w->visits++ % w->shards) - w->first >= w->count)
        return;
    if (group == duel->group_count) {
        add_filling(w, cards, repeats);
        return;
    }
    const ck_group_of_cards *own = duel->groups + group;
    const size_t later = duel->cards - start - own->size;
    const size_t before = own->like < 0 ? SIZE_MAX : size_of(w->chosen[own->like]);
    for (size_t size = room > later ? room - later : 0;
         size <= ck_min(ck_min(room, own->size), before); size++) {
        const uint64_t last = size == before ? w->chosen[own->like] : ((uint64_t)1 << own->size) - 1;
        for (uint64_t choice = ((uint64_t)1 << size) - 1; choice <= last;
             choice = next_choice(choice)) {
            w->chosen[group] = choice;
            fill_from(w, group + 1, start + own->size, room - size, cards | choice << start,
                      repeats_with(w, group, repeats));
            if (!size) break;
        }
    }
}

void ck_compare(const ck_duel *duel, size_t first, size_t count, size_t shards, int16_t *scores,
                int32_t *inputs, uint64_t *tallies, void *work) {
    walk w = {.duel = duel, .first = first, .count = count, .shards = shards};
    w.scores = (void *)scores;
    w.inputs = inputs;
    w.tallies = (void *)tallies;
    ck_block_open(&w.block, duel->cards, SIDES, duel->kernels, NULL, work);
    fill_from(&w, 0, 0, duel->room, 0, 1);
    if (w.block.lanes) flush(&w);
}
