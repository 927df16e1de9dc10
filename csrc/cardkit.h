/* The dealing core. It knows no game, allocates nothing and keeps no state: callers own every
 * buffer and check every limit. docs/shuffles.md specifies the output bit for bit.
 * build.py hands this file to cffi, so it holds plain declarations only. */
#ifndef CARDKIT_H
#define CARDKIT_H

#include <stddef.h>
#include <stdint.h>

enum { CK_MAX_CARDS = 4096, CK_MAX_PLACES = 256, CK_LANES = 256, CK_FACE_UP = 0x8000 };

/* Kernels: the vector code, compiled for one kind of processor. All give the same bytes. */

typedef struct ck_kernels ck_kernels;

/* The rows that this processor can run, fastest first; NULL past the last. */
const ck_kernels *ck_kernel_row(size_t index);
const char *ck_kernel_name(const ck_kernels *kernels);

/* Streams */

enum { CK_CHACHA20, CK_GLIBC, CK_MSVC };
enum {
    CK_SHUFFLING, CK_ORDERING, CK_AFTER_DEAL, CK_ANNOTATING, CK_RND, CK_KINDS, CK_STACKING, CK_WORLDS,
    CK_PLAYING, CK_SAMPLING
};

typedef struct {
    int generator;
    const ck_kernels *kernels;
    uint32_t key[8], nonce[3], block;
    uint32_t words[128]; /* eight ChaCha20 blocks, or a C runtime's state */
    unsigned next;
} ck_stream;

/* A key has 32 bytes. The C runtimes read their seed from the first four, little-endian. */
void ck_open(ck_stream *stream, int generator, const ck_kernels *kernels, const uint8_t *key,
             uint64_t number, uint64_t attempt, int purpose, uint32_t block);
uint32_t ck_word(ck_stream *stream);
uint32_t ck_below(ck_stream *stream, uint32_t bound);

/* Shuffles */

enum { CK_PLACEMENT, CK_FISHER_YATES, CK_NAIVE_SWAP, CK_RIFFLE, CK_OVERHAND, CK_CUT, CK_NONE };

typedef struct {
    int kind;
    uint32_t parameter, repeats;
} ck_shuffle;

void ck_apply(const ck_shuffle *shuffle, ck_stream *stream, uint16_t *pack, size_t size);

/* A count of deals, laid out for the stacked method to walk back through. The deck is dealt block
 * by block. A state is what matters of the blocks so far, and has a count for each value of the
 * sums that run across blocks, which is called its level. A wide number has `limbs` 32-bit words,
 * low word first; each `ways` below is the index of one among `numbers`. */

typedef struct {
    uint32_t ways, levels;    /* its counts, from level 0 */
    uint32_t edge, edge_count;
    uint32_t mark, mark_count;
} ck_state;

typedef struct {
    uint32_t ways, levels;    /* the counts of all of a state's edges before this one */
    uint32_t edge;
} ck_mark;

typedef struct {
    uint32_t source;          /* the state before the block */
    uint32_t rise, rise_count;
} ck_edge;

typedef struct {
    uint32_t levels, ways;    /* by how much the level rises, and in how many ways in all */
    uint32_t share;           /* the first of those that make up these ways */
} ck_rise;

typedef struct {
    uint32_t ways, quotas;    /* how many cards of each class in the block each seat gets */
} ck_share;

typedef struct {
    uint32_t state, level;
} ck_end;

typedef struct {
    size_t limbs, end_count, block_count, seat_count;
    const uint32_t *numbers;  /* starts with the ways before each end, and then the ways in all */
    const ck_end *ends;
    const ck_state *states;
    const ck_mark *marks;
    const ck_edge *edges;
    const ck_rise *rises;
    const ck_share *shares;
    const uint16_t *quotas, *seats;
    const uint16_t *block_sizes, *class_sizes, *class_cards; /* the last block first */
} ck_stack;

