/* Clang gives ?:, && and || blocks of their own, in the middle of an expression. */
#ifndef APP_CHECK_IR_CONDITIONALS_H
#define APP_CHECK_IR_CONDITIONALS_H

#include "check/ir/text.h"

/* Joins each such run of blocks into one, so that an expression lies in one block. The inner labels
 * become instructions, "%NAME = label". They, the inner branches and the phis have `control` set.
 */
void ir_join_conditionals(ir_function *function);

#endif
