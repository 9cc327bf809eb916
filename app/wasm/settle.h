/* Rewrites a newly linked module so that it gives one result in every engine. WebAssembly leaves
 * open the bits of a NaN and how deep calls may go, and this settles both inside the module. */
#ifndef APP_WASM_SETTLE_H
#define APP_WASM_SETTLE_H

#include "internal.h"

/* Appends the rewritten module, without custom sections, to `out`. Functions keep their numbers,
 * and memory and data stay as they are. */
bool wasm_settle(sr_bytes module, sr_writer *out, sr_error *error);

#endif
