/* The kernels for x86-64 processors with AVX2. */
#include "kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 32
#define KERNEL_TARGET __attribute__((target("avx2,popcnt")))
#define KERNEL_COUNT (size_t) __builtin_popcountll
#define KERNEL_MEET(a, b) (!_mm256_testz_si256((__m256i)(a), (__m256i)(b)))
#include "kernels_template.h"

const struct kernels solver_kernels_avx2 = { .classify = classify, .step = step, .survey = survey };
#endif
