/* Checks a build of src/math against vectors.txt. It needs nothing but the C library, so that it
 * runs on any CPU:
 *
 *     cc -Iinclude tests/math/check_vectors.c src/math/[a-z]*.c -lm
 *     ./a.out tests/math/vectors.txt
 *
 * Without a file it reads standard input. Exit status: 0 all agree, 1 some differ, 2 no vectors. */
#include "functions.h"

#include <stdlib.h>

/* Reads what stands between a line's name and its "=". */
static void read_arguments(const char *text, values *in) {
    for (char *end = NULL; in->count < MAX_NUMBERS; text = end) {
        uint64_t bits = strtoull(text, &end, 16);
        if (end == text) {
            break;
        }
        put_bits(in, bits);
    }
    if (strncmp(text, " \"", 2) == 0) {
        in->has_text = true;
        snprintf(in->text, sizeof in->text, "%.*s", (int)strcspn(text + 2, "\""), text + 2);
    }
}

static bool check_line(const char *line, long number) {
    char name[MAX_TEXT];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line, " "), line);
    const function *called = find_function(functions, name);
    if (!called) {
        printf("line %ld: there is no function %s\n", number, name);
        return false;
    }
    values in = {0};
    values out = {0};
    read_arguments(line + strlen(name), &in);
    called->call(&in, &out);
    char got[MAX_LINE];
    write_call(got, name, &in, &out);
    if (strcmp(got, line) != 0) {
        printf("line %ld differs\n  expected %s\n  got      %s\n", number, line, got);
        return false;
    }
    return true;
}

int main(int count, char **arguments) {
    FILE *file = count > 1 ? fopen(arguments[1], "r") : stdin;
    if (!file) {
        perror(arguments[1]);
        return 2;
    }
    long checked = 0;
    long wrong = 0;
    char line[MAX_LINE];
    for (long number = 1; fgets(line, sizeof line, file); number++) {
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] != '#' && line[0] != '\0') {
            checked++;
            wrong += !check_line(line, number);
        }
    }
    fclose(file);
    printf("%ld vectors, %ld wrong\n", checked, wrong);
    return checked == 0 ? 2 : wrong != 0;
}
