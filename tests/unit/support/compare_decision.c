#include "compare_decision.h"

enum decision decide(struct comparer *comparer, const struct comparison *rule,
                     const struct buffer *texts, struct difference *difference)
{
    struct source answer = source_from_memory("answer", texts[ANSWER].data, texts[ANSWER].size);
    struct source output = source_from_memory("output", texts[OUTPUT].data, texts[OUTPUT].size);
    struct error err;
    if (!compare(comparer, rule, &answer, &output, difference, &err))
        return UNDECIDED;
    return difference->found ? REJECTED : ACCEPTED;
}
