#include "base/wire.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 256,
    VARINT_BITS = 7,
    VARINT_MORE = 0x80
};

bool sr_writer_reserve(sr_writer *out, size_t extra) {
    if (extra <= out->capacity - out->size) {
        return true;
    }
    if (out->fixed || extra > SIZE_MAX / 2 - out->size) {
        out->failed = true;
        return false;
    }
    size_t capacity = out->capacity ? 2 * out->capacity : FIRST_CAPACITY;
    if (capacity < out->size + extra) {
        capacity = out->size + extra;
    }
    uint8_t *data = realloc(out->data, capacity);
    if (!data) {
        out->failed = true;
        return false;
    }
    out->data = data;
    out->capacity = capacity;
    return true;
}

void sr_writer_free(sr_writer *out) {
    if (!out->fixed) {
        free(out->data);
    }
    *out = (sr_writer){0};
}

void sr_put_raw(sr_writer *out, const void *bytes, size_t size) {
    uint8_t *space = size > 0 ? sr_put_space(out, size) : NULL;
    if (space) {
        memcpy(space, bytes, size);
    }
}

void sr_put_varint(sr_writer *out, uint64_t value) {
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        sr_put_u8(out, (uint8_t)(value | VARINT_MORE));
    }
    sr_put_u8(out, (uint8_t)value);
}

void sr_put_signed(sr_writer *out, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    sr_put_varint(out, value < 0 ? ~doubled : doubled);
}

void sr_put_blob(sr_writer *out, const void *bytes, size_t size) {
    sr_put_varint(out, size);
    sr_put_raw(out, bytes, size);
}

void sr_put_text(sr_writer *out, const char *text) {
    sr_put_blob(out, text, text ? strlen(text) : 0);
}

uint64_t sr_get_varint(sr_reader *in) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += VARINT_BITS) {
        uint8_t byte = sr_get_u8(in);
        uint64_t bits = byte & (VARINT_MORE - 1u);
        bool overlong = byte == 0 && shift > 0;
        bool overflows = (bits << shift) >> shift != bits;
        if (in->failed || overlong || overflows) {
            break;
        }
        value |= bits << shift;
        if (byte < VARINT_MORE) {
            return value;
        }
    }
    in->failed = true;
    return 0;
}

int64_t sr_get_signed(sr_reader *in) {
    uint64_t zigzag = sr_get_varint(in);
    int64_t half = (int64_t)(zigzag >> 1);
    return (zigzag & 1) ? -half - 1 : half;
}

uint32_t sr_get_bounded(sr_reader *in, uint32_t max) {
    uint64_t value = sr_get_varint(in);
    if (value > max) {
        in->failed = true;
        return 0;
    }
    return (uint32_t)value;
}

sr_bytes sr_get_blob(sr_reader *in) {
    return sr_get_raw(in, sr_get_bounded(in, UINT32_MAX));
}

void sr_get_text(sr_reader *in, char *text, size_t capacity) {
    sr_bytes bytes = sr_get_blob(in);
    text[0] = '\0';
    if (bytes.size == 0) {
        return;
    }
    if (bytes.size >= capacity || memchr(bytes.data, 0, bytes.size)) {
        in->failed = true;
        return;
    }
    memcpy(text, bytes.data, bytes.size);
    text[bytes.size] = '\0';
}
