#include "loader/project.h"

#include "common/json.h"

#include <errno.h>
#include <fts.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST_NAME "samerun.json"
#define MAX_MANIFEST_BYTES (1 << 20)
#define DEFAULT_ASSETS "assets"

/* What reading a manifest needs at every step. */
typedef struct reading {
    project *game;
    const char *path;
    sr_error *error;
} reading;

bool project_source_is_cxx(const char *source) {
    return word_ends_with(source, ".cpp") || word_ends_with(source, ".cc") ||
           word_ends_with(source, ".cxx");
}

bool project_has_cxx(const project *game) {
    bool found = false;
    for (size_t i = 0; i < game->sources.count; i++) {
        found = found || project_source_is_cxx(game->sources.items[i]);
    }
    return found;
}

/* Whether `path`, in the game's folder, is of the kind S_IFDIR or S_IFREG. */
static bool has(const project *game, const char *path, mode_t kind) {
    char *whole = word_format("%s/%s", game->folder, path);
    struct stat status;
    bool found = stat(whole, &status) == 0 && (status.st_mode & S_IFMT) == kind;
    free(whole);
    return found;
}

/* The folder as a glob pattern that matches only itself. */
static char *literal_pattern(const char *folder) {
    char *pattern = word_format("%s%s", folder, folder);
    char *end = pattern;
    for (; *folder; folder++) {
        if (strchr("*?[\\", *folder)) {
            *end++ = '\\';
        }
        *end++ = *folder;
    }
    *end = '\0';
    return pattern;
}

/* Adds the C and C++ files that match. Returns whether there were any. */
static bool add_sources(project *game, const char *pattern) {
    char *folder = literal_pattern(game->folder);
    char *whole = word_format("%s/%s", folder, pattern);
    size_t count_before = game->sources.count;
    glob_t matches = {0};
    glob(whole, GLOB_MARK, NULL, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        const char *source = matches.gl_pathv[i] + strlen(game->folder) + 1;
        while (strncmp(source, "./", 2) == 0) {
            source += 2;
        }
        if (word_ends_with(source, ".c") || project_source_is_cxx(source)) {
            words_add(&game->sources, "%s", source);
        }
    }
    globfree(&matches);
    free(whole);
    free(folder);
    return game->sources.count > count_before;
}

/* Finds the files in and below the folder of assets, but for hidden ones. */
static bool find_assets(project *game, sr_error *error) {
    char *roots[] = {word_format("%s/%s/.", game->folder, game->assets_folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, NULL);
    bool ok = walk || sr_fail_memory(error);
    for (FTSENT *entry; ok && (entry = fts_read(walk));) {
        if (entry->fts_level == FTS_ROOTLEVEL && entry->fts_info != FTS_DNR) {
            continue;
        }
        if (entry->fts_level != FTS_ROOTLEVEL && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F) {
            words_add(&game->assets, "%s", entry->fts_path + strlen(roots[0]) + 1);
        } else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP) {
            ok = sr_fail(error, SR_ERROR_SYSTEM, "cannot embed %s: %s", entry->fts_path,
                         entry->fts_errno ? strerror(entry->fts_errno) : "it is not a file");
        }
    }
    if (walk) {
        fts_close(walk);
    }
    free(roots[0]);
    return ok;
}

static bool wrong(const reading *in, const char *key, const char *wanted) {
    return sr_fail(in->error, SR_ERROR_INVALID, "%s: \"%s\" must be %s", in->path, key, wanted);
}

/* The text of a path in the manifest, or NULL. */
static const char *path_of(const reading *in, const char *key, const json_t *value) {
    const char *path = json_string_value(value);
    if (!path || !*path || *path == '/' || strchr(path, '\\')) {
        sr_error_set(in->error, SR_ERROR_INVALID,
                     "%s: a path in \"%s\" must be text, relative to the game's folder, with / "
                     "between its parts",
                     in->path, key);
        return NULL;
    }
    return path;
}

static const char *existing_path_of(const reading *in, const char *key, const json_t *value,
                                    mode_t kind) {
    const char *path = path_of(in, key, value);
    if (path && !has(in->game, path, kind)) {
        sr_error_set(in->error, SR_ERROR_SYSTEM, "%s: \"%s\" names %s, but there is no such %s",
                     in->path, key, path, kind == S_IFDIR ? "folder" : "file");
        return NULL;
    }
    return path;
}

static bool read_name(const reading *in, json_t *value) {
    const char *name = json_string_value(value);
    if (!name || !*name || strchr(name, '/')) {
        return wrong(in, "name", "the game's name, such as \"flap\"");
    }
    in->game->name = word_format("%s", name);
    return true;
}

static bool read_sources(const reading *in, json_t *list) {
    if (json_array_size(list) == 0) {
        return wrong(in, "sources", "a list such as [\"game.c\", \"physics/*.c\"]");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *pattern = path_of(in, "sources", json_array_get(list, i));
        if (!pattern) {
            return false;
        }
        if (!add_sources(in->game, pattern)) {
            return sr_fail(in->error, SR_ERROR_SYSTEM,
                           "%s: \"sources\" names %s, but no C or C++ file matches that", in->path,
                           pattern);
        }
    }
    return true;
}

static bool read_includes(const reading *in, json_t *list) {
    if (!json_is_array(list)) {
        return wrong(in, "include", "a list of folders, such as [\"physics\"]");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *folder = existing_path_of(in, "include", json_array_get(list, i), S_IFDIR);
        if (!folder) {
            return false;
        }
        words_add(&in->game->includes, "%s", folder);
    }
    return true;
}

