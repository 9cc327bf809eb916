/* The probe's NAME=value arguments. Each file asks for those that concern it. */
#include "probe.h"

#include <stdlib.h>
#include <string.h>

static char **arguments;

void sr_probe_settings_take(char **argv) {
    arguments = argv + 1;
}

const char *sr_probe_setting(const char *name) {
    size_t length = strlen(name);
    const char *value = NULL;
    for (char **argument = arguments; argument && *argument; argument++) {
        if (strncmp(*argument, name, length) == 0 && (*argument)[length] == '=') {
            value = *argument + length + 1; /* the last one wins */
        }
    }
    return value;
}

int64_t sr_probe_number(const char *name, int64_t fallback) {
    const char *text = sr_probe_setting(name);
    return text ? strtoll(text, NULL, 10) : fallback;
}

bool sr_probe_setting_is(const char *name, const char *value) {
    const char *text = sr_probe_setting(name);
    return text && strcmp(text, value) == 0;
}

bool sr_probe_setting_has(const char *name, const char *word) {
    for (const char *at = sr_probe_setting(name); at && *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (length == strlen(word) && strncmp(at, word, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}
