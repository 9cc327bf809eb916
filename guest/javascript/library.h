/* The functions of libsamerun that `samerun/sim` calls, for a script inside the engine. */
#ifndef SR_JAVASCRIPT_LIBRARY_H
#define SR_JAVASCRIPT_LIBRARY_H

#include <quickjs.h>

/* An object that is called as the exports of samerun.wasm are: 64-bit integers are bigints, and
 * structs go by address. `view(address, size)` gives an ArrayBuffer over the module's memory. */
JSValue library_create(JSContext *context);

#endif
