/* Rules under which the order does not count. */
#ifndef COMPARE_UNORDERED_H
#define COMPARE_UNORDERED_H

#include "compare/comparer.h"

/* Tokens, or lines of tokens. False if the system gives no random key. */
bool unordered_compare_items(struct comparer *comparer, struct difference *difference,
                             struct error *err);

void unordered_compare_characters(struct comparer *comparer, struct difference *difference);

#endif
