/* Single characters to and from UTF-8. */
#ifndef SR_BASE_UTF8_H
#define SR_BASE_UTF8_H

#include <stdint.h>
#include <string.h>

#define SR_UTF8_SIZE 5 /* one character and a NUL */

/* Returns `text`, which is empty for character 0. */
static inline const char *sr_utf8_of(uint32_t character, char text[SR_UTF8_SIZE]) {
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    text[more + 1] = '\0';
    for (int i = more; i > 0; i--, character >>= 6) {
        text[i] = (char)(0x80 | (character & 0x3f));
    }
    text[0] = (char)(more ? 0xff80u >> more | character : character);
    return text;
}

/* Takes the first character off a well-formed string. At its end, returns 0 and stays. */
static inline uint32_t sr_utf8_next(const char **text) {
    uint32_t character = (uint8_t) * *text;
    int more = (character >= 0xc0) + (character >= 0xe0) + (character >= 0xf0);
    character &= more ? 0x3fu >> more : 0x7fu;
    for (*text += **text != '\0'; more > 0 && **text != '\0'; more--, ++*text) {
        character = character << 6 | ((uint8_t) * *text & 0x3fu);
    }
    return character;
}

/* Copies as many whole characters as fit in `size` bytes with a NUL. */
static inline void sr_utf8_copy(char *to, size_t size, const char *text) {
    size_t length = strlen(text) < size ? strlen(text) : size - 1;
    while (length > 0 && ((uint8_t)text[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(to, text, length);
    to[length] = '\0';
}

#endif