/* Dealing
 *
 * A place is a seat or a pile. A record is one deal: the cards place by place (deck indices, with
 * CK_FACE_UP added), then the end of each place, then the number of the sort order that its turned
 * cards chose. A slot is a position among its cards. A route leads from the pack to the slots. */

typedef struct {
    const uint16_t *blank;  /* a record with the given cards and every CK_FACE_UP in place */
    const uint16_t *slots;  /* where each card of the shuffled pack goes */
    const uint16_t *sources; /* the other way round: where in the pack each free slot's card lies */
    const uint16_t *room;   /* the free slots of each place, which are its last ones */
    const uint8_t *ordered; /* for each place: does the order of dealing show? */
    int upcard_slots[2];    /* of the cards that set trump and the level; -1 for none */
} ck_route;

typedef struct {
    int generator;
    const ck_kernels *kernels;
    size_t cards, places, free_count;
    const uint16_t *free_cards; /* those not given, deck by deck */
    size_t deck_count;          /* the direct and stacked methods take only one */
    const uint16_t *deck_sizes; /* in free cards */
    size_t route_count;        /* deal k uses route (k - 1) mod this */
    const ck_route *routes;
    size_t shuffle_count; /* with no shuffles and no stack, the method is direct */
    const ck_shuffle *shuffles;
    const ck_stack *stack;
    const uint8_t *sorted;    /* for each place */
    const uint16_t *orders;   /* each: how many cards it ranks, then room for `cards` of them */
    const uint16_t *order_of; /* for each upcard in turn: what each card adds to the order */
} ck_dealer;

/* Which deals: numbers[i], or first + i if that is NULL; attempts[i], or 0 if that is NULL. */
typedef struct {
    uint64_t first;
    const uint64_t *numbers, *attempts;
    size_t count;
} ck_addresses;

size_t ck_work_size(size_t cards, size_t places, size_t registers);
void ck_deal_one(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint16_t *record);
void ck_deal(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
             uint16_t *records, void *work);
void ck_deal_packs(const ck_dealer *dealer, const ck_addresses *addresses, const uint16_t *packs,
                   uint16_t *records);
/* For records that were dealt with no orders. */
void ck_sort(const ck_dealer *dealer, const ck_addresses *addresses, uint16_t *records);
void ck_narrow(const uint16_t *records, size_t count, size_t cards, size_t places, uint8_t *out);

/* For each record, the place that holds each card of the deck. */
void ck_owners(const uint16_t *records, size_t count, size_t cards, size_t places, uint8_t *out);

/* For each record, the weight of the first `top` cards of a place. */
void ck_weigh_top(const uint16_t *records, size_t count, size_t cards, size_t places, size_t place,
                  size_t top, const int32_t *weights, int32_t *out);

/* Hidden hands
 *
 * Each item takes one member of some group that allows it, until none are left. Either the items
 * are cards and the members are places, each as often as it has room, or the other way round. */

typedef struct {
    const ck_kernels *kernels;
    int items_are_cards;
    size_t item_count, group_count, limbs; /* at most 32 groups, and at least 2 limbs */
    const uint16_t *items, *group_sizes, *members;
    size_t set_size;
    const uint8_t *sets; /* for each group, `set_size` bytes with a bit for each item it allows */
    uint32_t *allowed;   /* ck_count fills this with a bit for each group, for each item */
    uint32_t *ways;      /* and this with a wide number for each count of members left */
} ck_pairing;

/* The last number of `ways` is then the count of all the ways to give each item a group. */
void ck_count(const ck_pairing *pairing);
/* A row of `cards` owners for each address. `known` is such a row, with the known cards in it. */
void ck_draw(const ck_pairing *pairing, const uint8_t *key, const ck_addresses *addresses,
             const uint8_t *known, size_t cards, uint8_t *owners);

