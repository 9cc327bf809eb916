/* The author's code as the instrumenter has mapped it, and how much of it the runs have reached. */
#ifndef APP_CHECK_COVERAGE_H
#define APP_CHECK_COVERAGE_H

#include "check/check.h"
#include "check/trials.h"

typedef struct code_block {
    uint32_t id;
    const char *symbol, *function; /* of the function that it is in */
    const owned_file *file;
    const char *lines; /* numbers, parted by tabs */
    bool has_run;      /* in `init` or `step` */
} code_block;

/* All zeros is an empty one. */
typedef struct code_map {
    code_block *blocks; /* by rising id */
    size_t block_count;
    json_t *mentions; /* for each symbol of the game, an object whose keys it mentions */
    bool has_floats, has_library_fusing;
    words texts;
} code_map;

void code_map_read(code_map *code, workshop *shop, const program *built);
void code_map_free(code_map *code);

/* Whether the game has a function of that name, in place of the C library's. */
bool code_map_defines(const code_map *code, const char *symbol);

/* Whether its descriptor or its constructors can lead to a function that reaches files or the
 * system. */
bool code_map_uses_system(const code_map *code);

/* Adds the blocks that a watching trial ran. */
void coverage_add(code_map *code, const trial *played);

bool coverage_has_line(const code_map *code, check_place place);

/* Whether every block has run that `init` and `step` can lead to. */
bool coverage_is_whole(const code_map *code);

/* Writes the ids of the blocks that have run, for probe/shims/steer.c. */
bool coverage_write(const code_map *code, const char *path, sr_error *error);

void coverage_report(const code_map *code, check_report *report);

#endif
