/* The kinds of game that "kind" in samerun.json can name. Each is a memory game whose descriptor
 * comes from a library of the SDK, so nothing but the build knows one kind from another. */
#ifndef APP_BUILD_KINDS_H
#define APP_BUILD_KINDS_H

#include "build/project.h"

#include <stdio.h>

/* What a kind adds to the build of NAME.wasm, which is the only file that its games have. */
typedef struct kind_plan {
    /* Given. */
    const char *sdk;
    const char *work; /* a folder for files that the kind makes; it lasts between builds */
    FILE *log;

    words compile_flags; /* for each of the game's sources, before the manifest's */
    words sources;       /* absolute; compiled as the game's are */
    words libraries;     /* files, linked after the game's objects */
    words link_flags;
    words tool; /* a command that is run after the link, with "LINKED -o RESULT" added */
    const char *spin_export; /* with a tool: what a loop that only waits must call; wasm/spins.h */
} kind_plan;

/* What to do about an error of the compiler or the linker. */
typedef struct kind_hint {
    const char *pattern; /* an extended regular expression */
    const char *advice;
} kind_hint;

typedef struct game_kind {
    const char *name;
    bool has_sources; /* whether its games are C or C++ */

    /* Fills in the plan. It may add to `game->embedded`, and set `game->entry`. */
    bool (*plan)(project *game, kind_plan *plan, sr_error *error);

    const kind_hint *hints; /* the first that matches is given; ends with NULLs; optional */
} game_kind;

extern const game_kind sdl2_kind;

/* Adds the manifest's "title", "help", "keys" and "stats" to the pack's extras, under those names.
 * The last two have spaces between their items. */
bool game_kind_embed_texts(project *game, const kind_plan *plan, sr_error *error);

/* Appends to the error any advice that the kind has on what the tools have `said`. */
void game_kind_explain(const game_kind *kind, const char *said, sr_error *error);

/* NULL, with the names that there are, if there is no such kind. */
const game_kind *game_kind_find(const char *name, sr_error *error);

#endif
