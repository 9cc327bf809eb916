#include "common/markup.h"

#include "common/json.h"

#include <string.h>

void markup_write_text(const char *text, FILE *out) {
    json_t *valid = json_of_text(text);
    for (const char *c = valid ? json_string_value(valid) : ""; *c; c++) {
        if (strchr("<>&\"'", *c)) {
            fprintf(out, "&#%d;", *c);
        } else {
            fputc((unsigned char)*c < ' ' ? ' ' : *c, out);
        }
    }
    json_decref(valid);
}
