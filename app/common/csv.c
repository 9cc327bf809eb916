#include "csv.h"

#include <stdbool.h>
#include <string.h>

void csv_write_text(const char *text, FILE *out) {
    bool is_formula = *text && strchr("=+-@\t\r", *text);
    /* Some spreadsheets part cells at semicolons and tabs too. */
    if (!is_formula && !strpbrk(text, ",;\t\"\r\n")) {
        fputs(text, out);
        return;
    }
    fputs(is_formula ? "\"'" : "\"", out);
    for (; *text; text++) {
        fprintf(out, *text == '"' ? "\"%c" : "%c", *text);
    }
    fputc('"', out);
}
