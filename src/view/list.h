/* The draw list's bytes, as its writer and its reader share them. See docs/draw-list.md. */
#ifndef SR_VIEW_LIST_H
#define SR_VIEW_LIST_H

#include "run/wire.h"

#include <samerun/picture.h>

#include <math.h>

#define SR_LIST_MAGIC 0x4c445253u /* "SRDL" */
#define SR_LIST_HEADER_BYTES 40
#define SR_LIST_CUT 1u /* in the header's flags */
#define SR_LIST_POINT_BYTES 8

/* No number in a list is larger, so that painters can add and multiply them freely. */
#define SR_LIST_MAX_NUMBER 1e12f

/* Commands that only change the reader's brush. The others are numbered by sr_shape_kind. */
enum {
    SR_LIST_TRANSFORM = 17,
    SR_LIST_ALPHA = 18,
    SR_LIST_ADDITIVE = 19,
    SR_LIST_OPS
};

#define SR_LIST_MAX_NUMBERS 8
#define SR_LIST_MAX_WORDS 2

typedef enum sr_list_tail {
    SR_LIST_NO_TAIL,
    SR_LIST_POINTS, /* a u16 count, then pairs of f32 */
    SR_LIST_TEXT    /* a u8 count, then bytes */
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
};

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

static inline void sr_put_f32(sr_writer *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    sr_put_u32(out, bits);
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
