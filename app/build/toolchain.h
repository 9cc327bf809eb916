/* Which compilers build a game. */
#ifndef APP_BUILD_TOOLCHAIN_H
#define APP_BUILD_TOOLCHAIN_H

#include "common/words.h"

/* Adds the start of a command: $CC or $CXX, which may be several words, as in "ccache gcc". */
void toolchain_add_native(bool cxx, words *argv);

/* The same for wasm: $SAMERUN_WASM_CC, which names zig or a clang, or else clang, or zig where
 * there is no clang. Either takes clang's options. */
void toolchain_add_wasm(const char *sdk, bool cxx, words *argv);

#endif
