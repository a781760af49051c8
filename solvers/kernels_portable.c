/* The kernels for any processor. The compiler turns 16-byte vectors into SSE2 on x86-64, NEON on
 * arm64, and plain words elsewhere. */
#define VECTOR_BYTES 16
#define KERNEL_TARGET
#define KERNEL_COUNT tile_count
#define KERNEL_MEET(a, b) ((((a) & (b))[0] | ((a) & (b))[1]) != 0)
#include "kernels_template.h"

const struct kernels solver_kernels_portable = { .classify = classify,
                                                 .step = step,
                                                 .survey = survey };
