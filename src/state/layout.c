#include "state/layout.h"

#include "base/fail.h"
#include "base/names.h"
#include "state/scalar.h"
#include "state/values.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 32
};

typedef struct builder {
    sr_layout *layout;
    uint32_t fields_seen;
    uint32_t sealed; /* moves before this one belong to another array's element, and cannot grow */
    sr_error *error;
} builder;

/* Where a value lies: `offset` into the state, or into the innermost array's element, which has
 * used `*slots` counts so far. */
typedef struct place {
    uint32_t offset;
    uint32_t *slots;
    uint32_t depth;
} place;

static bool add_value(builder *b, const sr_schema *schema, place at);

static bool add_move(builder *b, sr_move move) {
    sr_layout *layout = b->layout;
    if (layout->count == layout->capacity) {
        uint32_t capacity = layout->capacity ? 2 * layout->capacity : FIRST_CAPACITY;
        sr_move *moves = realloc(layout->moves, capacity * sizeof *moves);
        if (!moves) {
            return sr_fail_memory(b->error);
        }
        layout->moves = moves;
        layout->capacity = capacity;
    }
    layout->moves[layout->count++] = move;
    return true;
}

static bool add_span(builder *b, sr_type type, uint32_t offset, uint32_t size) {
    /* Plain integers are just bytes, and merge whatever their width. A bool is checked on load. */
    if (type != SR_TYPE_BOOL && sr_type_is_plain(type)) {
        type = SR_TYPE_U8;
    }
    if (b->layout->count > b->sealed) {
        sr_move *last = &b->layout->moves[b->layout->count - 1];
        if (last->kind == SR_MOVE_SPAN && last->type == type &&
            last->offset + last->size == offset) {
            last->size += size;
            return true;
        }
    }
    return add_move(b,
                    (sr_move){.kind = SR_MOVE_SPAN, .type = type, .offset = offset, .size = size});
}

static bool add_array(builder *b, const sr_field *field, uint32_t slot, place at) {
    sr_layout *layout = b->layout;
    uint32_t index = layout->count;
    uint32_t sealed_before = b->sealed;
    uint32_t stride = field->schema->size;
    uint32_t element_slots = 0;
    sr_move array = {.kind = SR_MOVE_ARRAY,
                     .offset = at.offset,
                     .size = stride,
                     .capacity = field->capacity,
                     .slot = slot,
                     .field = field};
    if (!add_move(b, array) || !add_value(b, field->schema, (place){0, &element_slots, at.depth})) {
        return false;
    }
    sr_move first = layout->moves[index + 1];
    array.body = layout->count - index - 1;
    array.dense = array.body == 1 && first.kind == SR_MOVE_SPAN && first.size == stride;
    array.type = first.type;
    if (array.dense && slot == SR_NO_COUNT) {
        layout->count = index;
        b->sealed = sealed_before;
        return add_span(b, first.type, at.offset, stride * field->capacity);
    }
    layout->moves[index] = array;
    b->sealed = layout->count;
    return true;
}

static bool refuse_field(builder *b, const sr_schema *parent, const sr_field *field,
                         const char *why) {
    return sr_fail(b->error, SR_ERROR_BAD_GAME, "in the schema of %s, the field %s %s",
                   parent->name, field->name, why);
}

/* Checks that the fields lie inside their struct, and marks those that are counts. */
static bool check_fields(builder *b, const sr_schema *schema, bool is_count[]) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const sr_field *field = &schema->fields[i];
        if (!sr_is_identifier(field->name, SR_FIELD_NAME_SIZE) || !field->schema) {
            return sr_fail(b->error, SR_ERROR_BAD_GAME,
                           "in the schema of %s, field %u needs a schema and a C name of at most "
                           "%d characters",
                           schema->name, i, SR_FIELD_NAME_SIZE - 1);
        }
        uint64_t size = (uint64_t)field->schema->size * (field->capacity ? field->capacity : 1);
        total += size;
        if (size > schema->size || field->offset > schema->size - size || total > schema->size) {
            return refuse_field(b, schema, field, "overlaps another or lies outside the struct");
        }
        if (!field->count) {
            continue;
        }
        const sr_field *count = sr_schema_count_of(schema, field);
        if (!field->capacity || !count || count->capacity ||
            !sr_type_is_integer(count->schema->type)) {
            return sr_fail(b->error, SR_ERROR_BAD_GAME,
                           "in the schema of %s, the count of the array %s must be an integer "
                           "declared before it, which \"%s\" is not",
                           schema->name, field->name,
                           sr_is_identifier(field->count, SR_FIELD_NAME_SIZE) ? field->count : "?");
        }
        is_count[count - schema->fields] = true;
    }
    return true;
}

