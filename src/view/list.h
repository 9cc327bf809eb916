/* The draw list's bytes, as its writer and its reader share them. See docs/draw-list.md. */
#ifndef SR_VIEW_LIST_H
#define SR_VIEW_LIST_H

#include "base/wire.h"

#include <samerun/picture.h>

#include <math.h>

#define SR_LIST_MAGIC 0x4c445253u /* "SRDL" */
#define SR_LIST_HEADER_BYTES 40
#define SR_LIST_CUT 1u        /* in the header's flags */
#define SR_LIST_MOUSE_SHIFT 1 /* likewise: two bits of sr_mouse_mode */
#define SR_LIST_PIXEL_BYTES 4
#define SR_LIST_POINT_BYTES 8
#define SR_LIST_STAMP_BYTES 24

/* No number in a list is larger, so that painters can add and multiply them freely. */
#define SR_LIST_MAX_NUMBER 1e12f

/* Commands that only change the reader's brush. The others are numbered by sr_shape_kind. */
enum {
    SR_LIST_TRANSFORM = 17,
    SR_LIST_ALPHA = 18,
    SR_LIST_ADDITIVE = 19,
    SR_LIST_OPS = SR_SHAPE_STAMPS + 1
};

#define SR_LIST_MAX_NUMBERS 8
#define SR_LIST_MAX_WORDS 2

typedef enum sr_list_tail {
    SR_LIST_NO_TAIL,
    SR_LIST_POINTS, /* a u16 count, then pairs of f32 */
    SR_LIST_TEXT,   /* a u8 count, then bytes */
    SR_LIST_BYTES,  /* as many as the first word says */
    SR_LIST_PIXELS  /* as many as the first word says: columns, and rows from bit 16 */
} sr_list_tail;

/* A command is its op byte, `numbers` f32, `words` u32 and its tail. */
typedef struct sr_list_layout {
    uint8_t numbers, words;
    uint8_t lengths; /* a bit for each number that may not be negative */
    sr_list_tail tail;
} sr_list_layout;

SR_MAYBE_UNUSED static const sr_list_layout sr_list_layouts[SR_LIST_OPS] = {
    [SR_SHAPE_RECT] = {4, 1, 0x0c, SR_LIST_NO_TAIL},
    [SR_SHAPE_ROUND_RECT] = {5, 1, 0x1c, SR_LIST_NO_TAIL},
    [SR_SHAPE_CIRCLE] = {3, 1, 0x04, SR_LIST_NO_TAIL},
    [SR_SHAPE_RING] = {4, 1, 0x0c, SR_LIST_NO_TAIL},
    [SR_SHAPE_POLYLINE] = {1, 1, 0x01, SR_LIST_POINTS},
    [SR_SHAPE_POLYGON] = {0, 1, 0, SR_LIST_POINTS},
    [SR_SHAPE_GRADIENT] = {4, 2, 0x0c, SR_LIST_NO_TAIL},
    [SR_SHAPE_RADIAL] = {3, 2, 0x04, SR_LIST_NO_TAIL},
    [SR_SHAPE_TEXT] = {3, 2, 0x04, SR_LIST_TEXT},
    [SR_SHAPE_SPRITE] = {8, 2, 0xfc, SR_LIST_NO_TAIL},
    [SR_SHAPE_MASK] = {0, 0, 0, SR_LIST_POINTS},
    [SR_SHAPE_MASK_OUT] = {0, 0, 0, SR_LIST_POINTS},
    [SR_SHAPE_REGION] = {4, 2, 0x0c, SR_LIST_NO_TAIL},
    [SR_LIST_TRANSFORM] = {6, 0, 0, SR_LIST_NO_TAIL},
    [SR_LIST_ALPHA] = {1, 0, 0x01, SR_LIST_NO_TAIL},
    [SR_LIST_ADDITIVE] = {0, 1, 0, SR_LIST_NO_TAIL},
    [SR_SHAPE_PIXELS] = {4, 2, 0x0c, SR_LIST_PIXELS},
    [SR_SHAPE_MUSIC] = {2, 1, 0x03, SR_LIST_NO_TAIL},
    [SR_SHAPE_LOOK] = {4, 1, 0x0c, SR_LIST_BYTES},
    [SR_SHAPE_STAMPS] = {0, 1, 0, SR_LIST_BYTES},
};

/* All of a command but its tail. */
typedef struct sr_list_command {
    int op;
    float numbers[SR_LIST_MAX_NUMBERS];
    uint32_t words[SR_LIST_MAX_WORDS];
} sr_list_command;

/* False for NaN too. */
static inline bool sr_list_number_ok(float number) {
    return fabsf(number) <= SR_LIST_MAX_NUMBER;
}

static inline bool sr_list_numbers_ok(const sr_list_layout *layout, const float *numbers) {
    for (int i = 0; i < layout->numbers; i++) {
        bool is_length = (layout->lengths >> i) & 1;
        if (!sr_list_number_ok(numbers[i]) || (is_length && numbers[i] < 0)) {
            return false;
        }
    }
    return true;
}

static inline bool sr_list_stamp_ok(float x, float y, float scale, float angle) {
    return sr_list_number_ok(x) && sr_list_number_ok(y) && sr_list_number_ok(scale) &&
           sr_list_number_ok(angle);
}

static inline void sr_store_f32(uint8_t *bytes, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    sr_store_le(bytes, bits, sizeof bits);
}

static inline void sr_put_f32(sr_writer *out, float number) {
    uint8_t *space = sr_put_space(out, sizeof number);
    if (space) {
        sr_store_f32(space, number);
    }
}

static inline float sr_get_f32(sr_reader *in) {
    uint32_t bits = sr_get_u32(in);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* From 0 to 1; NaN gives 0. */
static inline float sr_list_unit(float amount) {
    return amount > 0 ? fminf(amount, 1) : 0;
}

#endif
