/* A schema checked and flattened into a short list of moves, so that hashing or copying a state
 * costs a call for each stretch of bytes and not for each field. */
#ifndef SR_STATE_LAYOUT_H
#define SR_STATE_LAYOUT_H

#include "state/hash.h"

#include <samerun/error.h>
#include <samerun/schema.h>

#define SR_MAX_SCHEMA_DEPTH 16
#define SR_MAX_STRUCT_FIELDS 256
#define SR_MAX_SCHEMA_FIELDS 16384 /* in all, a nested struct's counting at each use */
#define SR_FIELD_NAME_SIZE 64
#define SR_MAX_COUNTS 255 /* in the state or an array's element, nested structs included */
#define SR_NO_COUNT SR_MAX_COUNTS

typedef enum sr_move_kind {
    SR_MOVE_SPAN,  /* `size` bytes of values of one `type` */
    SR_MOVE_COUNT, /* an integer that later arrays find in `slot` */
    SR_MOVE_ARRAY  /* elements `size` bytes apart, each made of the next `body` moves */
} sr_move_kind;

typedef struct sr_move {
    sr_move_kind kind;
    sr_type type;
    uint32_t offset, size;
    uint32_t capacity, body;
    uint32_t slot; /* SR_NO_COUNT for an array that is always whole */
    bool dense;    /* the body is one span without padding, so the elements are one span too */
    const sr_field *field;
} sr_move;

typedef struct sr_layout {
    sr_move *moves;
    uint32_t count, capacity;
} sr_layout;

/* Trusts nothing in the schema but its pointers. `layout` starts as zeros; free it either way. */
bool sr_layout_build(sr_layout *layout, const sr_schema *schema, sr_error *error);
void sr_layout_free(sr_layout *layout);

/* These three fail where a count is past its array's capacity. */
bool sr_layout_hash(const sr_layout *layout, const void *state, sr_hasher *hasher, sr_error *error);
bool sr_layout_save(const sr_layout *layout, const void *state, sr_writer *out, sr_error *error);
bool sr_layout_copy(const sr_layout *layout, const void *state, void *copy, sr_error *error);

/* Sets a state from canonical bytes and zeroes the elements that it vacates. Returns false, with
 * the state untouched, for bytes that no state has. */
bool sr_layout_load(const sr_layout *layout, void *state, sr_bytes canonical);

#endif
