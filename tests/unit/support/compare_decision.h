/* The streaming comparison, in the reference's terms. */
#ifndef SUPPORT_COMPARE_DECISION_H
#define SUPPORT_COMPARE_DECISION_H

#include "compare/comparer.h"
#include "compare_reference.h"

/* `texts` has one for each side. */
enum decision decide(struct comparer *comparer, const struct comparison *rule,
                     const struct buffer *texts, struct difference *difference);

#endif
