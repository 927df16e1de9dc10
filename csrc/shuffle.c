/* The shuffles that put a whole pack in order. Position 0 is the top. */
#include "internal.h"

enum { ROWS = 4, TAKEN = 0xFFFF };

/* The same draws as the loop in `placement`, with the free cells in a register. */
static size_t place_small(ck_stream *stream, const uint16_t *grid, size_t cells,
                          uint64_t free_cells, uint16_t *dealt) {
    size_t placed = 0;
    unsigned next = stream->next;
    while (free_cells & (free_cells - 1)) {
        uint32_t word;
        if (next < 128) {
            word = stream->words[next++];
        } else {
            stream->next = next;
            word = ck_word(stream);
            next = stream->next;
        }
        for (int byte = 0; byte < 4; byte++, word >>= 8) {
            const size_t cell = word & (cells - 1);
            const uint64_t hit = free_cells & (uint64_t)1 << cell;
            dealt[placed] = (uint16_t)cell;
            placed += hit != 0;
            free_cells ^= hit;
        }
    }
    stream->next = next;
    if (free_cells) {
        uint16_t last = 0;
        for (unsigned step = 32; step; step /= 2)
            last = (uint16_t)(last + (free_cells >> (last + step) != 0) * step);
        dealt[placed++] = last;
    }
    for (size_t i = 0; i < placed; i++) dealt[i] = grid[dealt[i]];
    return placed;
}

/* The cards lie in a grid, 4 by 13 for one pack. Each position of the shuffled pack picks a
 * cell, and picks again if that is taken. Rows are padded to a power of two with taken cells,
 * so a few random bits pick a row and a column without bias. */
static void placement(ck_stream *stream, uint16_t *pack, size_t size) {
    uint16_t grid[CK_MAX_CARDS], dealt[CK_MAX_CARDS + 4];
    size_t columns = (size + ROWS - 1) / ROWS, width = 1, placed = 0;
    while (width < columns) width *= 2;
    size_t cells = ROWS * width;
    memset(grid, 0xFF, cells * sizeof *grid);
    uint64_t free_cells = 0; /* for a small grid */
    for (size_t row = 0; row * columns < size; row++) {
        const size_t cards = ck_min(columns, size - row * columns);
        memcpy(grid + row * width, pack + row * columns, cards * sizeof *grid);
        if (cells <= 64) free_cells |= (((uint64_t)1 << cards) - 1) << row * width;
    }

/* No branch: whether a cell is taken cannot be predicted. */
#define PLACE(cell) (dealt[placed] = grid[cell], placed += grid[cell] != TAKEN, grid[cell] = TAKEN)
    if (cells <= 64 && stream->generator == CK_CHACHA20)
        placed = place_small(stream, grid, cells, free_cells, dealt);
    while (placed + 1 < size) {
        if (stream->generator != CK_CHACHA20) {
            size_t row = ck_below(stream, ROWS);
            size_t column = ck_below(stream, (uint32_t)columns);
            PLACE(row * width + column);
            continue;
        }
        uint32_t word = stream->next < 128 ? stream->words[stream->next++] : ck_word(stream);
        PLACE(word & (cells - 1));
        if (cells <= 256) PLACE(word >> 8 & (cells - 1));
        PLACE(word >> 16 & (cells - 1));
        if (cells <= 256) PLACE(word >> 24 & (cells - 1));
    }
    /* The last position has one cell left, and would only spend draws on finding it. */
    for (size_t cell = 0; placed < size; cell++) PLACE(cell);
#undef PLACE
    memcpy(pack, dealt, size * sizeof *pack);
}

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
        case CK_PLACEMENT: placement(stream, pack, size); break;
        case CK_FISHER_YATES: fisher_yates(stream, pack, size); break;
        case CK_NAIVE_SWAP: naive_swap(stream, pack, size); break;
        case CK_RIFFLE: riffle(stream, pack, size); break;
        case CK_OVERHAND: overhand(stream, pack, size, shuffle->parameter); break;
        case CK_CUT: cut(stream, pack, size); break;
        case CK_NONE: break;
        }
    }
}
