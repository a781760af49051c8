#include "model/comparison.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/units.h"

static const char *const names[] = { "tokens",        "lines", "exact", "unordered",
                                     "tokens-nocase", "float", NULL };

bool comparison_is_named(const char *text)
{
    return text_is_one_of(text, names) || text_after(text, "float:");
}

bool comparison_parse(const char *text, struct comparison *comparison, struct error *err)
{
    *comparison = (struct comparison){ .ignore_case = text_equal(text, "tokens-nocase") };
    if (!comparison_is_named(text))
        return error_unknown(err, "checker", text, names);
    for (enum comparison_mode mode = 0; mode <= COMPARISON_UNORDERED; mode++) {
        if (text_equal(text, names[mode]))
            comparison->mode = mode;
    }
    if (!text_after(text, "float"))
        return true;
    double tolerance = 1e-6;
    const char *given = text_after(text, "float:");
    if (given && !units_parse_number(given, &tolerance, err))
        return false;
    if (tolerance < 0 || tolerance >= 1)
        return error_input(err, "tolerance %s is not between 0 and 1; did you mean 1e-6?", given);
    comparison->tolerant = true;
    comparison->absolute = comparison->relative = tolerance;
    return true;
}

struct comparison_name comparison_name(const struct comparison *comparison)
{
    struct comparison_name name;
    if (comparison->tolerant)
        snprintf(name.text, sizeof name.text, "float:%.15g", comparison->absolute);
    else
        snprintf(name.text, sizeof name.text, "%s",
                 comparison->ignore_case ? "tokens-nocase" : names[comparison->mode]);
    return name;
}
