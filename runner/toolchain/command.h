/* A user's own command, made to work from a scratch folder. */
#ifndef TOOLCHAIN_COMMAND_H
#define TOOLCHAIN_COMMAND_H

#include "toolchain/build.h"
#include "toolchain/tool.h"

/* What may stand around a file's name inside a word, as in sh -c 'cat a.txt|./b'. */
#define COMMAND_SEPARATORS " \t\n=:,;|&<>()'\""

struct command_request {
    const struct texts *words;
    const char *folder; /* that its paths start from */
    const struct hidden *hidden;
    /* Asked about a hidden file that a word names, which is readable unless it is a case's. */
    bool (*is_case)(const void *context, const char *path);
    const void *context;
};

/* Fills a build's words, environment, links and access. */
bool command_prepare(struct arena *arena, struct tools *tools,
                     const struct command_request *request, struct build *build, struct error *err);

#endif
