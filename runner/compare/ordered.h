/* Rules under which the order counts. Where the texts differ, these mark the place. */
#ifndef COMPARE_ORDERED_H
#define COMPARE_ORDERED_H

#include "compare/comparer.h"

bool ordered_match_bytes(struct comparer *comparer);
bool ordered_match_tokens(struct comparer *comparer);

#endif
