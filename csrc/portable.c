/* The kernels in plain C, for any processor. */
#include "internal.h"

#define KERNEL(name) ck_##name##_portable

/* Card by card: a lane's bit is made into 0 or -1, which masks the card's weight. */
static void sum_terms(const ck_term *terms, size_t count, const ck_block *block, size_t at,
                      int16_t *restrict sums) {
    memset(sums, 0, CK_STRIP * sizeof *sums);
    for (const ck_term *term = terms; term < terms + count; term++) {
        const uint16_t *restrict plane = block->planes[term->plane] + at;
        for (unsigned card = 0; card < 4; card++) {
            const int16_t weight = term->weights[1 << card];
            const uint16_t bit = (uint16_t)(1u << (term->shift + card));
            if (!weight) continue;
            for (size_t i = 0; i < CK_STRIP; i++)
                sums[i] = (int16_t)(sums[i] + (weight & -((plane[i] & bit) == bit)));
        }
    }
}

#include "plain_steps.h"
#include "direct_kernel.h"
#include "gather_kernel.h"
#include "placement_kernel.h"
#include "program_kernel.h"
