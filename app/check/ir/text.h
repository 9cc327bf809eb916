/* Reads LLVM's textual IR as clang's front end writes it, as far as the instrumenter needs to. It
 * is read as text so that whichever clang the user has will do; what is not understood is passed on
 * as it stands. */
#ifndef APP_CHECK_IR_TEXT_H
#define APP_CHECK_IR_TEXT_H

#include "check/owners.h"

#define IR_MAX_OPERANDS 4

/* A part of a line. Print it with "%.*s" and SPAN(). */
typedef struct span {
    const char *start;
    int length;
} span;

#define SPAN(part) (part).length, (part).start

typedef struct ir_instruction {
    const char *text;
    span result; /* "%name", or empty */
    span body;   /* from the opcode up to the attachments */
    span opcode;
    span callee; /* without its "@"; empty unless this is a direct call */
    /* Between commas. They start after the opcode and its flags, or in a call's parentheses. */
    span operands[IR_MAX_OPERANDS];
    int location;      /* the number of its DILocation, or -1 */
    bool is_auto_init; /* it fills a local that has no initialiser */
    size_t control;    /* in a joined conditional, 1 + the index at which that starts; else 0 */
} ir_instruction;

typedef struct ir_block {
    span label, last_label;       /* they differ once conditionals are joined */
    ir_instruction *instructions; /* the last is its terminator */
    size_t count;
} ir_block;

typedef struct ir_function {
    const char *header;
    span name;
    int subprogram; /* the number of its DISubprogram, or -1 */
    const owned_file *file;
    ir_block *blocks;
    size_t block_count;
    words texts; /* of instructions that have been added */
} ir_function;

typedef struct ir_module {
    char **lines; /* with each instruction on one */
    size_t line_count;
    const char **nodes; /* metadata, by number */
    size_t node_count;
    words declared; /* sorted: the functions that it does not define */
    owners *files;
} ir_module;

/* Splits `text` in place. */
void ir_module_read(ir_module *module, char *text, owners *files);
void ir_module_free(ir_module *module);
bool ir_module_declares(const ir_module *module, const char *name);

/* The number after "KEY: " or "KEY: !" in a metadata node, or -1. */
int ir_node_number(const ir_module *module, int node, const char *key);
span ir_node_text(const ir_module *module, int node, const char *key);

/* Reads the function whose "define" is at `*line`, and moves that to its closing brace. */
void ir_function_read(const ir_module *module, size_t *line, ir_function *function);
void ir_function_free(ir_function *function);

/* Whether an operand ends with the name of one of the function's locals. */
bool ir_function_has_local(const ir_function *function, span operand);

ir_instruction ir_instruction_read(const char *text);

/* Finds the next name that starts with `sigil` ('%' or '@') in `*rest`, and moves past it. */
bool ir_next_name(span *rest, char sigil, span *name);
bool ir_mentions(span text, span name);

/* The type that an operand starts with, and the value that it ends with if that is one word. */
span ir_type_of(span operand);
span ir_value_of(span operand);
bool ir_is_pointer(span type);

/* The width of an integer type, or 0. */
int ir_integer_bits(span type);

span span_of(const char *text);
bool span_is(span part, const char *text);
bool span_equals(span a, span b);
bool span_starts(span part, const char *text);

/* Whether it is one of the words in a list that has a space before and after each. */
bool span_is_in(span part, const char *list);

#endif
