/* From records to rows of numbers, and back. */
#include "internal.h"

void ck_narrow(const uint16_t *records, size_t count, size_t cards, size_t places, uint8_t *out) {
    for (size_t i = 0; i < count; i++) {
        const uint16_t *restrict from = records + i * ck_record_size(cards, places);
        uint8_t *restrict to = out + i * cards;
        for (size_t slot = 0; slot < cards; slot++) to[slot] = (uint8_t)from[slot];
    }
}

void ck_owners(const uint16_t *records, size_t count, size_t cards, size_t places, uint8_t *out) {
    for (size_t i = 0; i < count; i++, records += ck_record_size(cards, places), out += cards)
        for (size_t place = 0, slot = 0; place < places; place++)
            for (const size_t end = records[cards + place]; slot < end; slot++) {
                const size_t card = records[slot] & CK_INDEX;
                if (card < cards) out[card] = (uint8_t)place;
            }
}

void ck_weigh_top(const uint16_t *records, size_t count, size_t cards, size_t places, size_t place,
                  size_t top, const int32_t *weights, int32_t *out) {
    for (size_t i = 0; i < count; i++, records += ck_record_size(cards, places)) {
        const size_t start = place ? records[cards + place - 1] : 0;
        out[i] = 0;
        for (size_t slot = start; slot < ck_min(start + top, records[cards + place]); slot++)
            if ((records[slot] & CK_INDEX) < cards) out[i] += weights[records[slot] & CK_INDEX];
    }
}

void ck_seat(const ck_seating *seating, const uint8_t *key, const ck_addresses *addresses,
             const uint8_t *owners, uint16_t *records) {
    const ck_shuffle fair = {CK_FISHER_YATES, 0, 1};
    const size_t cards = seating->cards, places = seating->places;
    const size_t size = ck_record_size(cards, places);
    const uint16_t *order = seating->order, *ends = seating->blank + cards;
    uint16_t next[CK_MAX_PLACES];
    for (size_t i = 0; i < addresses->count; i++, owners += cards, records += size) {
        memcpy(records, seating->blank, size * sizeof *records);
        for (size_t place = 0; place < places; place++) next[place] = place ? ends[place - 1] : 0;
        for (size_t rank = 0; rank < ends[places - 1]; rank++)
            records[next[owners[order[rank]]]++] = order[rank];
        for (size_t place = 0, start = 0; place < places; start = ends[place++]) {
            if (seating->sorted[place] || ends[place] - start < 2) continue;
            ck_stream stream;
            ck_open(&stream, CK_CHACHA20, seating->kernels, key, ck_number(addresses, i),
                    ck_attempt(addresses, i), CK_WORLDS, (uint32_t)(place + 1) * CK_PLACE_BLOCKS);
            ck_apply(&fair, &stream, records + start, ends[place] - start);
        }
    }
}
