/* A wasm module, read far enough to be written again with other code. It is not validated: an
 * engine or wasm-validate does that to the result. */
#ifndef SR_REWRITE_MODULE_H
#define SR_REWRITE_MODULE_H

#include "rewrite/instruction.h"

#define SR_WASM_PAGE_BYTES 65536u
#define SR_WASM_MAX_LOCALS 50000u

/* A module that traps for too deep a recursion first writes this u32, "deep", at address 0, the
 * far end of its stack. No engine's trap could tell the host why. */
#define SR_TOO_DEEP_MARK UINT32_C(0x70656564)
#define SR_TOO_DEEP_TEXT "it recursed too deeply"

typedef enum sr_wasm_section {
    SR_WASM_CUSTOM,
    SR_WASM_TYPES,
    SR_WASM_IMPORTS,
    SR_WASM_FUNCTIONS,
    SR_WASM_TABLES,
    SR_WASM_MEMORIES,
    SR_WASM_GLOBALS,
    SR_WASM_EXPORTS,
    SR_WASM_START,
    SR_WASM_ELEMENTS,
    SR_WASM_CODE,
    SR_WASM_DATA,
    SR_WASM_DATA_COUNT,
    SR_WASM_SECTION_KINDS
} sr_wasm_section;

#define SR_WASM_FUNCTION_TYPE 0x60

/* A byte for each value. */
typedef struct sr_wasm_type {
    sr_bytes params, results;
} sr_wasm_type;

typedef struct sr_wasm_function {
    uint32_t type;
    uint32_t local_count; /* its parameters included */
    sr_bytes locals;      /* a list of groups: a count and a type each */
    sr_bytes code;
} sr_wasm_function;

/* It points into the bytes that it was read from. */
typedef struct sr_wasm_module {
    sr_bytes sections[SR_WASM_SECTION_KINDS]; /* `data` is NULL for one that is not there */
    sr_wasm_type *types;
    sr_wasm_function *functions;
    uint32_t type_count, function_count;
} sr_wasm_module;

/* Fills in `sections` alone, with the last of the custom ones. */
bool sr_wasm_find_sections(sr_bytes bytes, sr_bytes sections[SR_WASM_SECTION_KINDS],
                           sr_error *error);

/* Reads a module that has no imports. Free it either way. */
bool sr_wasm_module_read(sr_wasm_module *module, sr_bytes bytes, sr_error *error);
/* The same for one that may have imports. `functions` leaves them out, but a call counts them. */
bool sr_wasm_module_read_any(sr_wasm_module *module, sr_bytes bytes, sr_error *error);
void sr_wasm_module_free(sr_wasm_module *module);

/* Appends a module of these sections, without a custom one. */
void sr_wasm_put_module(sr_writer *out, const sr_bytes sections[SR_WASM_SECTION_KINDS]);

/* The length of a list; 0 for a section that is not there. */
uint32_t sr_wasm_get_count(sr_reader *in);
sr_bytes sr_wasm_get_sized(sr_reader *in);

/* The bits of a constant expression: a segment's place, or a global's first value. */
uint64_t sr_wasm_get_constant(sr_reader *in);

/* Writes a list again with a count that is `extra` higher, for the caller to append to. */
void sr_wasm_put_longer_list(sr_writer *out, sr_bytes list, uint32_t extra);

/* Starts a function's body: its own locals, and after them one of each type in `extra`. */
void sr_wasm_put_locals(sr_writer *out, sr_bytes locals, sr_bytes extra);

/* Moves what `body` holds to the end of a code section, and passes on a failure of it. */
void sr_wasm_put_body(sr_writer *code, sr_writer *body);

#endif