static bool check_shape(builder *b, const sr_schema *schema, uint32_t depth) {
    if (schema->type != SR_TYPE_STRUCT) {
        return (schema->size > 0 && schema->size == sr_type_size(schema->type)) ||
               sr_fail(b->error, SR_ERROR_BAD_GAME,
                       "the schema has a value of an unknown type, or of the wrong size");
    }
    if (!sr_is_identifier(schema->name, SR_FIELD_NAME_SIZE) || !schema->fields ||
        schema->field_count == 0) {
        return sr_fail(b->error, SR_ERROR_BAD_GAME,
                       "each struct of the schema needs a C name and at least one field");
    }
    if (schema->field_count > SR_MAX_STRUCT_FIELDS || depth >= SR_MAX_SCHEMA_DEPTH ||
        (b->fields_seen += schema->field_count) > SR_MAX_SCHEMA_FIELDS) {
        return sr_fail(b->error, SR_ERROR_BAD_GAME,
                       "the schema of %s is past a limit: %d fields a struct, %d in all, %d deep",
                       schema->name, SR_MAX_STRUCT_FIELDS, SR_MAX_SCHEMA_FIELDS,
                       SR_MAX_SCHEMA_DEPTH);
    }
    return true;
}

static bool add_count(builder *b, const sr_schema *parent, const sr_field *field, place at) {
    if (*at.slots == SR_MAX_COUNTS) {
        return refuse_field(b, parent, field, "is one count more than the 255 allowed");
    }
    return check_shape(b, field->schema, at.depth) &&
           add_move(b, (sr_move){.kind = SR_MOVE_COUNT,
                                 .type = field->schema->type,
                                 .offset = at.offset,
                                 .size = field->schema->size,
                                 .slot = (*at.slots)++});
}

static bool add_struct(builder *b, const sr_schema *schema, place at) {
    bool is_count[SR_MAX_STRUCT_FIELDS] = {false};
    uint8_t slot_of[SR_MAX_STRUCT_FIELDS] = {0};
    bool ok = check_fields(b, schema, is_count);
    for (uint32_t i = 0; ok && i < schema->field_count; i++) {
        const sr_field *field = &schema->fields[i];
        place inner = {at.offset + field->offset, at.slots, at.depth + 1};
        if (is_count[i]) {
            slot_of[i] = (uint8_t)*at.slots;
            ok = add_count(b, schema, field, inner);
        } else if (field->capacity) {
            const sr_field *count = sr_schema_count_of(schema, field);
            ok = add_array(b, field, count ? slot_of[count - schema->fields] : SR_NO_COUNT, inner);
        } else {
            ok = add_value(b, field->schema, inner);
        }
    }
    return ok;
}

static bool add_value(builder *b, const sr_schema *schema, place at) {
    if (!check_shape(b, schema, at.depth)) {
        return false;
    }
    return schema->type == SR_TYPE_STRUCT ? add_struct(b, schema, at)
                                          : add_span(b, schema->type, at.offset, schema->size);
}

bool sr_layout_build(sr_layout *layout, const sr_schema *schema, sr_error *error) {
    if (schema->type != SR_TYPE_STRUCT || schema->size > SR_MAX_STATE_BYTES) {
        return sr_fail(error, SR_ERROR_BAD_GAME, "a state must be a struct of at most %u MiB",
                       SR_MAX_STATE_BYTES >> 20);
    }
    builder b = {.layout = layout, .error = error};
    uint32_t slots = 0;
    return add_value(&b, schema, (place){0, &slots, 0});
}

void sr_layout_free(sr_layout *layout) {
    free(layout->moves);
    *layout = (sr_layout){0};
}
