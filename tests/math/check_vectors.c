/* Checks a build of libsamerun against vectors.txt. It needs nothing else, so that it runs on any
 * CPU:
 *
 *     cc -Iinclude tests/math/check_vectors.c libsamerun.a -lm
 *     ./a.out tests/math/vectors.txt
 *
 * Without a file it reads standard input. Exit status: 0 all agree, 1 some differ, 2 no vectors. */
#include "functions.h"

#include <samerun/digest.h>

#include <stdlib.h>

static void call_digest(const values *in, values *out) {
    sr_digest *digest = sr_digest_create();
    uint32_t narrow_bits = (uint32_t)((uint64_t)in->n[0] >> 32);
    bool lowest = in->n[0] & 1;
    for (int64_t i = 0; i < in->n[3]; i++) {
        sr_digest_i32(digest, "a", (int32_t)in->n[0]);
        sr_digest_value(digest, "bit", SR_TYPE_BOOL, &lowest);
        sr_digest_value(digest, "narrow", SR_TYPE_F32, &narrow_bits);
        sr_digest_fx(digest, "b", in->n[1]);
        sr_digest_f64(digest, "c", double_of(in->n[2]));
    }
    put_bits(out, sr_digest_finish(digest, in->n[4], in->n[5] != 0));
    sr_digest_destroy(digest);
}

static const function digest_function = {"sr_digest", call_digest};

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
    const function *called =
        strcmp(name, digest_function.name) == 0 ? &digest_function : find_function(functions, name);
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
