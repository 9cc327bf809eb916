#include "server/boards/player.h"

#include <utf8proc.h>

/* Control characters, line breaks, and the marks that embed, override or isolate a direction. */
static bool disturbs_text(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Spaces of any width, and the byte order mark. */
static bool is_blank(uint32_t character) {
    return character == ' ' || character == 0xA0 || (character >= 0x2000 && character <= 0x200B) ||
           character == 0x3000 || character == 0xFEFF;
}

/* Unicode's default ignorable code points, and other characters that are drawn as empty. Next to
 * visible ones they have their uses, as in emoji and Persian, so they are kept. */
static bool is_invisible(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {0xAD, 0xAD},       {0x34F, 0x34F},     {0x61C, 0x61C},     {0x115F, 0x1160},
        {0x1680, 0x1680},   {0x17B4, 0x17B5},   {0x180B, 0x180F},   {0x200B, 0x200F},
        {0x202F, 0x202F},   {0x205F, 0x206F},   {0x2800, 0x2800},   {0x3164, 0x3164},
        {0xFE00, 0xFE0F},   {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFFC},   {0x13441, 0x13442},
        {0x1BCA0, 0x1BCA3}, {0x1D159, 0x1D159}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool player_name_read(const char *text, char name[PLAYER_NAME_SIZE]) {
    const char *start = NULL;
    const char *end = NULL;
    size_t characters = 0;
    size_t code_points = 0; /* of the last character */
    bool shows = false;
    utf8proc_int32_t before = '\n';
    utf8proc_int32_t break_state = 0;
    for (const char *next = text; *next;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)next, -1, &point);
        if (size < 0 || disturbs_text((uint32_t)point)) {
            return false;
        }
        if (!is_blank((uint32_t)point)) {
            start = start ? start : next;
            end = next + size;
            shows = shows || !is_invisible((uint32_t)point);
        }
        next += size;
        if (start) {
            bool begins = utf8proc_grapheme_break_stateful(before, point, &break_state);
            characters += begins;
            code_points = begins ? 1 : code_points + 1;
            before = point;
        }
        if (code_points > MAX_CODE_POINTS_A_CHARACTER ||
            (end == next && characters > PLAYER_NAME_CHARACTERS)) {
            return false;
        }
    }
    if (shows) {
        memcpy(name, start, (size_t)(end - start));
        name[end - start] = '\0';
    }
    return shows;
}
