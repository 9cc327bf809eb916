/* JavaScript games are built and checked by the npm package's command, which the SDK holds. */
#ifndef APP_BUILD_JAVASCRIPT_H
#define APP_BUILD_JAVASCRIPT_H

#include "build/build.h"

/* Whether a path is a JavaScript game's folder, or the .wasm that was built from one. */
bool javascript_is_game(const char *path);

/* As build_game. It gives NAME.wasm and NAME-dev.wasm. */
bool javascript_build(const build_desc *desc, build_result *result, sr_error *error);

/* Replaces this program with the package's command. It returns only if that fails. */
bool javascript_exec(const words *arguments, sr_error *error);

#endif
