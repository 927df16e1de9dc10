/* Compiles the rest of a file for AVX-512. None of that may run unless kernels.c has offered it. */

/* clang-cl declares only the intrinsics of the processor that it was told to build for. */
#if defined(__clang__) && defined(_MSC_VER) && !defined(__AVX512BW__)
#define __AVX__ 1
#define __AVX2__ 1
#define __SSSE3__ 1
#define __SSE4_1__ 1
#define __AVX512F__ 1
#define __AVX512BW__ 1
#define __AVX512DQ__ 1
#define __AVX512VL__ 1
#endif
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))), \
                             apply_to = function)
#pragma clang attribute(__attribute__((min_vector_width(512))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl,prefer-vector-width=512")
#endif

#define LOAD(address) _mm512_loadu_si512((const void *)(address))
#define STORE(address, value) _mm512_storeu_si512((void *)(address), value)
