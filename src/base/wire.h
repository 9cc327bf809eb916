/* Little-endian bytes in and out. Both ends fail softly: after running out, reads give zeros and
 * writes do nothing, so that callers check once, at the end. */
#ifndef SR_BASE_WIRE_H
#define SR_BASE_WIRE_H

#include <samerun/base.h>

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define SR_LITTLE_ENDIAN 0
#else
#define SR_LITTLE_ENDIAN 1
#endif

static inline uint64_t sr_load_le(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
#if SR_LITTLE_ENDIAN
    memcpy(&value, bytes, size);
#else
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
#endif
    return value;
}

static inline void sr_store_le(uint8_t *bytes, uint64_t value, size_t size) {
#if SR_LITTLE_ENDIAN
    memcpy(bytes, &value, size);
#else
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
#endif
}

/* ---- Writing ---- */

/* All zeros is an empty writer that grows on the heap. */
typedef struct sr_writer {
    uint8_t *data;
    size_t size, capacity;
    bool fixed;  /* `data` is the caller's and cannot grow */
    bool failed; /* out of room or memory */
} sr_writer;

static inline sr_writer sr_writer_over(void *memory, size_t capacity) {
    return (sr_writer){.data = memory, .capacity = capacity, .fixed = true};
}

/* Makes sure that `extra` more bytes fit without another allocation. */
bool sr_writer_reserve(sr_writer *out, size_t extra);
void sr_writer_free(sr_writer *out);

static inline void sr_writer_clear(sr_writer *out) {
    out->size = 0;
    out->failed = false;
}

static inline sr_bytes sr_writer_bytes(const sr_writer *out) {
    return (sr_bytes){out->data, out->size};
}

/* Appends `size` > 0 bytes for the caller to fill, or returns NULL. */
static inline uint8_t *sr_put_space(sr_writer *out, size_t size) {
    if (size > out->capacity - out->size && !sr_writer_reserve(out, size)) {
        return NULL;
    }
    out->size += size;
    return out->data + out->size - size;
}

static inline void sr_put_le(sr_writer *out, uint64_t value, size_t size) {
    uint8_t *space = sr_put_space(out, size);
    if (space) {
        sr_store_le(space, value, size);
    }
}

static inline void sr_put_u8(sr_writer *out, uint32_t value) {
    sr_put_le(out, value, 1);
}

static inline void sr_put_u16(sr_writer *out, uint32_t value) {
    sr_put_le(out, value, 2);
}

static inline void sr_put_u32(sr_writer *out, uint32_t value) {
    sr_put_le(out, value, 4);
}

static inline void sr_put_u64(sr_writer *out, uint64_t value) {
    sr_put_le(out, value, 8);
}

void sr_put_raw(sr_writer *out, const void *bytes, size_t size);
/* LEB128; the signed kind in zigzag order. */
void sr_put_varint(sr_writer *out, uint64_t value);
void sr_put_signed(sr_writer *out, int64_t value);
/* A varint length, then the bytes. NULL text is written as empty. */
void sr_put_blob(sr_writer *out, const void *bytes, size_t size);
void sr_put_text(sr_writer *out, const char *text);

/* ---- Reading ---- */

typedef struct sr_reader {
    const uint8_t *data;
    size_t left;
    bool failed; /* ran out, or met something malformed */
} sr_reader;

static inline sr_reader sr_reader_over(sr_bytes bytes) {
    return (sr_reader){.data = bytes.data, .left = bytes.size};
}

/* Whether everything was read, and nothing more. */
static inline bool sr_reader_done(const sr_reader *in) {
    return !in->failed && in->left == 0;
}

/* The next `size` bytes, or none. */
static inline sr_bytes sr_get_raw(sr_reader *in, size_t size) {
    sr_bytes bytes = {in->data, 0};
    if (size > in->left) {
        in->failed = true;
        in->left = 0;
    } else if (size > 0) {
        bytes.size = size;
        in->data += size;
        in->left -= size;
    }
    return bytes;
}

static inline uint64_t sr_get_le(sr_reader *in, size_t size) {
    sr_bytes bytes = sr_get_raw(in, size);
    return bytes.size == size ? sr_load_le(bytes.data, size) : 0;
}

static inline uint8_t sr_get_u8(sr_reader *in) {
    return (uint8_t)sr_get_le(in, 1);
}

static inline uint16_t sr_get_u16(sr_reader *in) {
    return (uint16_t)sr_get_le(in, 2);
}

static inline uint32_t sr_get_u32(sr_reader *in) {
    return (uint32_t)sr_get_le(in, 4);
}

static inline uint64_t sr_get_u64(sr_reader *in) {
    return sr_get_le(in, 8);
}

/* Only the shortest form of a number is accepted. */
uint64_t sr_get_varint(sr_reader *in);
int64_t sr_get_signed(sr_reader *in);
/* A varint that fails the reader, and reads as 0, above `max`. */
uint32_t sr_get_bounded(sr_reader *in, uint32_t max);
sr_bytes sr_get_blob(sr_reader *in);
/* Copies a blob as a C string; fails the reader if it holds a NUL or does not fit. */
void sr_get_text(sr_reader *in, char *text, size_t capacity);

#endif
