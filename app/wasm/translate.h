/* Turns a module's code into a native library: wasm-validate, wasm2c and a C compiler. */
#ifndef APP_WASM_TRANSLATE_H
#define APP_WASM_TRANSLATE_H

#include "common/words.h"

typedef enum wasm_tier {
    WASM_QUICK, /* ready several times sooner, and slower by as much */
    WASM_OPTIMISED
} wasm_tier;

/* Adds all but the code that decides what the library will be. */
bool wasm_translate_recipe(wasm_tier tier, words *recipe, sr_error *error);

/* Leaves game.so in the folder `work`, which must exist. Fails with SR_ERROR_BAD_GAME where the
 * module is at fault. */
bool wasm_translate(sr_bytes code, wasm_tier tier, const char *work, sr_error *error);

#endif
