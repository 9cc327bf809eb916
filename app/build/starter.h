/* Makes a new game from the SDK's starter. */
#ifndef APP_BUILD_STARTER_H
#define APP_BUILD_STARTER_H

#include <samerun/error.h>
#include <samerun/value.h>

#define STARTER_REPLAY "replays/expert.srr"

/* A game's name from its folder's: "My Game!" gives "my-game". Fails if that leaves nothing, or
 * would drop letters. */
bool starter_name_of(const char *folder, char name[SR_NAME_SIZE], sr_error *error);

/* Writes the source, the manifest and the test. It writes nothing where the folder holds a game, or
 * any file that would be replaced. */
bool starter_write(const char *folder, const char *name, sr_error *error);

/* Builds that game, and records STARTER_REPLAY for its test. */
bool starter_record(const char *folder, sr_error *error);

#endif
