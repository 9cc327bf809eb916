/* A state's values by name, through a schema that sr_layout_build has accepted. */
#ifndef SR_STATE_VALUES_H
#define SR_STATE_VALUES_H

#include <samerun/schema.h>

/* The earlier field of `parent` that is the array's count, or NULL. */
const sr_field *sr_schema_count_of(const sr_schema *parent, const sr_field *array);

/* Visits every live value. Returns false if the visitor stopped it. */
bool sr_schema_visit(const sr_schema *schema, const void *state, sr_value_visitor visit,
                     void *user);

bool sr_schema_find(const sr_schema *schema, const void *state, const char *path, sr_value *value);

/* A path under construction. One that grows too long is cut. */
typedef struct sr_path {
    size_t length;
    char text[SR_PATH_SIZE];
} sr_path;

/* Appends ".name", and "[index]" unless it is negative. Returns the length to go back to. */
size_t sr_path_push(sr_path *path, const char *name, int64_t index);
void sr_path_pop(sr_path *path, size_t length);

#endif
