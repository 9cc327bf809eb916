/* Finds the expressions whose operands the language lets a compiler evaluate in any order, and
 * works out the opposite of the order that clang chose. */
#ifndef APP_CHECK_IR_ORDER_H
#define APP_CHECK_IR_ORDER_H

#include "check/ir/text.h"

/* The instructions from `first` to `last` of a block. Only the last one's result is used later. */
typedef struct open_expression {
    size_t first, last;
    size_t *reversed; /* the same indices in the other order, to be freed */
    int location;     /* of the operator or call that leaves the order open */
    span type;        /* of the last result; empty if nothing uses it */
} open_expression;

/* Returns them in order, to be freed. They do not overlap. */
open_expression *ir_find_open_expressions(const ir_module *module, const ir_function *function,
                                          const ir_block *block, bool is_cxx, size_t *count);

#endif
