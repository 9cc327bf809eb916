/* The types that are not structs, between memory and their canonical form. */
#ifndef SR_STATE_SCALAR_H
#define SR_STATE_SCALAR_H

#include "base/wire.h"

#include <samerun/value.h>

static inline bool sr_type_is_scalar(sr_type type) {
    return type >= SR_TYPE_BOOL && type <= SR_TYPE_F64;
}

static inline bool sr_type_is_integer(sr_type type) {
    return type >= SR_TYPE_I8 && type <= SR_TYPE_U64;
}

static inline bool sr_type_is_float(sr_type type) {
    return type == SR_TYPE_F32 || type == SR_TYPE_F64;
}

/* Whether memory holds the canonical bytes as they are. */
static inline bool sr_type_is_plain(sr_type type) {
    return type <= SR_TYPE_U8 || (SR_LITTLE_ENDIAN && !sr_type_is_float(type));
}

size_t sr_type_size(sr_type type);

/* As sr_value.bits. `memory` need not be aligned. */
uint64_t sr_scalar_read(sr_type type, const void *memory);
void sr_scalar_write(sr_type type, void *memory, uint64_t bits);

/* Writes the canonical bytes of `size` bytes' worth of values. */
void sr_scalars_encode(sr_type type, const uint8_t *memory, size_t size, uint8_t *canonical);

#endif
