/* A folder of files, written as one input so that the fuzzer can change names and contents alike.
 *
 *     p                         lines before the first file: the target's operands
 *     >>> p/init.yml            a file, up to the next such line
 *     archive: data.zip
 *     >>> p/data.zip/1.in       an entry of a zip
 *     >>> p/empty/              a folder
 *     >>> p/2.in -> p/1.in      a link; both names start from the top
 */
#ifndef FUZZ_TREE_H
#define FUZZ_TREE_H

#include "base/error.h"
#include "fuzz.h"

struct tree {
    const char *folder;    /* real */
    struct texts operands; /* none of them leads out of the folder */
    int former_fd, descriptors;
};

/* Writes the files, and makes their folder the current one. Whatever the input, nothing lands or
 * leads outside it. */
struct tree tree_plant(struct arena *arena, struct input input);

/* Goes back, empties the temporary folder, and requires that no descriptor was left open. */
void tree_fell(struct tree *tree);
#define SCOPED_TREE __attribute__((cleanup(tree_fell))) struct tree

/* Requires that a text for users names no folder that a zip was unpacked to. Takes NULL. */
void tree_check_text(const char *text);

/* And that an error says something, and blames the input: the machine is sound. */
void tree_check_error(const struct error *err);

#endif
