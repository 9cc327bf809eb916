/* samerun.wasm is the library and this glue, which spares JavaScript every struct's layout.
 * Functions that take only numbers and pointers are exported as they are: see exports.txt.
 *
 * An answer is a row of fields in one buffer, which lasts until the next answer. A number is an
 * i64; bytes and text are a number, then that many bytes. src/core.js reads them. */
#ifndef WEB_WASM_GLUE_H
#define WEB_WASM_GLUE_H

#include "base/wire.h"

#include <samerun/replay.h>

#ifdef __wasm__
#define WEB_EXPORT(name) __attribute__((export_name(#name))) name
#define WEB_IMPORT(name) __attribute__((import_module("door"), import_name(#name))) name
#else
#define WEB_EXPORT(name) name
#define WEB_IMPORT(name) name
#endif

/* Where every call leaves its failure. */
extern sr_error web_error;

void answer_begin(void);
void answer_number(int64_t number);
void answer_bytes(sr_bytes bytes);
void answer_text(const char *text);
void answer_result(const sr_result *result);
void answer_verdict(const sr_verdict *verdict);

/* The answer's address, or NULL with web_error set. */
const uint8_t *answer_end(void);

/* A sink for controls, and the list of what it has got since answer_begin. All those changes are
 * of one event, whose time JavaScript knows. */
void answer_change(void *user, int64_t time_ns, int channel, int value);
const uint8_t *end_changes(void);

/* A whole answer of just these bytes; NULL if there are none, which is how the library fails. */
const uint8_t *answer_unless_empty(sr_bytes bytes);

#endif
