/* Reads a solver's input line by line, and says where and why it is malformed.
 *
 * A byte-order mark, carriage returns, blanks around words, empty lines and a missing last newline
 * are all accepted. Lines are counted only once there is an error to report. */
#ifndef SOLVERS_CURSOR_H
#define SOLVERS_CURSOR_H

#include "task.h"

struct cursor {
    struct task *task;
    const char *at;
    const char *end;
};

struct word {
    const char *start;
    size_t size;
};

/* Input bytes made fit for a message: shortened, quoted, and printable. */
struct quotation {
    char text[72];
};

/* A cursor at the first word of the task's input. */
struct cursor cursor_open(struct task *task);

/* The next word of this line; of size 0 at the line's end. */
struct word cursor_word(struct cursor *cursor);

/* Reads a number from 1 to `max` on this line. `name` is as in "the number of rows". */
bool cursor_number(struct cursor *cursor, const char *name, uint32_t max, uint32_t *number);

/* Moves to the first word of the next line that has one. False, with no error recorded, if this
 * line holds another word. */
bool cursor_try_next_line(struct cursor *cursor);

/* The same, but another word is an error. `last` names what should have ended the line. */
bool cursor_next_line(struct cursor *cursor, const char *last);

/* Checks that nothing is left. `last` names what should have ended the input. */
bool cursor_finish(struct cursor *cursor, const char *last);

/* Records SOLVER_BAD_INPUT for the line that holds `where`. Returns false. */
__attribute__((format(printf, 3, 4))) bool
cursor_reject(const struct cursor *cursor, const char *where, const char *format, ...);

struct quotation cursor_quote(struct word word);

#endif
