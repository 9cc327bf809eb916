#include "common/words.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNQUOTED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@"

_Noreturn void out_of_memory(void) {
    fputs("samerun: out of memory\n", stderr);
    abort();
}

static char *format_list(const char *format, va_list values) {
    char *word = NULL;
    if (vasprintf(&word, format, values) < 0) {
        out_of_memory();
    }
    return word;
}

char *word_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *word = format_list(format, values);
    va_end(values);
    return word;
}

const char *words_add(words *list, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *word = format_list(format, values);
    va_end(values);

    char **items = reallocarray(list->items, list->count + 2, sizeof *items);
    if (!items) {
        out_of_memory();
    }
    items[list->count++] = word;
    items[list->count] = NULL;
    list->items = items;
    return word;
}

void words_add_array(words *list, const char *const *array) {
    for (; *array; array++) {
        words_add(list, "%s", *array);
    }
}

void words_add_all(words *list, const words *others) {
    words_add_array(list, words_array(others));
}

void words_split(words *list, const char *text, char separator) {
    for (bool more = true; more;) {
        text += strspn(text, " ");
        const char *end = strchrnul(text, separator);
        int length = (int)(end - text);
        while (length > 0 && text[length - 1] == ' ') {
            length--;
        }
        words_add(list, "%.*s", length, text);
        more = *end != '\0';
        text = end + 1;
    }
}

const char *words_quoted(words *texts, const char *word) {
    if (*word && word[strspn(word, UNQUOTED)] == '\0') {
        return word;
    }
    const char *text = "'";
    for (const char *quote; (quote = strchr(word, '\'')); word = quote + 1) {
        text = words_add(texts, "%s%.*s'\\''", text, (int)(quote - word), word);
    }
    return words_add(texts, "%s%s'", text, word);
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void words_sort(words *list) {
    if (list->count == 0) {
        return;
    }
    qsort(list->items, list->count, sizeof *list->items, compare_words);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (strcmp(list->items[i], list->items[kept - 1]) == 0) {
            free(list->items[i]);
        } else {
            list->items[kept++] = list->items[i];
        }
    }
    list->items[kept] = NULL;
    list->count = kept;
}

const char *const *words_array(const words *list) {
    static const char *const none[] = {NULL};
    return list->items ? (const char *const *)list->items : none;
}

void words_free(words *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (words){0};
}

bool word_is_identifier(const char *word) {
    size_t length = 0;
    while (isalnum((unsigned char)word[length]) || word[length] == '_') {
        length++;
    }
    return length > 0 && !word[length] && !isdigit((unsigned char)word[0]);
}

bool word_ends_with(const char *word, const char *end) {
    size_t length = strlen(word);
    size_t end_length = strlen(end);
    return length >= end_length && strcmp(word + length - end_length, end) == 0;
}
