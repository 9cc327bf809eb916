#include "build/embedded.h"

#include "common/file.h"
#include "common/list.h"

#include <errno.h>
#include <fts.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool cannot_embed(const char *path, const char *cause, sr_error *error) {
    return sr_fail(error, SR_ERROR_SYSTEM, "cannot embed %s: %s", path, cause);
}

static void add(embedded *all, embedded_table table, const char *name, char *path) {
    LIST_ADD(all->files[table], all->counts[table]) =
        (embedded_file){word_format("%s", name), path};
}

bool embedded_add(embedded *all, embedded_table table, const char *name, const char *path,
                  sr_error *error) {
    struct stat status;
    char *real = stat(path, &status) == 0 ? realpath(path, NULL) : NULL;
    if (!real) {
        return cannot_embed(path, strerror(errno), error);
    }
    add(all, table, name, real);
    all->seen = all->seen ? all->seen : json_object();
    if (!json_object_get(all->seen, real)) {
        json_object_set_new_nocheck(all->seen, real, json_true());
        all->bytes += (size_t)status.st_size;
    }
    return all->bytes <= EMBEDDED_MAX_BYTES ||
           sr_fail(error, SR_ERROR_TOO_LARGE, "with %s the game would embed more than %zu MiB",
                   path, EMBEDDED_MAX_BYTES >> 20);
}

/* A game that embeds its own folder must not embed its last build. */
static bool is_left_out(const FTSENT *entry) {
    char *objects = word_format("%s/.objects", entry->fts_accpath);
    bool is_output = entry->fts_info == FTS_D && access(objects, F_OK) == 0;
    free(objects);
    return entry->fts_name[0] == '.' || is_output;
}

static bool add_entry(embedded *all, embedded_table table, const char *name, const FTSENT *entry,
                      sr_error *error) {
    if (entry->fts_info == FTS_F) {
        return embedded_add(all, table, name, entry->fts_path, error);
    }
    if (entry->fts_info == FTS_D && table == EMBEDDED_FILES) {
        char *folder = word_format("%s%s", name, word_ends_with(name, "/") ? "" : "/");
        add(all, table, folder, NULL);
        free(folder);
    }
    return entry->fts_info == FTS_D || entry->fts_info == FTS_DP ||
           cannot_embed(entry->fts_path,
                        entry->fts_errno ? strerror(entry->fts_errno) : "it is not a file", error);
}

bool embedded_add_folder(embedded *all, embedded_table table, const char *prefix,
                         const char *folder, sr_error *error) {
    char *roots[] = {word_format("%s/.", folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, NULL);
    bool ok = walk || sr_fail_memory(error);
    for (FTSENT *entry; ok && (entry = fts_read(walk));) {
        bool is_root = entry->fts_level == FTS_ROOTLEVEL;
        if (!is_root && is_left_out(entry)) {
            fts_set(walk, entry, FTS_SKIP);
            continue;
        }
        char *name =
            word_format("%s%s", prefix, is_root ? "" : entry->fts_path + strlen(roots[0]) + 1);
        ok = add_entry(all, table, name, entry, error);
        free(name);
    }
    if (walk) {
        fts_close(walk);
    }
    free(roots[0]);
    return ok;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const embedded_file *)a)->name, ((const embedded_file *)b)->name);
}

void embedded_sort(embedded *all, embedded_table table) {
    if (all->counts[table] > 0) {
        qsort(all->files[table], all->counts[table], sizeof(embedded_file), compare_names);
    }
}

void embedded_free(embedded *all) {
    for (embedded_table table = 0; table < EMBEDDED_TABLE_COUNT; table++) {
        for (size_t i = 0; i < all->counts[table]; i++) {
            free(all->files[table][i].name);
            free(all->files[table][i].path);
        }
        free(all->files[table]);
    }
    json_decref(all->seen);
    *all = (embedded){0};
}

/* ---- The C file ---- */

/* `backslash` is one for a string in C, and two for one in assembly inside that. */
static void put_escaped(FILE *out, const char *text, const char *backslash) {
    for (; *text; text++) {
        fprintf(out, "%s%03o", backslash, (uint8_t)*text);
    }
}

