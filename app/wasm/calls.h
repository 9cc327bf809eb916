/* A module's call graph: which functions can be on the stack more than once. A call through a
 * pointer may reach any function of its type that is in the table. */
#ifndef APP_WASM_CALLS_H
#define APP_WASM_CALLS_H

#include "internal.h"

/* Sets `recursive` for each function, and `fixed_bytes` to the most that the frames of all the
 * others can take at once. The code has passed wasm_values_follow. */
bool wasm_calls_find_recursion(const sr_wasm_module *module, const uint32_t *frame_bytes,
                               bool *recursive, uint64_t *fixed_bytes, sr_error *error);

#endif
