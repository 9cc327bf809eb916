/* Short strings that are put together: paths, and lists such as a program's arguments. They are
 * small, so running out of memory for one ends the program. */
#ifndef APP_COMMON_WORDS_H
#define APP_COMMON_WORDS_H

#include "internal.h"

/* A list of strings that it owns. All zeros is an empty one; in any other a NULL follows the last,
 * so that `items` serves as an argv. */
typedef struct words {
    char **items;
    size_t count;
} words;

/* Says so, and ends the program. */
_Noreturn void out_of_memory(void);

/* A new string, to be freed. */
char *word_format(const char *format, ...) SR_PRINTF(1);

/* Adds one word, spaces and all, and returns it. */
const char *words_add(words *list, const char *format, ...) SR_PRINTF(2);

/* Adds each argument as a word: words_add_each(&argv, "-o", path); */
#define words_add_each(list, ...) words_add_array(list, (const char *const[]){__VA_ARGS__, NULL})
void words_add_array(words *list, const char *const *array);
void words_add_all(words *list, const words *others);

/* Adds the parts of `text` between separators, without the spaces around them; empty ones too. */
void words_split(words *list, const char *text, char separator);

/* `word` as one word of a shell's command, for showing. It lasts as long as `texts` and `word`. */
const char *words_quoted(words *texts, const char *word);

/* Sorts by bytes, whatever the locale, and drops repeats. */
void words_sort(words *list);

/* The list as an array that ends with NULL. */
const char *const *words_array(const words *list);

/* Leaves the list empty. */
void words_free(words *list);

/* Whether it has the form of a name in C. */
bool word_is_identifier(const char *word);

bool word_ends_with(const char *word, const char *end);

#endif
