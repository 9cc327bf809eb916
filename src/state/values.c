#include "state/values.h"

#include "state/scalar.h"

static void append(sr_path *path, const char *text, size_t length) {
    size_t room = sizeof path->text - 1 - path->length;
    length = length < room ? length : room;
    memcpy(path->text + path->length, text, length);
    sr_path_pop(path, path->length + length);
}

size_t sr_path_push(sr_path *path, const char *name, int64_t index) {
    size_t before = path->length;
    if (before > 0) {
        append(path, ".", 1);
    }
    append(path, name, strlen(name));
    if (index >= 0) {
        /* By hand: snprintf would be most of the time that a diff of a large state takes. */
        char digits[sizeof "[9223372036854775807]"];
        size_t start = sizeof digits;
        digits[--start] = ']';
        do {
            digits[--start] = (char)('0' + index % 10);
            index /= 10;
        } while (index > 0);
        digits[--start] = '[';
        append(path, digits + start, sizeof digits - start);
    }
    return before;
}

void sr_path_pop(sr_path *path, size_t length) {
    path->length = length;
    path->text[length] = '\0';
}

const sr_field *sr_schema_count_of(const sr_schema *parent, const sr_field *array) {
    for (const sr_field *field = parent->fields; array->count && field < array; field++) {
        if (strcmp(field->name, array->count) == 0) {
            return field;
        }
    }
    return NULL;
}

static size_t live_elements(const sr_schema *parent, const sr_field *array, const uint8_t *base) {
    const sr_field *count = sr_schema_count_of(parent, array);
    uint64_t live = count ? sr_scalar_read(count->schema->type, base + count->offset) : UINT64_MAX;
    return live < array->capacity ? (size_t)live : array->capacity;
}

typedef struct tour {
    sr_value_visitor visit;
    void *user;
    sr_path path;
} tour;

static bool visit_value(tour *t, const sr_schema *schema, const uint8_t *base) {
    if (schema->type != SR_TYPE_STRUCT) {
        sr_value value = {t->path.text, schema->type, sr_scalar_read(schema->type, base)};
        return t->visit(t->user, &value);
    }
    for (uint32_t f = 0; f < schema->field_count; f++) {
        const sr_field *field = &schema->fields[f];
        size_t count = field->capacity ? live_elements(schema, field, base) : 1;
        for (size_t i = 0; i < count; i++) {
            size_t before = sr_path_push(&t->path, field->name, field->capacity ? (int64_t)i : -1);
            if (!visit_value(t, field->schema, base + field->offset + i * field->schema->size)) {
                return false;
            }
            sr_path_pop(&t->path, before);
        }
    }
    return true;
}

bool sr_schema_visit(const sr_schema *schema, const void *state, sr_value_visitor visit,
                     void *user) {
    tour t = {.visit = visit, .user = user};
    return visit_value(&t, schema, state);
}

/* Reads "[index]". Returns what follows it, or NULL unless index < limit. */
static const char *read_index(const char *text, size_t limit, size_t *index) {
    if (text[0] != '[' || text[1] == ']') {
        return NULL;
    }
    uint64_t value = 0;
    for (text++; *text >= '0' && *text <= '9' && value < limit; text++) {
        value = value * 10 + (uint64_t)(*text - '0');
    }
    *index = (size_t)value;
    return *text == ']' && value < limit ? text + 1 : NULL;
}

static bool find_in(const sr_schema *schema, const uint8_t *base, const char *path,
                    sr_value *value) {
    for (uint32_t f = 0; f < schema->field_count; f++) {
        const sr_field *field = &schema->fields[f];
        size_t length = strlen(field->name);
        if (strncmp(path, field->name, length) != 0) {
            continue;
        }
        const char *rest = path + length;
        size_t index = 0;
        if (field->capacity) {
            rest = read_index(rest, live_elements(schema, field, base), &index);
        }
        if (!rest) {
            continue;
        }
        const sr_schema *inner = field->schema;
        const uint8_t *memory = base + field->offset + index * inner->size;
        if (inner->type == SR_TYPE_STRUCT && *rest == '.') {
            return find_in(inner, memory, rest + 1, value);
        }
        if (inner->type != SR_TYPE_STRUCT && *rest == '\0') {
            value->type = inner->type;
            value->bits = sr_scalar_read(inner->type, memory);
            return true;
        }
    }
    return false;
}

bool sr_schema_find(const sr_schema *schema, const void *state, const char *path, sr_value *value) {
    value->path = path;
    return find_in(schema, state, path, value);
}