typedef struct {
    const ck_kernels *kernels;
    size_t cards, places;
    const uint16_t *order, *blank; /* the cards that are in play, and a record with room for them */
    const uint8_t *sorted;         /* for each place: in that order, or else shuffled? */
} ck_seating;

/* From rows of owners to records. */
void ck_seat(const ck_seating *seating, const uint8_t *key, const ck_addresses *addresses,
             const uint8_t *owners, uint16_t *records);

/* Expressions: straight-line code over registers, each holding one value for many deals.
 * No operation traps; the compiler adds code that detects overflow and division by zero. */

enum {
    CK_CONSTANT, CK_TOTAL, CK_INPUT, CK_RANDOM, CK_WITHIN, CK_LOOKUP, CK_ADD, CK_SUBTRACT,
    CK_MULTIPLY, CK_DIVIDE, CK_REMAINDER, CK_LESS, CK_EQUAL, CK_AND, CK_OR, CK_MAXIMUM, CK_CHOOSE,
    CK_ADD_OVERFLOWS, CK_SUBTRACT_OVERFLOWS, CK_MULTIPLY_OVERFLOWS, CK_BIT_AND, CK_BIT_OR,
    CK_BIT_XOR, CK_SHIFT_RIGHT
};

typedef struct {
    int32_t op, out, a, b, c; /* registers; `out` is none of the others */
    int32_t x, y;             /* a constant, two bounds, or the start and size of some data */
} ck_instruction;

/* Four neighbouring cards of one place, and the weight of each of the 16 ways to hold them. */
typedef struct {
    uint32_t plane, shift;
    int16_t weights[16];
    uint8_t low[16], high[16]; /* the same, byte by byte */
} ck_term;

typedef struct {
    size_t length, output_count;
    const ck_instruction *code;
    const ck_term *terms;
    const int32_t *tables, *outputs;
} ck_program;

/* `inputs` and `values` hold a row of addresses->count numbers for each input and output. */
void ck_evaluate(const ck_program *program, size_t cards, size_t places, const ck_kernels *kernels,
                 const uint8_t *key, const ck_addresses *addresses, const uint16_t *records,
                 const int32_t *inputs, int32_t *values, void *work);

/* Tries attempt 0 of `count` deals. Those that pass every test are listed in `kept`, and measured
 * into rows of `count` values. Returns how many passed. */
size_t ck_scan(const ck_dealer *dealer, const uint8_t *key, const ck_program *tests,
               size_t test_count, const ck_program *measures, uint64_t first, size_t count,
               uint64_t *kept, int32_t *values, void *work);

/* Raises each attempts[i] until deal numbers[i] passes every test, and then sets found[i].
 * Returns the first deal not found yet, once that has used `limit` attempts or the call has
 * made about `budget` tries. */
size_t ck_search(const ck_dealer *dealer, const uint8_t *key, const ck_program *tests,
                 size_t test_count, const uint64_t *numbers, uint64_t *attempts, uint8_t *found,
                 size_t count, uint64_t limit, uint64_t budget, void *work);

void ck_tally(const int32_t *values, size_t count, int32_t low, size_t size, uint64_t *counts);

/* Cases: the ways to fill only those places that some expressions read. The cards are numbered
 * among those that are unknown. Each output of the program is the number of a bin to count in. */

enum { CK_MAX_WALKED = 32, CK_MAX_SAMPLED = 64 };

typedef struct {
    size_t room;
    size_t listed; /* if not 0, the place takes only one of so many holdings, each of `room` cards */
    const uint16_t *holdings;
} ck_place;

typedef struct {
    const ck_kernels *kernels;
    size_t cards, place_count, bins;
    const ck_place *places; /* the listed ones first; none has a room of 0 */
    int has_rest;           /* does one more place get the cards that these leave? */
    const ck_program *program;
} ck_cases;

/* Counts one shard of all the cases of at most CK_MAX_WALKED places. A choice is a listed holding
 * or one card, and the ways to make the first `depth` choices go to the shards in turn. */
