/* Compiles the rest of a file for AVX2. None of that may run unless kernels.c has offered it. */

/* clang-cl declares only the intrinsics of the processor that it was told to build for. */
#if defined(__clang__) && defined(_MSC_VER) && !defined(__AVX2__)
#define __AVX__ 1
#define __AVX2__ 1
#define __SSSE3__ 1
#define __SSE4_1__ 1
#endif
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define STORE(address, value) _mm256_storeu_si256((__m256i *)(address), value)
