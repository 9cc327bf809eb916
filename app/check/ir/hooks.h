/* Writes one instruction, with the calls to the probe that go around it. */
#ifndef APP_CHECK_IR_HOOKS_H
#define APP_CHECK_IR_HOOKS_H

#include "check/ir/instrument.h"
#include "check/ir/text.h"

#include <stdio.h>

typedef struct ir_writer {
    const instrument_job *job;
    const ir_module *module;
    const ir_function *function;
    FILE *code, *globals, *map;
    unsigned next_name; /* for "%sr.N" and "@sr.N" */
    uint32_t next_id;   /* of blocks and comparisons */
    int location;       /* of what is written next, or -1 */
    bool has_floats, has_library_fusing;
} ir_writer;

/* Writes one instruction, at the writer's location. */
void ir_write(ir_writer *out, const char *format, ...) SR_PRINTF(2);

void ir_write_hooked(ir_writer *out, const ir_instruction *made);

/* The declarations that go at the module's end. */
extern const char ir_hook_declarations[];

#endif
