#include "base/names.h"

#include <string.h>

/* Not isalnum, which follows the locale. */
static bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static bool is_word(const char *name, size_t size, char also) {
    size_t length = 0;
    while (name && length < size && (is_word_character(name[length]) || name[length] == also)) {
        length++;
    }
    return length > 0 && length < size && name[length] == '\0';
}

bool sr_is_name(const char *name) {
    return is_word(name, SR_NAME_SIZE, '-');
}

bool sr_is_identifier(const char *name, size_t size) {
    return is_word(name, size, '.');
}

bool sr_is_one_line(const char *text, size_t size) {
    size_t length = 0;
    while (text && length < size && (unsigned char)text[length] >= ' ' && text[length] != '\x7F') {
        length++;
    }
    return text && length < size && text[length] == '\0';
}

void sr_name_copy(char to[SR_NAME_SIZE], const char *name) {
    memset(to, 0, SR_NAME_SIZE);
    memcpy(to, name, strlen(name) + 1);
}
