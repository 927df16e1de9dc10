/* The stacked method. One number picks a deal among all that were counted. Walking back through
 * the count turns it into how many cards of each class a seat gets, and a shuffle says which. */
#include "wide.h"

typedef struct {
    const ck_stack *stack;
    uint32_t number[CK_MAX_LIMBS]; /* among the ways to reach this state at this level */
    ck_end at;
} walk;

static void start(walk *w, ck_stream *stream) {
    const ck_stack *stack = w->stack;
    const size_t limbs = stack->limbs;
    size_t low = 0, high = stack->end_count;
    ck_wide_below(stream, stack->numbers + high * limbs, limbs, w->number);
    while (low + 1 < high) {
        const size_t middle = (low + high) / 2;
        *(ck_wide_less(w->number, stack->numbers + middle * limbs, limbs) ? &high : &low) = middle;
    }
    ck_wide_pass(w->number, stack->numbers + low * limbs, limbs);
    w->at = stack->ends[low];
}

static inline size_t ways_at(const ck_mark *mark, uint32_t level) {
    return level < mark->levels ? (size_t)mark->ways + level : 0;
}

/* Passes the edges up to the last mark that the number reaches, and returns the next edge. Each
 * mark is a miss of the cache, so all are read with no branch, which lets the misses overlap. */
static inline size_t skip(walk *w, const ck_state *state, size_t limbs) {
    const ck_mark *marks = w->stack->marks + state->mark;
    const uint32_t *numbers = w->stack->numbers; /* the first of these is 0 */
    size_t passed = 0;
    for (size_t i = 0; i < state->mark_count; i++)
        passed += !ck_wide_less(w->number, numbers + ways_at(marks + i, w->at.level) * limbs, limbs);
    if (!passed) return state->edge;
    ck_wide_pass(w->number, numbers + ways_at(marks + passed - 1, w->at.level) * limbs, limbs);
    return marks[passed - 1].edge;
}

/* One block back. Returns its quotas. The weights add up to more than the number, so one is hit. */
static inline const uint16_t *step_back(walk *w, size_t limbs) {
    const ck_stack *stack = w->stack;
    const uint32_t *numbers = stack->numbers;
    const ck_state *state = stack->states + w->at.state;
    uint32_t weight[CK_MAX_LIMBS];
    for (size_t e = skip(w, state, limbs); e < (size_t)state->edge + state->edge_count; e++) {
        const ck_edge *edge = stack->edges + e;
        const ck_state *source = stack->states + edge->source;
        for (size_t r = edge->rise; r < (size_t)edge->rise + edge->rise_count; r++) {
            const ck_rise *rise = stack->rises + r;
            const uint32_t level = w->at.level - rise->levels; /* below 0, it wraps past `levels` */
            if (level >= source->levels) continue;
            const uint32_t *before = numbers + ((size_t)source->ways + level) * limbs;
            ck_wide_multiply(weight, before, numbers + rise->ways * limbs, limbs);
            if (ck_wide_pass(w->number, weight, limbs)) continue;

            for (const ck_share *share = stack->shares + rise->share;; share++) {
                ck_wide_multiply(weight, before, numbers + share->ways * limbs, limbs);
                if (ck_wide_pass(w->number, weight, limbs)) continue;
                ck_wide_divide(w->number, numbers + share->ways * limbs, limbs);
                w->at.state = edge->source, w->at.level = level;
                return stack->quotas + share->quotas;
            }
        }
    }
    return NULL;
}

void ck_stack_pack(const ck_dealer *dealer, const uint8_t *key, uint64_t number, uint64_t attempt,
                   uint16_t *pack) {
    const ck_shuffle fair = {CK_FISHER_YATES, 0, 1};
    const ck_stack *stack = dealer->stack;
    const ck_route *route = ck_route_of(dealer, number);
    const uint16_t *ends = route->blank + dealer->cards;
    const uint16_t *members = stack->class_cards, *sizes = stack->class_sizes;
    uint16_t rest[CK_MAX_CARDS], row[CK_MAX_CARDS], next[CK_MAX_PLACES] = {0};
    size_t rest_count = 0;
    for (size_t place = 0; place < dealer->places; place++)
        next[place] = (uint16_t)(ends[place] - route->room[place]);

    walk w;
    ck_stream stream;
    w.stack = stack;
    ck_open(&stream, CK_CHACHA20, dealer->kernels, key, number, attempt, CK_STACKING, 0);
    start(&w, &stream);
    ck_open(&stream, CK_CHACHA20, dealer->kernels, key, number, attempt, CK_SHUFFLING, 0);
    for (size_t block = 0; block < stack->block_count; block++) {
        /* Three words hold any count of bridge deals, and a constant lets the loops unroll. */
        const uint16_t *quotas = stack->limbs == 3 ? step_back(&w, 3) : step_back(&w, stack->limbs);
        for (size_t i = 0; i < stack->block_sizes[block]; i++, members += *sizes++) {
            uint16_t *cards = memcpy(rest + rest_count, members, *sizes * sizeof *rest);
            size_t left = *sizes;
            for (size_t seat = 0; seat < stack->seat_count; seat++) {
                for (size_t quota = *quotas++; quota; quota--) {
                    const size_t pick = ck_below(&stream, (uint32_t)left);
                    row[next[stack->seats[seat]]++] = cards[pick];
                    cards[pick] = cards[--left];
                }
            }
            rest_count += left;
        }
    }
    ck_apply(&fair, &stream, rest, rest_count);
    for (size_t place = 0; place < dealer->places; place++) {
        const size_t first = (size_t)ends[place] - route->room[place];
        ck_apply(&fair, &stream, row + first, next[place] - first); /* they came class by class */
        while (next[place] < ends[place]) row[next[place]++] = rest[--rest_count];
    }
    for (size_t i = 0; i < dealer->free_count; i++) pack[i] = row[route->slots[i]];
}