void ck_enumerate(const ck_cases *cases, size_t depth, size_t shard, size_t shards,
                  uint64_t *counts, void *work);

/* Counts random cases of at most CK_MAX_SAMPLED cards, by the partial method. Returns how often
 * listed holdings clashed, or UINT64_MAX if they did so `limit` times in one try. */
uint64_t ck_sample(const ck_cases *cases, const uint8_t *key, uint64_t first, uint64_t count,
                   uint64_t limit, uint64_t *counts, void *work);

/* Weighted holdings. Here a set of cards is a number with a bit for each. */

enum { CK_MAX_LISTED_CARDS = 64, CK_MAX_SORTED = 2048, CK_MAX_REPEATS = 120 };

/* A run of fewer than 63 cards, which can be swapped with the earlier run `like` unless that is -1. */
typedef struct {
    size_t size;
    int32_t like;
} ck_group_of_cards;

typedef struct {
    const ck_kernels *kernels;
    size_t cards, room, group_count, count; /* `room` is that of the shared place */
    const ck_group_of_cards *groups;        /* their swaps make at most CK_MAX_REPEATS orders */
    const uint64_t *holdings;
    const uint32_t *weights; /* each holding's weight on the first side and on the second */
    const uint8_t *pairs;    /* if not NULL, the two cards of each of at most CK_MAX_SORTED */
    /* The holding is place 0. The outputs of `shared`, which reads only the other place, are the
     * inputs of `score`, which gives a number from 1 to 32767. */
    const ck_program *shared, *score;
} ck_duel;

/* Goes through `count` of the shards of the ways to fill the shared place. For each holding and
 * side, it adds three tallies: the other side's weight that it beats, that it equals, and that it
 * meets. Only their sums over holdings that differ by swaps of groups are right. `scores` has room
 * for CK_LANES numbers for each holding, and `inputs` for as many for each input. */
void ck_compare(const ck_duel *duel, size_t first, size_t count, size_t shards, int16_t *scores,
                int32_t *inputs, uint64_t *tallies, void *work);

/* The first of a run of choices whose threshold is at least a random word is taken. It gives a place
 * one of its holdings, and names the run from which the next place chooses. */
typedef struct {
    uint32_t threshold, holding, next, count;
} ck_choice;

typedef struct {
    size_t places;            /* so many of the first places have lists */
    const uint64_t *holdings; /* the lists, each from its heaviest holding */
    const size_t *starts;
    const size_t *free_cards; /* for every place, how many more random cards it gets */
    const ck_choice *choices, *first;
} ck_weighted;

/* Counts random cases of at most CK_MAX_WALKED places. Returns 0 if one took `limit` tries. */
int ck_sample_weighted(const ck_cases *cases, const ck_weighted *weighted, const uint8_t *key,
                       uint64_t first, uint64_t count, uint64_t limit, uint64_t *counts,
                       void *work);

/* Text */

enum { CK_TEXT, CK_NUMBER, CK_HAND, CK_SHOWN, CK_HELD, CK_COLUMN, CK_TRIM, CK_END };

typedef struct {
    uint32_t start, size, card;
} ck_text;

typedef struct {
    uint32_t kind, source, text, count; /* source: a place or a column */
    uint32_t size; /* of each of its texts, if they all have the same and it is at most 16; else 0 */
} ck_part;

typedef struct {
    size_t cards, places;
    const ck_part *parts;
    const uint32_t *variants; /* the first part of each */
    const ck_text *texts;
    const char *bytes; /* this and the output have 16 spare bytes at the end */
} ck_template;

/* Card `cards` stands for a hidden one. Each column holds a NUL-ended text for each deal. */
size_t ck_render(const ck_template *form, const ck_addresses *addresses, const uint16_t *records,
                 const uint8_t *choices, const char **columns, char *out);

#endif
