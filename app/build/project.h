/* What a game's folder holds: its sources, how to compile them, and the files to embed. An optional
 * samerun.json says so; docs/building.md gives its keys and the defaults. */
#ifndef APP_BUILD_PROJECT_H
#define APP_BUILD_PROJECT_H

#include "build/embedded.h"
#include "common/words.h"

#include <sys/stat.h>

#define PROJECT_MANIFEST "samerun.json"

/* Paths are relative to `folder`. Sources are sorted, so that a build does not depend on the order
 * in which a disk lists them. */
typedef struct project {
    char *folder; /* as it was given, without a slash at its end */
    char *name;
    words sources;  /* C and C++ */
    words includes; /* folders */
    words defines;  /* "NAME=value" */
    words flags;    /* for the compiler */
    words link_flags;
    char *assets_folder;
    embedded embedded;

    /* NULL for a game with an SR_GAME, which has none of the rest. */
    const struct game_kind *kind;
    char *entry;
    words args;
    char *title, *help;
    char *keys, *stats;   /* with spaces between their items */
    uint32_t rules, rate; /* 0 for the default */
} project;

/* Fails with SR_ERROR_SYSTEM where a file or folder is missing, and with SR_ERROR_INVALID for a
 * wrong manifest. Either way, free the project. */
bool project_read(const char *folder, project *game, sr_error *error);
void project_free(project *game);

/* Adds the manifest's options for one of the game's sources, for a compiler to which the game's
 * folder is `folder`. SR_MODULE, SR_DEV and Samerun's own headers are left to the caller. */
void project_add_flags(const project *game, const char *folder, bool cxx, words *argv);

/* Whether it has assets or data. If so, embedded_write_source gives one more C file to compile. */
bool project_embeds(const project *game);

bool project_source_is_cxx(const char *source);
bool project_has_cxx(const project *game);

/* Whether `path`, in the game's folder, is of the type S_IFDIR or S_IFREG. */
bool project_has(const project *game, const char *path, mode_t type);

/* Adds the C and C++ files that match a pattern. Returns whether there were any. */
bool project_add_sources(project *game, const char *pattern);

#endif
