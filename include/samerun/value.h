/* Named values: a state seen one number at a time. */
#ifndef SAMERUN_VALUE_H
#define SAMERUN_VALUE_H

#include <samerun/base.h>

SR_BEGIN_DECLS

typedef enum sr_type {
    SR_TYPE_STRUCT = 0,
    SR_TYPE_BOOL = 1,
    SR_TYPE_I8 = 2,
    SR_TYPE_U8 = 3,
    SR_TYPE_I16 = 4,
    SR_TYPE_U16 = 5,
    SR_TYPE_I32 = 6,
    SR_TYPE_U32 = 7,
    SR_TYPE_I64 = 8,
    SR_TYPE_U64 = 9,
    SR_TYPE_FX = 10,
    SR_TYPE_F32 = 11,
    SR_TYPE_F64 = 12
} sr_type;

/* Names of games, inputs, parameters and stats: 1 to 31 of A-Z, a-z, 0-9, _ and -. */
#define SR_NAME_SIZE 32
#define SR_PATH_SIZE 256
#define SR_VALUE_TEXT_SIZE 48

typedef struct sr_value {
    const char *path; /* such as "walls[2].gap" */
    sr_type type;
    uint64_t bits; /* signed types are sign-extended; floats are their IEEE bits, NaN canonical */
} sr_value;

/* Gets one value, whose path lasts for the call. Returns false to stop. */
typedef bool (*sr_value_visitor)(void *user, const sr_value *value);

/* Writes the value in decimal, with enough digits to tell it from any other. Returns `text`. */
SR_API const char *sr_value_format(const sr_value *value, char text[SR_VALUE_TEXT_SIZE]);

/* The nearest double, for plots and displays. */
SR_API double sr_value_to_double(const sr_value *value);

/* Rounded down and saturated, as a stat is; 0 for a NaN. */
SR_API int64_t sr_value_floor(const sr_value *value);

SR_END_DECLS

#endif
