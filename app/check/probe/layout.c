/* Where a state's values lie in memory, and the holes between them: padding, or members that the
 * schema lacks. The runner knows values by path; observers know them by address. */
#include "probe.h"

#include <stdio.h>
#include <string.h>

#define NEAR_DEAD 64

static size_t element_count(const sr_field *field) {
    return field->capacity ? field->capacity : 1;
}

static size_t field_end(const sr_field *field) {
    return field->offset + element_count(field) * field->schema->size;
}

/* Finds the first hole of a struct at or after `*start`. Fields may be listed in any order. */
static bool next_hole(const sr_schema *schema, size_t *start, size_t *end) {
    for (bool moved = true; moved;) {
        moved = false;
        *end = schema->size;
        for (uint32_t i = 0; i < schema->field_count; i++) {
            const sr_field *field = &schema->fields[i];
            if (field->offset <= *start && *start < field_end(field)) {
                *start = field_end(field);
                moved = true;
            } else if (field->offset > *start && field->offset < *end) {
                *end = field->offset;
            }
        }
    }
    return *start < schema->size;
}

/* Whether every byte is a live value. */
static bool is_solid(const sr_schema *schema) {
    size_t covered = 0;
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const sr_field *field = &schema->fields[i];
        if (field->count || !is_solid(field->schema)) {
            return false;
        }
        covered += field_end(field) - field->offset;
    }
    return schema->type != SR_TYPE_STRUCT || covered == schema->size;
}

static size_t live_count(const sr_schema *schema, const sr_field *array, size_t offset) {
    for (const sr_field *field = schema->fields; array->count && field < array; field++) {
        if (strcmp(field->name, array->count) == 0) {
            uint64_t count =
                sr_probe_unsigned(sr_probe.state + offset + field->offset, field->schema->size);
            return count < array->capacity ? (size_t)count : array->capacity;
        }
    }
    return element_count(array);
}

static void walk_spans(const sr_schema *schema, size_t offset, void (*visit)(sr_probe_span span)) {
    for (size_t start = 0, end; next_hole(schema, &start, &end); start = end) {
        visit((sr_probe_span){offset + start, end - start, SR_PROBE_HOLE});
    }
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const sr_field *field = &schema->fields[i];
        size_t live = live_count(schema, field, offset);
        size_t size = field->schema->size;
        size_t dead = element_count(field) - live;
        if (dead > 0) {
            visit((sr_probe_span){offset + field->offset + live * size,
                                  (dead < NEAR_DEAD ? dead : NEAR_DEAD) * size, SR_PROBE_DEAD});
        }
        if (is_solid(field->schema)) {
            visit((sr_probe_span){offset + field->offset, live * size, SR_PROBE_LIVE});
            continue;
        }
        for (size_t element = 0; element < live; element++) {
            walk_spans(field->schema, offset + field->offset + element * size, visit);
        }
    }
}

void sr_probe_each_span(void (*visit)(sr_probe_span span)) {
    walk_spans(sr_probe.game->schema, 0, visit);
}

typedef struct leaf_walk {
    size_t start, end;
    void (*visit)(void *user, const sr_probe_leaf *leaf);
    void *user;
    char path[SR_PATH_SIZE];
} leaf_walk;

static void walk_leaves(leaf_walk *walk, const sr_schema *schema, size_t offset);

static void walk_field(leaf_walk *walk, const sr_field *field, size_t struct_offset) {
    size_t length = strlen(walk->path);
    size_t size = field->schema->size;
    size_t base = struct_offset + field->offset;
    size_t first = walk->start > base ? (walk->start - base) / size : 0;
    for (size_t i = first; i < element_count(field) && base + i * size < walk->end; i++) {
        snprintf(walk->path + length, sizeof walk->path - length,
                 field->capacity ? "%s%s[%lu]" : "%s%s", length ? "." : "", field->name,
                 (unsigned long)i);
        walk_leaves(walk, field->schema, base + i * size);
    }
    walk->path[length] = '\0';
}

static void walk_leaves(leaf_walk *walk, const sr_schema *schema, size_t offset) {
    if (schema->type != SR_TYPE_STRUCT) {
        walk->visit(walk->user, &(sr_probe_leaf){walk->path, schema, offset, schema->size, 0});
        return;
    }
    for (uint32_t i = 0; i < schema->field_count; i++) {
        walk_field(walk, &schema->fields[i], offset);
    }
    for (size_t start = 0, end; next_hole(schema, &start, &end); start = end) {
        if (offset + start < walk->end && offset + end > walk->start) {
            walk->visit(walk->user,
                        &(sr_probe_leaf){walk->path, schema, offset + start, end - start, offset});
        }
    }
}

void sr_probe_each_leaf(size_t offset, size_t size,
                        void (*visit)(void *user, const sr_probe_leaf *leaf), void *user) {
    leaf_walk walk = {offset, offset + size, visit, user, ""};
    walk_leaves(&walk, sr_probe.game->schema, 0);
}

bool sr_probe_in_state(const void *address, size_t *offset) {
    *offset = (size_t)((uintptr_t)address - (uintptr_t)sr_probe.state);
    return sr_probe.game->schema && *offset < sr_probe.game->schema->size;
}

uint64_t sr_probe_unsigned(const void *address, size_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value = {.u64 = 0};
    memcpy(&value, address, size < sizeof value ? size : sizeof value);
    switch (size) {
    case 1:
        return value.u8;
    case 2:
        return value.u16;
    case 4:
        return value.u32;
    default:
        return value.u64;
    }
}
