/* Turns a built game, native or wasm, into an sr_game for the runner. */
#ifndef APP_LOADER_LOADER_H
#define APP_LOADER_LOADER_H

#include "internal.h"

#include <samerun/dev.h>
#include <samerun/run.h>

typedef struct loaded_game loaded_game;

/* Loads NAME.so, NAME-dev.so or a .wasm. A folder is built if it is stale, and stands for its
 * development build. A wasm module runs in this process, confined to its own memory, and its traps
 * are errors, as are a native game's crashes; one that nobody vouches for belongs in sandbox.h.
 * Fails with SR_ERROR_SYSTEM where the file is missing. */
loaded_game *loader_open(const char *path, sr_error *error);

/* The same for a short use: a wasm module is ready sooner, and runs more slowly. */
loaded_game *loader_try(const char *path, sr_error *error);

/* The same for runs that only step forward, and never draw or save. A wasm module is not tracked:
 * it has no write barrier, and is the very code that the sandbox runs, compiled once for both. */
loaded_game *loader_open_plain(const char *path, sr_error *error);
loaded_game *loader_try_plain(const char *path, sr_error *error);
loaded_game *loader_try_module(sr_bytes wasm, bool is_tracked, sr_error *error);

void loader_close(loaded_game *loaded);

/* Both last until loader_close. The game can run many times at once, on any threads. */
const sr_game *loader_game(const loaded_game *loaded);
const sr_description *loader_description(const loaded_game *loaded);

/* Sends this thread's events of a development build to `sink`. Returns false for other builds. */
bool loader_set_sink(loaded_game *loaded, sr_dev_sink sink, void *user);

#endif