static bool read_defines(const reading *in, json_t *list) {
    bool ok = json_is_array(list);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const char *define = json_string_value(json_array_get(list, i));
        char *name =
            word_format("%.*s", define ? (int)strcspn(define, "=") : 0, define ? define : "");
        ok = word_is_identifier(name);
        if (ok) {
            words_add(&in->game->defines, "%s", define);
        }
        free(name);
    }
    return ok || wrong(in, "defines", "a list such as [\"NO_AUDIO\", \"MAX_BODIES=64\"]");
}

static bool read_assets(const reading *in, json_t *value) {
    const char *folder = existing_path_of(in, "assets", value, S_IFDIR);
    if (folder) {
        in->game->assets_folder = word_format("%s", folder);
    }
    return folder != NULL;
}

static bool read_data(const reading *in, json_t *table) {
    const char *wanted = "C names with their files, such as {\"first_level\": \"levels/1.txt\"}";
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(table, name, value) {
        if (!word_is_identifier(name)) {
            return wrong(in, "data", wanted);
        }
        const char *path = existing_path_of(in, "data", value, S_IFREG);
        if (!path) {
            return false;
        }
        words_add(&in->game->data_names, "%s", name);
        words_add(&in->game->data_paths, "%s", path);
    }
    return json_is_object(table) || wrong(in, "data", wanted);
}

static const struct {
    const char *name;
    bool (*read)(const reading *in, json_t *value);
} keys[] = {{"name", read_name},       {"sources", read_sources}, {"include", read_includes},
            {"defines", read_defines}, {"assets", read_assets},   {"data", read_data}};

static bool read_key(const reading *in, const char *key, json_t *value) {
    size_t count = sizeof keys / sizeof keys[0];
    for (size_t i = 0; i < count; i++) {
        if (strcmp(key, keys[i].name) == 0) {
            return keys[i].read(in, value);
        }
    }
    sr_error_set(in->error, SR_ERROR_INVALID, "%s: there is no key \"%s\"; the keys are", in->path,
                 key);
    for (size_t i = 0; i < count; i++) {
        sr_error_append(in->error, "%s %s", i ? "," : "", keys[i].name);
    }
    return false;
}

static bool read_manifest(project *game, sr_error *error) {
    char *path = word_format("%s/" MANIFEST_NAME, game->folder);
    reading in = {game, path, error};
    json_t *manifest = json_read_file(path, MAX_MANIFEST_BYTES, error);
    bool ok =
        manifest && (json_is_object(manifest) ||
                     sr_fail(error, SR_ERROR_INVALID,
                             "%s must hold an object, such as {\"sources\": [\"*.c\"]}", path));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(manifest, key, value) {
        ok = ok && read_key(&in, key, value);
    }
    json_decref(manifest);
    free(path);
    return ok;
}

/* "." and ".." are named after the folder that they stand for; a link keeps its own name. */
static char *name_of_folder(const char *folder) {
    const char *name = basename(folder);
    char *real = name[0] == '.' ? realpath(folder, NULL) : NULL;
    char *copy = word_format("%s", real ? basename(real) : name);
    free(real);
    return copy;
}

bool project_read(const char *folder, project *game, sr_error *error) {
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    /* A compiler would take a path that starts with - or @ for an option. */
    const char *guard = folder[0] == '-' || folder[0] == '@' ? "./" : "";
    *game = (project){.folder = word_format("%s%.*s", guard, (int)length, folder)};
    if (length == 0 || !has(game, ".", S_IFDIR)) {
        return sr_fail(error, SR_ERROR_SYSTEM, "%s is not a game's folder: %s", folder,
                       strerror(length ? errno : ENOENT));
    }
    if (has(game, MANIFEST_NAME, S_IFREG) && !read_manifest(game, error)) {
        return false;
    }
    if (game->sources.count == 0 && !add_sources(game, "*")) {
        return sr_fail(error, SR_ERROR_SYSTEM,
                       "%s holds no C or C++ file. List sources that lie deeper in " MANIFEST_NAME
                       ", or start a game with `samerun new`",
                       folder);
    }
    if (!game->name) {
        game->name = name_of_folder(game->folder);
    }
    if (!game->assets_folder) {
        game->assets_folder = word_format(DEFAULT_ASSETS);
    }
    bool ok = !has(game, game->assets_folder, S_IFDIR) || find_assets(game, error);
    words_sort(&game->sources);
    words_sort(&game->assets);
    return ok;
}

void project_free(project *game) {
    free(game->folder);
    free(game->name);
    free(game->assets_folder);
    words_free(&game->sources);
    words_free(&game->includes);
    words_free(&game->defines);
    words_free(&game->assets);
    words_free(&game->data_names);
    words_free(&game->data_paths);
    *game = (project){0};
}

void project_add_flags(const project *game, const char *folder, words *argv) {
    for (size_t i = 0; i < game->includes.count; i++) {
        words_add(argv, "-I%s/%s", folder, game->includes.items[i]);
    }
    for (size_t i = 0; i < game->defines.count; i++) {
        words_add(argv, "-D%s", game->defines.items[i]);
    }
    if (game->assets.count > 0) {
        words_add(argv, "-DSR_ASSETS=" PROJECT_ASSET_TABLE);
    }
}

bool project_embeds(const project *game) {
    return game->assets.count > 0 || game->data_names.count > 0;
}
