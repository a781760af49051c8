/* The kernels for x86-64 processors with AVX2. */
#include "kernels.h"

#ifdef __x86_64__
#define VECTOR_BYTES 32
#define KERNEL_TARGET __attribute__((target("avx2,popcnt")))
#define KERNEL_COUNT (size_t) __builtin_popcountll
#include "kernels_template.h"

const struct kernels solver_kernels_avx2 = { .classify = classify, .advance = advance };
#endif
