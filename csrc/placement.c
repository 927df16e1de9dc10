/* The default shuffle. The cards lie in a grid, 4 by 13 for one pack. Each position of the shuffled
 * pack picks a cell, and picks again if that is taken. Rows are padded to a power of two with taken
 * cells, so a few random bits pick a row and a column without bias. */
#include "internal.h"

enum { ROWS = 4, TAKEN = 0xFFFF };

static size_t columns_for(size_t size) { return (size + ROWS - 1) / ROWS; }

/* Returns how many cells the grid has. */
static size_t lay_grid(const uint16_t *pack, size_t size, uint16_t *grid) {
    size_t columns = columns_for(size), width = 1;
    while (width < columns) width *= 2;
    memset(grid, 0xFF, ROWS * width * sizeof *grid);
    for (size_t row = 0; row * columns < size; row++)
        memcpy(grid + row * width, pack + row * columns,
               ck_min(columns, size - row * columns) * sizeof *grid);
    return ROWS * width;
}

static uint64_t cells_with_cards(const uint16_t *grid, size_t cells) {
    uint64_t found = 0;
    while (cells--) found = 2 * found + (grid[cells] != TAKEN);
    return found;
}

/* The same draws as the loop below, with the free cells in a register. It places every card. */
static size_t place_small(ck_stream *stream, const uint16_t *grid, size_t cells, uint16_t *dealt) {
    uint64_t free_cells = cells_with_cards(grid, cells);
    size_t placed = 0;
    while (free_cells & (free_cells - 1)) {
        uint32_t word = stream->next < 128 ? stream->words[stream->next++] : ck_word(stream);
        for (int byte = 0; byte < 4; byte++, word >>= 8) {
            const size_t cell = word & (cells - 1);
            const uint64_t hit = free_cells & (uint64_t)1 << cell;
            dealt[placed] = (uint16_t)cell;
            placed += hit != 0;
            free_cells ^= hit;
        }
    }
    if (free_cells) dealt[placed++] = (uint16_t)ck_lowest_bit(free_cells);
    for (size_t i = 0; i < placed; i++) dealt[i] = grid[dealt[i]];
    return placed;
}

void ck_placement(ck_stream *stream, uint16_t *pack, size_t size) {
    uint16_t grid[CK_MAX_CARDS], dealt[CK_MAX_CARDS + 4];
    const size_t cells = lay_grid(pack, size, grid);
    size_t placed = 0;
    if (cells <= CK_SMALL_PACK && stream->generator == CK_CHACHA20)
        placed = place_small(stream, grid, cells, dealt);

/* No branch: whether a cell is taken cannot be predicted. */
#define PLACE(cell) (dealt[placed] = grid[cell], placed += grid[cell] != TAKEN, grid[cell] = TAKEN)
    while (placed + 1 < size) {
        if (stream->generator != CK_CHACHA20) {
            size_t row = ck_below(stream, ROWS);
            size_t column = ck_below(stream, (uint32_t)columns_for(size));
            PLACE(row * (cells / ROWS) + column);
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

/* The rest makes the same draws for a strip of small packs. Each round gives one more block of its
 * stream to each deal that is not done, so that few random words go to waste. */

int ck_can_place_strips(const ck_dealer *dealer) {
    return dealer->generator == CK_CHACHA20 && dealer->deck_count == 1 && !dealer->stack &&
           dealer->shuffle_count == 1 && dealer->shuffles->kind == CK_PLACEMENT &&
           dealer->shuffles->repeats == 1 && dealer->free_count <= CK_SMALL_PACK;
}

void ck_place_strip(const ck_dealer *dealer, const uint8_t *key, const ck_addresses *addresses,
                    size_t start, uint16_t (*packs)[CK_SMALL_PACK]) {
    const size_t size = dealer->free_count, count = ck_min(CK_STRIP, addresses->count - start);
    uint16_t grid[CK_SMALL_PACK];
    const size_t cells = lay_grid(dealer->free_cards, size, grid);
    const uint64_t all_cells = cells_with_cards(grid, cells);

    /* A lane has a deal that is not done, and `deal_of` says which. */
    uint32_t key_words[8], in[4 * CK_STRIP] = {0}, words[16 * CK_STRIP];
    uint64_t free_cells[CK_STRIP], hits[CK_STRIP];
    size_t deal_of[CK_STRIP], placed[CK_STRIP] = {0};
    for (size_t i = 0; i < 8; i++) key_words[i] = ck_load32(key + 4 * i);
    for (size_t lane = 0; lane < CK_STRIP; lane++) deal_of[lane] = lane, free_cells[lane] = all_cells;

    for (size_t block = 0, open = count, still_open = 0; open; block++, open = still_open) {
        const size_t lanes = (open + 7) / 8 * 8;
        for (size_t lane = 0; lane < open; lane++) {
            const size_t at = start + deal_of[lane];
            in[lane] = (uint32_t)block;
            ck_nonce(in + lanes + lane, lanes, ck_number(addresses, at), ck_attempt(addresses, at));
        }
        dealer->kernels->chacha(key_words, in, words, lanes);
        dealer->kernels->place(words, lanes, (uint32_t)cells - 1, free_cells, hits);
        still_open = 0;
        for (size_t lane = 0; lane < open; lane++) {
            const size_t deal = deal_of[lane];
            const uint64_t left = free_cells[lane];
            uint16_t *next = packs[deal] + placed[deal];
            for (uint64_t bits = hits[lane]; bits; bits &= bits - 1) {
                const size_t byte = ck_lowest_bit(bits);
                *next++ = grid[words[byte / 4 * lanes + lane] >> byte % 4 * 8 & (cells - 1)];
            }
            placed[deal] = (size_t)(next - packs[deal]);
            if (left & (left - 1))
                deal_of[still_open] = deal, free_cells[still_open++] = left;
            else if (left)
                *next = grid[ck_lowest_bit(left)];
        }
    }
}
