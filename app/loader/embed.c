/* Writes a game's assets and data as a C file. */
#include "loader/project.h"

#include "common/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EMBEDDED_BYTES ((size_t)24 << 20)
#define BYTES_PER_LINE 32

/* A string literal compiles many times faster than a list of numbers, and ends with a NUL. */
static void put_literal(FILE *out, sr_bytes bytes) {
    fputc('"', out);
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = bytes.data[i];
        if (i > 0 && i % BYTES_PER_LINE == 0) {
            fputs("\"\n    \"", out);
        }
        if (isascii(byte) && isalnum(byte)) {
            fputc_unlocked(byte, out);
        } else {
            const char escape[] = {'\\', (char)('0' + (byte >> 6)), (char)('0' + (byte >> 3 & 7)),
                                   (char)('0' + (byte & 7))};
            fwrite_unlocked(escape, 1, sizeof escape, out);
        }
    }
    fputc('"', out);
}

/* Writes each file as the array PREFIX_i, and takes its size off `room`. */
static bool put_files(FILE *out, const char *prefix, const char *folder, const words *paths,
                      size_t *room, sr_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        char *path = word_format("%s/%s", folder, paths->items[i]);
        sr_bytes bytes = {0};
        ok = file_read(path, MAX_EMBEDDED_BYTES, &bytes, error) &&
             (bytes.size <= *room ||
              sr_fail(error, SR_ERROR_TOO_LARGE, "with %s the game would embed more than %zu MiB",
                      path, MAX_EMBEDDED_BYTES >> 20));
        if (ok) {
            *room -= bytes.size;
            fprintf(out, "static _Alignas(8) const uint8_t %s_%zu[] =\n    ", prefix, i);
            put_literal(out, bytes);
            fputs(";\n", out);
        }
        file_free(bytes);
        free(path);
    }
    return ok;
}

static void put_tables(FILE *out, const project *game) {
    fputs("const sr_asset " PROJECT_ASSET_TABLE "[] = {\n", out);
    for (size_t i = 0; i < game->assets.count; i++) {
        const char *name = game->assets.items[i];
        fputs("    {", out);
        put_literal(out, bytes_of_text(name));
        fprintf(out, ", sr_asset_%zu, sizeof sr_asset_%zu - 1},\n", i, i);
    }
    fputs("    {NULL, NULL, 0}};\n", out);
    for (size_t i = 0; i < game->data_names.count; i++) {
        fprintf(out, "const sr_bytes %s = {sr_data_%zu, sizeof sr_data_%zu - 1};\n",
                game->data_names.items[i], i, i);
    }
}

bool project_write_embedded(const project *game, const char *path, sr_error *error) {
    file_draft draft;
    if (!file_draft_open(&draft, error)) {
        return false;
    }
    FILE *out = draft.stream;
    fputs("#include <samerun/game.h>\n", out);
    char *assets = word_format("%s/%s", game->folder, game->assets_folder);
    size_t room = MAX_EMBEDDED_BYTES;
    bool ok = put_files(out, "sr_asset", assets, &game->assets, &room, error) &&
              put_files(out, "sr_data", game->folder, &game->data_paths, &room, error);
    free(assets);
    if (!ok) {
        file_draft_drop(&draft);
        return false;
    }
    put_tables(out, game);
    return file_draft_write(&draft, path, error);
}
