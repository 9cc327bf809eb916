/* A state as a list of named values, and where two such lists differ. */
#ifndef APP_DIFF_VALUES_H
#define APP_DIFF_VALUES_H

#include "common/words.h"

#include <samerun/run.h>

/* All zeros is an empty list. */
typedef struct value_list {
    sr_value *items;
    size_t count;
    words paths;
    size_t *slots; /* a hash table of item numbers + 1, made on the first search */
} value_list;

/* NULL stands for a value that only the other list has. */
typedef struct value_pair {
    const sr_value *a, *b;
} value_pair;

/* Copies the value and its path. */
void value_list_add(value_list *list, const sr_value *value);

/* Adds a run's values, its score and whether it has ended. */
void value_list_add_run(value_list *list, sr_run *run);

/* Nothing may be added after a search. */
const sr_value *value_list_find(value_list *list, const char *path);
void value_list_free(value_list *list);

/* Pairs values by path, and returns those that differ, to be freed: a's in order, then those that
 * only b has. Values of two types are equal if they are the same number. */
value_pair *value_list_compare(value_list *a, value_list *b, size_t *count);

const char *value_pair_path(const value_pair *pair);

/* As sr_value_format, and "absent" for NULL. */
const char *value_text(const sr_value *value, char text[SR_VALUE_TEXT_SIZE]);

bool value_is_float(const sr_value *value);

#endif
