/* Steps of the kernels, as loops over a strip that compilers vectorise. */

/* What remains of each lane's current word, as two halves: 16-bit multiplies are the cheap ones. */
typedef struct {
    uint16_t high[CK_STRIP], low[CK_STRIP];
} halves;

static inline void split(const uint32_t *restrict word, halves *restrict rest) {
    for (size_t i = 0; i < CK_STRIP; i++) {
        rest->high[i] = (uint16_t)(word[i] >> 16);
        rest->low[i] = (uint16_t)word[i];
    }
}

/* The high half alone flags a few lanes too many; the exact code settles them. */
static inline void flag(const halves *restrict rest, uint16_t limit, uint16_t *restrict rejected) {
    for (size_t i = 0; i < CK_STRIP; i++) rejected[i] |= (uint16_t)-(rest->high[i] <= limit);
}

#ifndef HIGH_HALF
#define HIGH_HALF(value, bound, small) (uint16_t)((uint32_t)(value) * (bound) >> 16)
#endif

/* word * bound, in halves: the bits above 32 are the draw, and the rest stay for the next one. */
static inline void draw(halves *restrict rest, uint16_t bound, int16_t *restrict draws, int small) {
    uint16_t *high = rest->high, *low = rest->low;
    /* Compilers use the 16-bit multiply only if both sides come from arrays. */
    uint16_t bounds[CK_STRIP];
    for (size_t i = 0; i < CK_STRIP; i++) bounds[i] = bound;
    (void)small; /* a row may take a short cut where every draw fits in a byte */
    for (size_t i = 0; i < CK_STRIP; i++) {
#ifdef WHOLE_PRODUCTS
        const uint32_t lower = (uint32_t)low[i] * bounds[i];
        const uint32_t upper = (uint32_t)high[i] * bounds[i] + (lower >> 16);
        draws[i] = (int16_t)(upper >> 16), high[i] = (uint16_t)upper, low[i] = (uint16_t)lower;
#else
        uint16_t carry = HIGH_HALF(low[i], bounds[i], small);
        uint16_t top = HIGH_HALF(high[i], bounds[i], small);
        uint16_t middle = (uint16_t)((uint32_t)high[i] * bounds[i] + carry);
        draws[i] = (int16_t)(top + (middle < carry));
        low[i] = (uint16_t)((uint32_t)low[i] * bounds[i]);
        high[i] = middle;
#endif
    }
}

/* Offers a place 16 cards, or 8. `before` holds those that earlier places took. A comparison is
 * made into 0 or -1, which both uses up room and masks the card's bit. */
static inline void fill(const int16_t (*restrict draws)[CK_STRIP], int16_t *restrict room,
                        uint16_t *restrict before, uint16_t *restrict plane, int all, int small) {
    (void)small;
    for (size_t i = 0; i < CK_STRIP; i++) {
        int16_t left = room[i], fits;
        uint16_t taken = 0;
#define CARD(bit) \
    (fits = (int16_t)-(draws[bit][i] < left), left += fits, taken |= (uint16_t)(fits & 1 << (bit)))
#define FOUR(bit) (CARD(bit), CARD(bit + 1), CARD(bit + 2), CARD(bit + 3))
        FOUR(0), FOUR(4);
        if (all) FOUR(8), FOUR(12);
#undef FOUR
#undef CARD
        room[i] = left;
        plane[i] = taken ^ before[i];
        before[i] = taken;
    }
}

/* An index outside the table takes the nearest end. */
static inline void look_up(const int32_t *restrict table, int32_t last,
                           const int32_t *restrict index, int32_t *restrict out) {
    /* In one loop, compilers would branch on each index. */
    for (size_t i = 0; i < CK_STRIP; i++) {
        const int32_t at = index[i] < last ? index[i] : last;
        out[i] = at < 0 ? 0 : at;
    }
    for (size_t i = 0; i < CK_STRIP; i++) out[i] = table[out[i]];
}
