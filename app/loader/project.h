/* What a game's folder holds: its sources, how to compile them, and the files to embed. An optional
 * samerun.json says so; docs/building.md gives its keys and the defaults. */
#ifndef APP_LOADER_PROJECT_H
#define APP_LOADER_PROJECT_H

#include "common/words.h"

#define PROJECT_ASSET_TABLE "sr_embedded_assets"

/* Paths are relative to `folder`. Sources and assets are sorted, so that a build does not depend on
 * the order in which a disk lists them. */
typedef struct project {
    char *folder; /* as it was given, without a slash at its end */
    char *name;
    words sources;  /* C and C++ */
    words includes; /* folders */
    words defines;  /* "NAME=value" */
    char *assets_folder;
    words assets;                 /* relative to `assets_folder` */
    words data_names, data_paths; /* each file becomes `const sr_bytes NAME` */
} project;

/* Fails with SR_ERROR_SYSTEM where a file or folder is missing, and with SR_ERROR_INVALID for a
 * wrong manifest. Either way, free the project. */
bool project_read(const char *folder, project *game, sr_error *error);
void project_free(project *game);

/* Adds the -I and -D options of the game's sources, for a compiler to which the game's folder is
 * `folder`. SR_MODULE, SR_DEV and Samerun's own headers are left to the caller. */
void project_add_flags(const project *game, const char *folder, words *argv);

/* Whether it has assets or data. If so, project_write_embedded gives one more C file to compile. */
bool project_embeds(const project *game);
bool project_write_embedded(const project *game, const char *path, sr_error *error);

bool project_source_is_cxx(const char *source);
bool project_has_cxx(const project *game);

#endif
