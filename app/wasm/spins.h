/* Finds the loops that only wait, such as `while (!done) {}`. A module has one real thread, so
 * nothing would ever end such a loop, unless it lets the others of its program take a turn. */
#ifndef APP_WASM_SPINS_H
#define APP_WASM_SPINS_H

#include "internal.h"

/* Appends the module to `out`, with a call in each repeat of a loop that changes nothing. `export`
 * names the function to call, which takes and returns nothing. */
bool wasm_spins_add_calls(sr_bytes module, const char *export, sr_writer *out, sr_error *error);

#endif
