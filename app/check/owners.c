#include "check/owners.h"

#include "common/file.h"
#include "common/list.h"

#define MAX_SOURCE_BYTES ((size_t)64 << 20)
#define NOTICE_BYTES 2048

static bool uses_samerun(const char *text) {
    return strstr(text, "<samerun/") || strstr(text, "\"samerun/");
}

/* The rest of the line from its notice on, to be freed, or NULL. */
static char *notice_of(const char *text) {
    char *start = word_format("%.*s", NOTICE_BYTES, text);
    const char *found = strcasestr(start, "copyright");
    found = found ? found : strcasestr(start, "license");
    found = found ? found : strcasestr(start, "public domain");
    char *notice = found ? word_format("%.*s", (int)strcspn(found, "\r\n"), found) : NULL;
    free(start);
    return notice;
}

void owners_open(owners *known, const project *game, const char *real_folder, const char *sdk) {
    *known = (owners){.game = game, .real_folder = real_folder, .sdk = sdk};
    for (size_t i = 0; i < game->sources.count; i++) {
        char *path = word_format("%s/%s", real_folder, game->sources.items[i]);
        sr_bytes text = {0};
        bool is_own =
            file_read(path, MAX_SOURCE_BYTES, &text, NULL) && uses_samerun((const char *)text.data);
        char *notice = is_own ? notice_of((const char *)text.data) : NULL;
        if (notice) {
            words_add(&known->own_notices, "%s", notice);
        }
        free(notice);
        file_free(text);
        free(path);
    }
}

void owners_close(owners *known) {
    for (size_t i = 0; i < known->file_count; i++) {
        file_free(known->files[i]->text);
        free(known->files[i]->shown);
        free(known->files[i]->path);
        free(known->files[i]);
    }
    free(known->files);
    words_free(&known->own_notices);
}

static bool has_foreign_notice(const owners *known, const char *text) {
    char *notice = uses_samerun(text) ? NULL : notice_of(text);
    bool is_foreign = notice != NULL;
    for (size_t i = 0; is_foreign && i < known->own_notices.count; i++) {
        is_foreign = strcmp(notice, known->own_notices.items[i]) != 0;
    }
    free(notice);
    return is_foreign;
}

static void judge(const owners *known, const char *real, owned_file *file) {
    size_t length = strlen(known->real_folder);
    bool is_inside = strncmp(real, known->real_folder, length) == 0 && real[length] == '/';
    bool is_system =
        !is_inside && (strncmp(real, "/usr/", 5) == 0 || strstr(real, "/samerun/detail/") ||
                       strstr(real, "/include/samerun/") || file_is_within(real, known->sdk));
    if (is_system || !file_read(real, MAX_SOURCE_BYTES, &file->text, NULL)) {
        return;
    }
    file->owner =
        has_foreign_notice(known, (const char *)file->text.data) ? OWNER_LIBRARY : OWNER_AUTHOR;
    bool is_here = strcmp(known->game->folder, ".") == 0;
    file->shown = !is_inside ? word_format("%s", real)
                  : is_here  ? word_format("%s", real + length + 1)
                             : word_format("%s%s", known->game->folder, real + length);
}

const owned_file *owners_find(owners *known, const char *path) {
    for (size_t i = 0; i < known->file_count; i++) {
        if (strcmp(known->files[i]->path, path) == 0) {
            return known->files[i];
        }
    }
    owned_file *file = list_allocate(1, sizeof *file);
    *file = (owned_file){.path = word_format("%s", path), .owner = OWNER_SYSTEM};
    char *real = realpath(path, NULL);
    if (real) {
        judge(known, real, file);
    }
    free(real);
    LIST_ADD(known->files, known->file_count) = file;
    return file;
}

bool owners_mention(const owners *known, const char *text) {
    for (size_t i = 0; i < known->file_count; i++) {
        const owned_file *file = known->files[i];
        if (file->owner == OWNER_AUTHOR && strstr((const char *)file->text.data, text)) {
            return true;
        }
    }
    return false;
}

const char *owned_file_line(const owned_file *file, int line) {
    const char *start = (const char *)file->text.data;
    for (int number = 1; start && number < line; number++) {
        start = strchr(start, '\n');
        start += start != NULL;
    }
    return start ? start : "";
}

int owned_file_line_of(const owned_file *file, const char *byte) {
    int line = 1;
    for (const char *at = (const char *)file->text.data; at < byte; at++) {
        line += *at == '\n';
    }
    return line;
}
