/* Fills in a template for each deal of a batch. */
#include "internal.h"

/* Copying a fixed 16 bytes is one instruction; whatever is too much gets overwritten. */
static inline char *put(char *out, const char *bytes, const ck_text *text, size_t wanted) {
    const size_t size = text->size;
    if (size <= 16)
        memcpy(out, bytes + text->start, 16);
    else if (wanted)
        memcpy(out, bytes + text->start, size);
    return out + size * wanted;
}

/* Where all texts have one size, no copy has to wait to learn where the last one ended. */
static char *put_hand(char *out, const char *bytes, const ck_text *texts, size_t size,
                      const uint16_t *card, const uint16_t *end) {
    for (; size && card < end; card++, out += size)
        memcpy(out, bytes + texts[*card & CK_INDEX].start, 16);
    for (; card < end; card++) out = put(out, bytes, texts + (*card & CK_INDEX), 1);
    return out;
}

/* At most 64 cards. Most are not held, so it finds the others before it writes any. */
static char *put_held(char *out, const char *bytes, const ck_text *texts, size_t size, size_t count,
                      const uint16_t *place_of, size_t place) {
    uint64_t held = 0;
    while (count--) held = 2 * held + (place_of[texts[count].card] == place);
    for (; size && held; held &= held - 1, out += size)
        memcpy(out, bytes + texts[ck_lowest_bit(held)].start, 16);
    for (; held; held &= held - 1) out = put(out, bytes, texts + ck_lowest_bit(held), 1);
    return out;
}

static char *put_number(char *out, uint64_t number) {
    char digits[20];
    size_t count = 0;
    do digits[count++] = (char)('0' + number % 10);
    while (number /= 10);
    while (count) *out++ = digits[--count];
    return out;
}

/* Byte by byte: memcmp's wide loads stall on text that has only just been stored. */
static int ends_with(const char *begin, const char *end, const char *text, size_t size) {
    while (size && end > begin && end[-1] == text[size - 1]) end--, size--;
    return !size;
}

static char *render(const ck_template *form, const ck_part *part, uint64_t number,
                    const uint16_t *record, const char **columns, char *out) {
    const char *const begin = out, *const bytes = form->bytes;
    const uint16_t *ends = record + form->cards;
    uint16_t place_of[CK_MAX_CARDS + 1];
    int owners_known = 0;
    for (; part->kind != CK_END; part++) {
        const ck_text *text = form->texts + part->text;
        const size_t source = part->source, count = part->count;
        switch (part->kind) {
        case CK_TEXT: out = put(out, bytes, text, 1); break;
        case CK_NUMBER: out = put_number(out, number); break;
        case CK_HAND:
            out = put_hand(out, bytes, text, part->size, record + (source ? ends[source - 1] : 0),
                           record + ends[source]);
            break;
        case CK_SHOWN:
            for (size_t slot = source ? ends[source - 1] : 0, end = ends[source]; slot < end;
                 slot++)
                out = put(out, bytes, text + (record[slot] & CK_INDEX), record[slot] >> 15);
            break;
        case CK_HELD:
            if (!owners_known++) {
                memset(place_of, 0xFF, form->cards * sizeof *place_of);
                for (size_t place = 0, slot = 0; place < form->places; place++)
                    for (; slot < ends[place]; slot++)
                        place_of[record[slot] & CK_INDEX] = (uint16_t)place;
            }
            for (size_t i = 0; i < count; i += 64)
                out = put_held(out, bytes, text + i, part->size, ck_min(64, count - i), place_of,
                               source);
            break;
        case CK_COLUMN: {
            const size_t size = strlen(columns[source]);
            memcpy(out, columns[source], size);
            columns[source] += size + 1;
            out += size;
            break;
        }
        case CK_TRIM:
            if (ends_with(begin, out, bytes + text->start, text->size)) out -= text->size;
            break;
        }
    }
    return out;
}

size_t ck_render(const ck_template *form, const ck_addresses *addresses, const uint16_t *records,
                 const uint8_t *choices, const char **columns, char *out) {
    char *end = out;
    for (size_t i = 0; i < addresses->count; i++)
        end = render(form, form->parts + form->variants[choices ? choices[i] : 0],
                     ck_number(addresses, i), records + i * ck_record_size(form->cards, form->places),
                     columns, end);
    return (size_t)(end - out);
}
