/* Follows the values of one function, to find the floats whose bits can be seen.
 *
 * Only arithmetic makes a NaN whose bits an engine may choose. A float that was loaded, passed in
 * or reinterpreted must keep its bits, since it may be an integer in a union. So it is a result of
 * arithmetic that is made canonical, and only if it can reach a store, a reinterpretation, the sign
 * of copysign, a global, a call or the caller without further arithmetic. */
#ifndef APP_WASM_VALUES_H
#define APP_WASM_VALUES_H

#include "internal.h"

typedef struct wasm_values {
    bool *seen;             /* for each byte of the code: an instruction there has such a result */
    uint32_t most_operands; /* on its stack at once */
} wasm_values;

/* SR_WASM_F32 or SR_WASM_F64 for an instruction that may make a NaN, else SR_WASM_NOTHING. */
sr_wasm_value_type wasm_arithmetic_type(uint32_t op);

/* Free `seen` either way. Success also shows that every call names a function or a type. */
bool wasm_values_follow(const sr_wasm_module *module, const sr_wasm_function *function,
                        wasm_values *values, sr_error *error);

#endif
