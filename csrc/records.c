/* From records to rows of bytes, and back. */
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

void ck_seat(const uint8_t *owners, size_t count, size_t cards, size_t places,
             const uint16_t *order, const uint16_t *blank, uint16_t *records) {
    const size_t size = ck_record_size(cards, places), held = blank[cards + places - 1];
    uint16_t next[CK_MAX_PLACES] = {0};
    for (size_t i = 0; i < count; i++, owners += cards, records += size) {
        memcpy(records, blank, size * sizeof *records);
        memcpy(next + 1, blank + cards, (places - 1) * sizeof *next);
        next[0] = 0;
        for (size_t rank = 0; rank < held; rank++) records[next[owners[order[rank]]]++] = order[rank];
    }
}
