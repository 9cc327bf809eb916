/* The engine's memory allocator, which also stands in for libc's. */
#ifndef SR_JAVASCRIPT_HEAP_H
#define SR_JAVASCRIPT_HEAP_H

#include <quickjs.h>

#include <stdbool.h>

#define HEAP_LIMIT_MIB 224

/* For JS_NewRuntime2. */
extern const JSMallocFunctions heap_functions;

/* Forgets every block. The heap starts at `base`, and grows the memory as it needs. */
void heap_reset(uintptr_t base);

/* Whether the script has asked for more than HEAP_LIMIT_MIB. */
bool heap_is_full(void);

#endif
