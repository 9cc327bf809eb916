#include "build/survey.h"

#include "common/file.h"

#include <fts.h>
#include <stdlib.h>

#define MAX_SOURCE_BYTES ((size_t)16 << 20)
#define NOTICE_BYTES 2048

static bool holds(const words *list, const char *word) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], word) == 0) {
            return true;
        }
    }
    return false;
}

static char *folder_of(const char *source) {
    const char *slash = strrchr(source, '/');
    return word_format("%.*s", slash ? (int)(slash - source) : 0, source);
}

static bool has_notice(const char *text) {
    char *start = word_format("%.*s", NOTICE_BYTES, text);
    bool found = strcasestr(start, "copyright") || strcasestr(start, "license") ||
                 strcasestr(start, "public domain");
    free(start);
    return found;
}

static bool has_header_with_notice(const project *game, const char *folder) {
    char *roots[] = {word_format("%s/%s", game->folder, folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, NULL);
    bool found = false;
    for (FTSENT *entry; walk && !found && (entry = fts_read(walk));) {
        sr_bytes bytes;
        if (entry->fts_info == FTS_F && strstr(entry->fts_name, ".h") &&
            file_read(entry->fts_path, MAX_SOURCE_BYTES, &bytes, NULL)) {
            found = has_notice((const char *)bytes.data);
            file_free(bytes);
        }
    }
    if (walk) {
        fts_close(walk);
    }
    free(roots[0]);
    return found;
}

void survey_sources(const project *game, survey *found) {
    *found = (survey){0};
    words without_notice = {0};
    words own_folders = {0};
    words_add(&own_folders, "%s", "");
    for (size_t i = 0; i < game->sources.count; i++) {
        const char *source = game->sources.items[i];
        char *path = word_format("%s/%s", game->folder, source);
        sr_bytes bytes;
        const char *text =
            file_read(path, MAX_SOURCE_BYTES, &bytes, NULL) ? (const char *)bytes.data : "";
        const char *descriptor = strstr(text, "SR_GAME(");
        found->looks_like_memory_game |=
            descriptor && !strstr(descriptor, ".schema") && !strstr(descriptor, ".digest");
        if (descriptor || strstr(text, "<samerun/") || strstr(text, "\"samerun/")) {
            char *folder = folder_of(source);
            words_add(&found->own_sources, "%s", source);
            words_add(&own_folders, "%s", folder);
            free(folder);
        } else if (!has_notice(text)) {
            words_add(&without_notice, "%s", source);
        }
        file_free(bytes);
        free(path);
    }
    for (size_t i = 0; i < without_notice.count; i++) {
        char *folder = folder_of(without_notice.items[i]);
        if (holds(&own_folders, folder)) {
            words_add(&found->own_sources, "%s", without_notice.items[i]);
        }
        free(folder);
    }
    words_free(&without_notice);
    for (size_t i = 0; i < game->includes.count; i++) {
        const char *folder = game->includes.items[i];
        if (strcmp(folder, ".") != 0 && !holds(&own_folders, folder) &&
            has_header_with_notice(game, folder)) {
            words_add(&found->foreign_includes, "%s", folder);
        }
    }
    words_free(&own_folders);
}

void survey_free(survey *found) {
    words_free(&found->own_sources);
    words_free(&found->foreign_includes);
}

bool survey_is_own_source(const survey *found, const char *source) {
    return holds(&found->own_sources, source);
}
