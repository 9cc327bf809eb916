/* The two folders that the programs keep their things in.
 *
 * The SDK is share/samerun, in the build folder or in an install:
 *   include/     the public headers
 *   src/         the library's sources and xxhash.h
 *   lib/native/  libsamerun.a, libsamerun-dev.a, the module glue for each, samerun-sandbox
 *   lib/wasm/    the same for wasm, libc's stand-ins, and the flags for clang and zig
 *   lib/wasm2c/  what is compiled around a translated module
 *   starter/     what `samerun new` copies
 *   web/         the browser host and the pages */
#ifndef APP_COMMON_SDK_H
#define APP_COMMON_SDK_H

#include <samerun/error.h>

/* The SDK's absolute path: $SAMERUN_SDK, or share/samerun beside or above this program. It lasts
 * for good. NULL, with SR_ERROR_SYSTEM, if there is none. */
const char *sdk_folder(sr_error *error);

/* Makes the folder `part` of this user's cache, which anyone may empty at any time, and returns its
 * path, to be freed. The cache is $SAMERUN_CACHE, systemd's $CACHE_DIRECTORY,
 * $XDG_CACHE_HOME/samerun or ~/.cache/samerun. */
char *cache_folder(const char *part, sr_error *error);

/* Waits until no other thread or process holds `folder`. Returns a descriptor to close when done,
 * or -1. */
int folder_lock(const char *folder, sr_error *error);

#endif
