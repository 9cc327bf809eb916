#include "state/scalar.h"

#include <samerun/fx.h>

#include <inttypes.h>
#include <stdio.h>

#define F32_INFINITY UINT32_C(0x7F800000)
#define F32_NAN UINT32_C(0x7FC00000)
#define F64_INFINITY UINT64_C(0x7FF0000000000000)
#define F64_NAN UINT64_C(0x7FF8000000000000)

size_t sr_type_size(sr_type type) {
    static const uint8_t sizes[] = {
        [SR_TYPE_BOOL] = 1, [SR_TYPE_I8] = 1,  [SR_TYPE_U8] = 1,  [SR_TYPE_I16] = 2,
        [SR_TYPE_U16] = 2,  [SR_TYPE_I32] = 4, [SR_TYPE_U32] = 4, [SR_TYPE_I64] = 8,
        [SR_TYPE_U64] = 8,  [SR_TYPE_FX] = 8,  [SR_TYPE_F32] = 4, [SR_TYPE_F64] = 8,
    };
    return sr_type_is_scalar(type) ? sizes[type] : 0;
}

static uint32_t canonical_f32(uint32_t bits) {
    return (bits & (uint32_t)INT32_MAX) > F32_INFINITY ? F32_NAN : bits;
}

static uint64_t canonical_f64(uint64_t bits) {
    return (bits & (uint64_t)INT64_MAX) > F64_INFINITY ? F64_NAN : bits;
}

static uint16_t read_u16(const void *memory) {
    uint16_t value;
    memcpy(&value, memory, sizeof value);
    return value;
}

static uint32_t read_u32(const void *memory) {
    uint32_t value;
    memcpy(&value, memory, sizeof value);
    return value;
}

static uint64_t read_u64(const void *memory) {
    uint64_t value;
    memcpy(&value, memory, sizeof value);
    return value;
}

uint64_t sr_scalar_read(sr_type type, const void *memory) {
    switch (type) {
    case SR_TYPE_BOOL:
    case SR_TYPE_U8:
        return *(const uint8_t *)memory;
    case SR_TYPE_I8:
        return (uint64_t)(int64_t) * (const int8_t *)memory;
    case SR_TYPE_U16:
        return read_u16(memory);
    case SR_TYPE_I16:
        return (uint64_t)(int64_t)(int16_t)read_u16(memory);
    case SR_TYPE_U32:
        return read_u32(memory);
    case SR_TYPE_I32:
        return (uint64_t)(int64_t)(int32_t)read_u32(memory);
    case SR_TYPE_F32:
        return canonical_f32(read_u32(memory));
    case SR_TYPE_F64:
        return canonical_f64(read_u64(memory));
    default:
        return read_u64(memory);
    }
}

void sr_scalar_write(sr_type type, void *memory, uint64_t bits) {
    size_t size = sr_type_size(type);
    size_t low_bytes_at = SR_LITTLE_ENDIAN ? 0 : sizeof bits - size;
    memcpy(memory, (const uint8_t *)&bits + low_bytes_at, size);
}

void sr_scalars_encode(sr_type type, const uint8_t *memory, size_t size, uint8_t *canonical) {
    /* Floats have loops of their own, which compilers vectorise. */
    if (type == SR_TYPE_F32) {
        for (size_t at = 0; at < size; at += sizeof(float)) {
            sr_store_le(canonical + at, canonical_f32(read_u32(memory + at)), sizeof(float));
        }
    } else if (type == SR_TYPE_F64) {
        for (size_t at = 0; at < size; at += sizeof(double)) {
            sr_store_le(canonical + at, canonical_f64(read_u64(memory + at)), sizeof(double));
        }
    } else {
        size_t width = sr_type_size(type);
        for (size_t at = 0; at < size; at += width) {
            sr_store_le(canonical + at, sr_scalar_read(type, memory + at), width);
        }
    }
}

double sr_value_to_double(const sr_value *value) {
    float narrow;
    double wide;
    switch (value->type) {
    case SR_TYPE_F32:
        sr_scalar_write(SR_TYPE_F32, &narrow, value->bits);
        return narrow;
    case SR_TYPE_F64:
        sr_scalar_write(SR_TYPE_F64, &wide, value->bits);
        return wide;
    case SR_TYPE_FX:
        return sr_fx_to_double((sr_fx)value->bits);
    case SR_TYPE_U64:
        return (double)value->bits;
    default:
        return (double)(int64_t)value->bits;
    }
}

int64_t sr_value_floor(const sr_value *value) {
    if (value->type == SR_TYPE_FX) {
        return sr_fx_to_int((sr_fx)value->bits);
    }
    if (!sr_type_is_float(value->type)) {
        return value->type == SR_TYPE_U64 && value->bits > INT64_MAX ? INT64_MAX
                                                                     : (int64_t)value->bits;
    }
    const double limit = 0x1p63;
    double real = sr_value_to_double(value);
    if (!(real > -limit && real < limit)) {
        return real > 0 ? INT64_MAX : real < 0 ? INT64_MIN : 0;
    }
    int64_t toward_zero = (int64_t)real;
    return (double)toward_zero > real ? toward_zero - 1 : toward_zero;
}

const char *sr_value_format(const sr_value *value, char text[SR_VALUE_TEXT_SIZE]) {
    _Static_assert(SR_FX_TEXT_SIZE <= SR_VALUE_TEXT_SIZE, "a value's text holds any sr_fx");
    if (value->type == SR_TYPE_FX) {
        sr_fx_format((sr_fx)value->bits, text);
    } else if (sr_type_is_float(value->type)) {
        int digits = value->type == SR_TYPE_F32 ? 9 : 17;
        snprintf(text, SR_VALUE_TEXT_SIZE, "%.*g", digits, sr_value_to_double(value));
    } else if (value->type == SR_TYPE_U64) {
        snprintf(text, SR_VALUE_TEXT_SIZE, "%" PRIu64, value->bits);
    } else {
        snprintf(text, SR_VALUE_TEXT_SIZE, "%" PRId64, (int64_t)value->bits);
    }
    return text;
}
