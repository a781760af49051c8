/* A built-in rule for comparing an output with its answer. */
#ifndef MODEL_COMPARISON_H
#define MODEL_COMPARISON_H

#include "base/error.h"

enum comparison_mode {
    COMPARISON_TOKENS,
    COMPARISON_LINES,
    COMPARISON_EXACT,
    COMPARISON_UNORDERED,
};

/* Zeroed, it is `tokens`. */
struct comparison {
    enum comparison_mode mode;
    bool ignore_case;
    bool tolerant; /* numbers match within either tolerance */
    double absolute, relative;
};

/* Whether the text is meant as a built-in rule ("tokens", "float:1e-6"), be it well formed or not.
 */
bool comparison_is_named(const char *text);

/* An unknown name gets a suggestion. */
bool comparison_parse(const char *text, struct comparison *comparison, struct error *err);

/* What comparison_parse() takes back, as in comparison_name(&c).text. Rules that can decide
 * differently have different names. */
struct comparison_name {
    char text[160];
} comparison_name(const struct comparison *comparison);

#endif
