/* The table of kernels, and which of its rows this machine can run. */
#include "internal.h"

#if defined(CK_X86) && defined(_MSC_VER)
#include <intrin.h>

static void cpuid(int leaf, unsigned *registers) { __cpuidex((int *)registers, leaf, 0); }
static unsigned saved_state(void) { return (unsigned)_xgetbv(0); }

#elif defined(CK_X86) && defined(__GNUC__)
#include <cpuid.h>

static void cpuid(int leaf, unsigned *registers) {
    __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

static unsigned saved_state(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

enum { AVX2 = 1, AVX512 = 2 };

/* An instruction set counts only if the operating system saves its registers too. */
static unsigned features(void) {
#ifdef CK_X86
    enum { OSXSAVE_AND_AVX = 3 << 27, XMM_AND_YMM = 6, MASKS_AND_ZMM = 7 << 5, HAS_AVX2 = 1 << 5 };
    const unsigned f_dq_bw_vl = 3u << 16 | 3u << 30;
    unsigned registers[4];
    cpuid(0, registers);
    if (registers[0] < 7) return 0;
    cpuid(1, registers);
    if ((registers[2] & OSXSAVE_AND_AVX) != OSXSAVE_AND_AVX) return 0;
    if ((saved_state() & XMM_AND_YMM) != XMM_AND_YMM) return 0;
    cpuid(7, registers);
    const int wide = (saved_state() & MASKS_AND_ZMM) == MASKS_AND_ZMM &&
                     (registers[1] & f_dq_bw_vl) == f_dq_bw_vl;
    return (registers[1] & HAS_AVX2 ? AVX2 : 0) | (wide ? AVX512 : 0);
#else
    return 0;
#endif
}

#define ROW(row, needs) \
    {#row, needs, ck_chacha_##row, ck_direct_##row, ck_gather_##row, ck_place_##row, ck_run_##row}

static const ck_kernels table[] = {
#ifdef CK_X86
    ROW(avx512, AVX2 | AVX512),
    ROW(avx2, AVX2),
#endif
#ifdef CK_ARM64
    ROW(neon, 0),
#endif
#ifdef __wasm_simd128__
    ROW(wasm, 0),
#endif
    ROW(portable, 0),
};

const ck_kernels *ck_kernel_row(size_t index) {
    const unsigned present = features();
    for (size_t row = 0; row < sizeof table / sizeof *table; row++)
        if (!(table[row].needs & ~present) && !index--) return table + row;
    return NULL;
}

const char *ck_kernel_name(const ck_kernels *kernels) { return kernels->name; }
