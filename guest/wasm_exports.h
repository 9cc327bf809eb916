/* The exports that every .wasm has but `sr_request`, for the one file of a module that defines
 * `answer`. docs/module-abi.md describes them. */
#ifndef SR_GUEST_WASM_EXPORTS_H
#define SR_GUEST_WASM_EXPORTS_H

#include "game/door.h"

#define EXPORT(name) __attribute__((export_name(name)))

#define EXPORT_OP(name, op)                                                                        \
    EXPORT("sr_" #name) const sr_bytes *sr_export_##name(uint32_t request_size) {                  \
        return answer(op, request_size);                                                           \
    }

#define EXPORT_REQUIRED_OPS                                                                        \
    EXPORT("sr_abi_version") uint32_t sr_export_abi_version(void) {                                \
        return SR_ABI_VERSION;                                                                     \
    }                                                                                              \
    EXPORT_OP(describe, SR_OP_DESCRIBE)                                                            \
    EXPORT_OP(init, SR_OP_INIT)                                                                    \
    EXPORT_OP(step, SR_OP_STEP)                                                                    \
    EXPORT_OP(hash, SR_OP_HASH)                                                                    \
    EXPORT_OP(draw, SR_OP_DRAW)                                                                    \
    EXPORT_OP(save, SR_OP_SAVE)                                                                    \
    EXPORT_OP(load, SR_OP_LOAD)                                                                    \
    EXPORT_OP(values, SR_OP_VALUES)

#endif
