/* The shuffles that put a whole pack in order. Position 0 is the top. */
#include "internal.h"

static void swap(uint16_t *pack, size_t a, size_t b) {
    uint16_t card = pack[a];
    pack[a] = pack[b];
    pack[b] = card;
}

static void fisher_yates(ck_stream *stream, uint16_t *pack, size_t size) {
    for (size_t i = 0; i + 1 < size; i++) swap(pack, i, i + ck_below(stream, (uint32_t)(size - i)));
}

static void naive_swap(ck_stream *stream, uint16_t *pack, size_t size) {
    for (size_t i = 0; i < size; i++) swap(pack, i, ck_below(stream, (uint32_t)size));
}

/* Gilbert-Shannon-Reeds: a fair bit says which half fills each position. */
static void riffle(ck_stream *stream, uint16_t *pack, size_t size) {
    uint16_t before[CK_MAX_CARDS];
    uint8_t from_bottom[CK_MAX_CARDS];
    size_t top = 0, bottom = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits = i % 8 ? bits >> 1 : ck_below(stream, 256);
        from_bottom[i] = bits & 1;
        bottom += !from_bottom[i];
    }
    memcpy(before, pack, size * sizeof *pack);
    for (size_t i = 0; i < size; i++) {
        size_t bit = from_bottom[i];
        pack[i] = before[top + bit * (bottom - top)];
        bottom += bit;
        top += 1 - bit;
    }
}

static void overhand(ck_stream *stream, uint16_t *pack, size_t size, uint32_t one_in) {
    uint16_t before[CK_MAX_CARDS];
    memcpy(before, pack, size * sizeof *pack);
    for (size_t start = 0, end = 1; end <= size; end++) {
        if (end < size && ck_below(stream, one_in)) continue;
        memcpy(pack + size - end, before + start, (end - start) * sizeof *pack);
        start = end;
    }
}

static void cut(ck_stream *stream, uint16_t *pack, size_t size) {
    uint16_t top[CK_MAX_CARDS];
    size_t lifted = 1 + (size_t)ck_below(stream, (uint32_t)size - 1);
    memcpy(top, pack, lifted * sizeof *pack);
    memmove(pack, pack + lifted, (size - lifted) * sizeof *pack);
    memcpy(pack + size - lifted, top, lifted * sizeof *pack);
}

void ck_apply(const ck_shuffle *shuffle, ck_stream *stream, uint16_t *pack, size_t size) {
    if (size < 2) return;
    for (uint32_t i = 0; i < shuffle->repeats; i++) {
        switch (shuffle->kind) {
        case CK_PLACEMENT: ck_placement(stream, pack, size); break;
        case CK_FISHER_YATES: fisher_yates(stream, pack, size); break;
        case CK_NAIVE_SWAP: naive_swap(stream, pack, size); break;
        case CK_RIFFLE: riffle(stream, pack, size); break;
        case CK_OVERHAND: overhand(stream, pack, size, shuffle->parameter); break;
        case CK_CUT: cut(stream, pack, size); break;
        case CK_NONE: break;
        }
    }
}
