/* Passing quickly over what surely matches. */
#ifndef COMPARE_SKIP_H
#define COMPARE_SKIP_H

#include "compare/comparer.h"

/* Both readers stand before a gap, at the start or at the end of a token. It moves them, within
 * their windows, to a later pair of token ends up to which all matches, or leaves them. */
void skip_matching(struct comparer *comparer);

/* The same for up to `most` numbers well within the tolerance, which may also be at hand on both
 * sides. Tells whether it passed any. */
bool skip_close_numbers(struct comparer *comparer, size_t most);

#endif
