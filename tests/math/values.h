/* A call's arguments and results as plain lists, and as a line of vectors.txt. */
#ifndef TESTS_MATH_VALUES_H
#define TESTS_MATH_VALUES_H

#include <samerun/rng.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_NUMBERS = 6,
    MAX_TEXT = 80,
    MAX_LINE = 320,
    SHUFFLED_ITEMS = 5
};

/* The arguments or the results of a call: numbers, then perhaps a text. */
typedef struct values {
    int count;
    int64_t n[MAX_NUMBERS];
    bool has_text;
    char text[MAX_TEXT];
} values;

typedef struct function {
    const char *name;
    void (*call)(const values *in, values *out);
} function;

static inline void put(values *out, int64_t number) {
    out->n[out->count++] = number;
}

static inline void put_bits(values *out, uint64_t bits) {
    put(out, (int64_t)bits);
}

static inline void put_vec(values *out, sr_vec v) {
    put(out, v.x);
    put(out, v.y);
}

static inline void put_key(values *out, sr_rng rng) {
    put_bits(out, rng.key);
}

static inline void put_double(values *out, double x) {
    memcpy(&out->n[out->count++], &x, sizeof x);
}

static inline double double_of(int64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Writes each value after a space, and returns the end. */
static inline char *write_values(char *line, const values *list) {
    for (int i = 0; i < list->count; i++) {
        uint64_t bits = (uint64_t)list->n[i];
        line += sprintf(line, " %08lx%08lx", (unsigned long)(bits >> 32),
                        (unsigned long)(uint32_t)bits);
    }
    return list->has_text ? line + sprintf(line, " \"%s\"", list->text) : line;
}

/* A line of vectors.txt, without its end. */
static inline void write_call(char line[MAX_LINE], const char *name, const values *in,
                              const values *out) {
    line = write_values(line + sprintf(line, "%s", name), in);
    write_values(line + sprintf(line, " ="), out);
}

static inline const function *find_function(const function *list, const char *name) {
    for (; list->name; list++) {
        if (strcmp(list->name, name) == 0) {
            return list;
        }
    }
    return NULL;
}

#endif
