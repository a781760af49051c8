/* Rules that say what an answer must consist of. An output needs no such check, since it cannot
 * match a well-formed answer without being well formed. */
#ifndef COMPARE_FORMAT_H
#define COMPARE_FORMAT_H

#include "compare/comparer.h"

/* Leaves the answer's reader at the start of what is to be compared. */
bool format_check_answer(struct comparer *comparer, struct error *err);

#endif
