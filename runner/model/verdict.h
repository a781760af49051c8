/* Verdicts, and sets of them. */
#ifndef MODEL_VERDICT_H
#define MODEL_VERDICT_H

#include "base/error.h"

enum verdict {
    VERDICT_NONE, /* not judged: the run was interrupted, or the case is another shard's */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_CE,
    VERDICT_JE, /* the judge's or the jury's fault, never the contestant's */
    VERDICT_SKIP,
    VERDICT_COUNT,
};

typedef unsigned verdict_set;
#define VERDICT_BIT(verdict) (1u << (verdict))
#define VERDICTS_FAILING                                                                           \
    (VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_TLE) | VERDICT_BIT(VERDICT_MLE) |               \
     VERDICT_BIT(VERDICT_OLE) | VERDICT_BIT(VERDICT_RE) | VERDICT_BIT(VERDICT_CE) |                \
     VERDICT_BIT(VERDICT_JE))

static inline bool verdict_is_in(enum verdict verdict, verdict_set set)
{
    return (set & VERDICT_BIT(verdict)) != 0;
}

static inline bool verdict_is_failure(enum verdict verdict)
{
    return verdict_is_in(verdict, VERDICTS_FAILING);
}

/* "AC", "WA" and so on. Reports show a case that was not judged as SKIP. */
const char *verdict_name(enum verdict verdict);

/* In any letter case. */
bool verdict_parse(const char *name, enum verdict *verdict, struct error *err);

#endif