/* The hash makes the C file change with the bytes, which no compiler lists as a dependency. */
static bool put_included(FILE *out, const char *label, size_t index, const char *path,
                         sr_error *error) {
    sr_bytes bytes;
    if (!file_read(path, EMBEDDED_MAX_BYTES, &bytes, error)) {
        return false;
    }
    fprintf(out, "INCLUDE(%s_%zu, %zu, \"", label, index, bytes.size);
    put_escaped(out, path, "\\\\");
    fprintf(out, "\") /* %016" PRIx64 " */\n", (uint64_t)XXH3_64bits(bytes.data, bytes.size));
    file_free(bytes);
    return true;
}

static bool put_native(FILE *out, const embedded *all, sr_error *error) {
    const embedded_file *assets = all->files[EMBEDDED_ASSETS];
    const embedded_file *data = all->files[EMBEDDED_DATA];
    fputs(
        "#ifdef _WIN32\n"
        "#define BEGIN \".section .rdata,\\\"dr\\\"\\n\"\n"
        "#define END \".text\\n\"\n"
        "#else\n"
        "#define BEGIN \".pushsection .rodata\\n\"\n"
        "#define END \".popsection\\n\"\n"
        "#pragma GCC visibility push(hidden)\n"
        "#endif\n"
        "#define INCLUDE(label, size, path) \\\n"
        "    extern const uint8_t label[size + 1] __asm__(#label); \\\n"
        "    __asm__(BEGIN \".balign 8\\n.globl \" #label \"\\n\" #label \":\\n.incbin \\\"\" \\\n"
        "            path \"\\\"\\n.byte 0\\n\" END);\n",
        out);
    bool ok = true;
    for (size_t i = 0; ok && i < all->counts[EMBEDDED_ASSETS]; i++) {
        ok = put_included(out, "sr_asset", i, assets[i].path, error);
    }
    for (size_t i = 0; ok && i < all->counts[EMBEDDED_DATA]; i++) {
        ok = put_included(out, "sr_data", i, data[i].path, error);
        fprintf(out, "const sr_bytes %s = {sr_data_%zu, sizeof sr_data_%zu - 1};\n", data[i].name,
                i, i);
    }
    fputs("const sr_asset " EMBEDDED_ASSET_TABLE "[] = {\n", out);
    for (size_t i = 0; i < all->counts[EMBEDDED_ASSETS]; i++) {
        fputs("    {\"", out);
        put_escaped(out, assets[i].name, "\\");
        fprintf(out, "\", sr_asset_%zu, sizeof sr_asset_%zu - 1},\n", i, i);
    }
    fputs("    {NULL, NULL, 0}};\n", out);
    return ok;
}

/* The game declares these const, and none of its code runs before they are set. */
static void put_wasm(FILE *out, const embedded *all) {
    const embedded_file *data = all->files[EMBEDDED_DATA];
    fprintf(out, "sr_asset " EMBEDDED_ASSET_TABLE "[%zu];\n", all->counts[EMBEDDED_ASSETS] + 1);
    for (size_t i = 0; i < all->counts[EMBEDDED_DATA]; i++) {
        fprintf(out, "sr_bytes %s;\n", data[i].name);
    }
    fputs("void sr_module_bind(const sr_asset *sr_assets, const sr_asset *sr_data) {\n"
          "    __builtin_memcpy(" EMBEDDED_ASSET_TABLE ", sr_assets, sizeof " EMBEDDED_ASSET_TABLE
          ");\n",
          out);
    for (size_t i = 0; i < all->counts[EMBEDDED_DATA]; i++) {
        fprintf(out, "    %s = (sr_bytes){sr_data[%zu].data, sr_data[%zu].size};\n", data[i].name,
                i, i);
    }
    fputs("}\n", out);
}

bool embedded_write_source(const embedded *all, const char *path, sr_error *error) {
    file_draft draft;
    if (!file_draft_open(&draft, error)) {
        return false;
    }
    fputs("#include <samerun/game.h>\n#ifdef __wasm__\n", draft.stream);
    put_wasm(draft.stream, all);
    fputs("#else\n", draft.stream);
    if (!put_native(draft.stream, all, error)) {
        file_draft_drop(&draft);
        return false;
    }
    fputs("#endif\n", draft.stream);
    return file_draft_write(&draft, path, error);
}
