/* Reads a game's samerun.json. */
#ifndef APP_BUILD_MANIFEST_H
#define APP_BUILD_MANIFEST_H

#include "build/project.h"

/* Sets what the manifest in `game->folder` names, and no default. */
bool manifest_read(project *game, sr_error *error);

#endif
