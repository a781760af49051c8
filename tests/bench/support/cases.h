/* Folders of tiny cases, N.in and N.ans from 0. */
#ifndef SUPPORT_CASES_H
#define SUPPORT_CASES_H

#include <stddef.h>

struct case_path {
    char text[64];
};

struct case_path case_path(const char *folder, size_t number, const char *extension);

void case_write(const char *folder, size_t number, const char *input, const char *answer);

/* Of the problem keys, with a board of 2 by 2 in each. */
void cases_make(const char *folder, size_t count);

/* The same as hard links to a few files, for folders that would take minutes to write. */
void cases_link(const char *folder, size_t count);

#endif
