/* One block of the placement shuffle, for many small packs. Each of a lane's 64 random bytes picks
 * a cell, and takes it if it is free. Each row of the kernel table includes this file. */

void KERNEL(place)(const uint32_t *restrict words, size_t lanes, uint32_t last_cell,
                   uint64_t *restrict free_cells, uint64_t *restrict hits) {
    for (size_t lane = 0; lane < lanes; lane++) hits[lane] = 0;
    for (unsigned word = 0; word < 16; word++, words += lanes) {
        for (size_t lane = 0; lane < lanes; lane++) {
            uint64_t bytes = words[lane], left = free_cells[lane], found = 0;
            for (unsigned byte = 0; byte < 4; byte++, bytes >>= 8) {
                const uint64_t cell = bytes & last_cell, hit = left >> cell & 1;
                left ^= hit << cell;
                found |= hit << byte;
            }
            free_cells[lane] = left;
            hits[lane] |= found << 4 * word;
        }
    }
}
