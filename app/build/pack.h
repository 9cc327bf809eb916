/* Appends to a linked module the pack that guest/pack.h reads. */
#ifndef APP_BUILD_PACK_H
#define APP_BUILD_PACK_H

#include "build/project.h"

/* Writes `module` to `out` with the game's pack, or as it is if the game needs none. */
bool pack_append(const project *game, sr_bytes module, sr_writer *out, sr_error *error);

#endif
