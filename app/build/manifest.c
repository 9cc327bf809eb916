#include "build/manifest.h"

#include "build/kinds.h"
#include "common/json.h"
#include "internal.h"

#include <samerun/clock.h>

#include <stdlib.h>

#define MAX_MANIFEST_BYTES (1 << 20)
#define MAX_SCREEN_KEYS 20

/* What reading a manifest needs at every step. */
typedef struct reading {
    project *game;
    const char *path;
    sr_error *error;
} reading;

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
    if (path && !project_has(in->game, path, kind)) {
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
        if (!project_add_sources(in->game, pattern)) {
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

/* Adds a file under `name`, or a folder's files below it. */
static bool embed(const reading *in, embedded_table table, const char *name, const char *path) {
    embedded *all = &in->game->embedded;
    char *whole = word_format("%s/%s", in->game->folder, path);
    char *prefix = word_format("%s/", name);
    bool ok = project_has(in->game, path, S_IFDIR)
                  ? embedded_add_folder(all, table, prefix, whole, in->error)
                  : embedded_add(all, table, name, whole, in->error);
    free(prefix);
    free(whole);
    return ok;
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
        if (!path || !embed(in, EMBEDDED_DATA, name, path)) {
            return false;
        }
    }
    return json_is_object(table) || wrong(in, "data", wanted);
}

/* The path from the root, with no slash at its end: "" for the root itself. NULL if it has "..". */
static char *absolute_name(const char *key) {
    char *name = word_format("%s", "");
    for (size_t size = 0; name && *(key += strspn(key, "/")); key += size) {
        size = strcspn(key, "/");
        bool is_dots = size <= 2 && strncmp(key, "..", size) == 0;
        char *longer = !is_dots    ? word_format("%s/%.*s", name, (int)size, key)
                       : size == 1 ? word_format("%s", name)
                                   : NULL;
        free(name);
        name = longer;
    }
    return name;
}

static bool read_file(const reading *in, const char *key, const json_t *value) {
    const char *path = path_of(in, "files", value);
    if (!path) {
        return false;
    }
    bool is_folder = project_has(in->game, path, S_IFDIR);
    if (!is_folder && !project_has(in->game, path, S_IFREG)) {
        return sr_fail(in->error, SR_ERROR_SYSTEM,
                       "%s: \"files\" names %s, but there is no such file or folder", in->path,
                       path);
    }
    char *name = *key && !strchr(key, '\\') ? absolute_name(key) : NULL;
    bool ok =
        name && (is_folder || (*name && !word_ends_with(key, "/")))
            ? embed(in, EMBEDDED_FILES, name, path)
            : sr_fail(in->error, SR_ERROR_INVALID,
                      "%s: \"%s\" in \"files\" must be the whole path by which the game opens "
                      "%s, with / between its parts and no ..",
                      in->path, key, path);
    free(name);
    return ok;
}

/* Two folders of one name are merged, but a file's name must be its own. */
static bool check_files(const reading *in) {
    embedded *all = &in->game->embedded;
    embedded_sort(all, EMBEDDED_FILES);
    const embedded_file *files = all->files[EMBEDDED_FILES];
    size_t count = all->counts[EMBEDDED_FILES];
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(files[i].name);
        for (size_t later = i + 1;
             files[i].path && later < count && strncmp(files[later].name, files[i].name, size) == 0;
             later++) {
            if (files[later].name[size] == '\0' || files[later].name[size] == '/') {
                return sr_fail(in->error, SR_ERROR_INVALID, "%s: \"files\" puts two things at %s",
                               in->path, files[i].name);
            }
        }
    }
    return true;
}

static bool read_files(const reading *in, json_t *table) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(table, key, value) {
        if (!read_file(in, key, value)) {
            return false;
        }
    }
    return json_is_object(table)
               ? check_files(in)
               : wrong(in, "files",
                       "the paths that the game opens, each with its file or folder, such as "
                       "{\"/usr/share/levels\": \"levels\"}");
}

static bool read_words(json_t *list, words *found) {
    bool ok = json_is_array(list);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        ok = word && words_add(found, "%s", word);
    }
    return ok;
}

static bool read_args(const reading *in, json_t *list) {
    return read_words(list, &in->game->args) ||
           wrong(in, "args", "a list of texts, such as [\"-level\", \"2\"]");
}

/* Each would let the compiler choose how floats are rounded, or build for another machine. */
static bool is_unsafe_flag(const char *flag) {
    static const char *const starts[] = {"-Ofast",
                                         "-ffast-math",
                                         "-funsafe-math",
                                         "-fassociative-math",
                                         "-freciprocal-math",
                                         "-ffinite-math-only",
                                         "-ffp-contract=fast",
                                         "-ffp-contract=on",
                                         "-ffp-model=",
                                         "-mfpmath=387",
                                         "-march=",
                                         "-msimd128",
                                         "-pthread"};
    bool found = false;
    for (size_t i = 0; i < sizeof starts / sizeof starts[0]; i++) {
        found = found || strncmp(flag, starts[i], strlen(starts[i])) == 0;
    }
    return found;
}

static bool take_flag(const reading *in, const char *flag) {
    if (is_unsafe_flag(flag)) {
        return sr_fail(in->error, SR_ERROR_INVALID,
                       "%s: with %s in \"flags\" the game would not give one result everywhere; "
                       "take it out",
                       in->path, flag);
    }
    if (!*flag || *flag == ' ' || strstr(flag, " -")) {
        return sr_fail(in->error, SR_ERROR_INVALID,
                       "%s: each flag in \"flags\" must be a text of its own, as in [\"-O3\", "
                       "\"-fwrapv\"], and \"%s\" is not one flag",
                       in->path, flag);
    }
    bool links = strncmp(flag, "-Wl,", 4) == 0 || strncmp(flag, "-l", 2) == 0;
    words_add(links ? &in->game->link_flags : &in->game->flags, "%s", flag);
    return true;
}

static bool read_flags(const reading *in, json_t *list) {
    words flags = {0};
    bool ok = read_words(list, &flags) ||
              wrong(in, "flags", "a list such as [\"-std=gnu99\", \"-fwrapv\"]");
    for (size_t i = 0; ok && i < flags.count; i++) {
        ok = take_flag(in, flags.items[i]);
    }
    words_free(&flags);
    return ok;
}

static bool read_kind(const reading *in, json_t *value) {
    sr_error why;
    if (!json_is_string(value)) {
        return wrong(in, "kind", "a text, such as \"sdl2\"");
    }
    in->game->kind = game_kind_find(json_string_value(value), &why);
    return in->game->kind || sr_fail(in->error, why.status, "%s: %s", in->path, why.message);
}

static bool read_entry(const reading *in, json_t *value) {
    const char *path = existing_path_of(in, "entry", value, S_IFREG);
    if (path) {
        in->game->entry = word_format("%s", path);
    }
    return path != NULL;
}

static bool read_count(const reading *in, const char *key, const json_t *value, uint32_t max,
                       uint32_t *count) {
    double number = json_number_value(value);
    *count = number >= 1 && number <= max ? (uint32_t)number : 0;
    return (*count > 0 && *count == number) ||
           sr_fail(in->error, SR_ERROR_INVALID,
                   "%s: \"%s\" must be a whole number from 1 to %u, without quotes", in->path, key,
                   max);
}

static bool read_rules(const reading *in, json_t *value) {
    return read_count(in, "rules", value, UINT32_MAX, &in->game->rules);
}

static bool read_rate(const reading *in, json_t *value) {
    return read_count(in, "rate", value, SR_MAX_RATE, &in->game->rate);
}

static bool read_line(const reading *in, const char *key, const json_t *value, char **line) {
    const char *text = json_string_value(value);
    *line = text && sr_is_one_line(text, SR_TEXT_SIZE) ? word_format("%s", text) : NULL;
    return *line || wrong(in, key, "one line of text, of at most 511 bytes");
}

static bool read_title(const reading *in, json_t *value) {
    return read_line(in, "title", value, &in->game->title);
}

static bool read_help(const reading *in, json_t *value) {
    return read_line(in, "help", value, &in->game->help);
}

/* Joins a list of texts with spaces. NULL if it is no such list, or `accepts` refuses an item. */
static char *join_items(json_t *list, size_t most, bool (*accepts)(const char *item)) {
    char *joined =
        json_is_array(list) && json_array_size(list) <= most ? word_format("%s", "") : NULL;
    for (size_t i = 0; joined && i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        bool ok = item && accepts(item) && !strchr(item, ' ');
        for (size_t earlier = 0; earlier < i; earlier++) {
            ok = ok && !json_equal(json_array_get(list, earlier), json_array_get(list, i));
        }
        char *longer = ok ? word_format("%s%s%s", joined, i > 0 ? " " : "", item) : NULL;
        free(joined);
        joined = longer;
    }
    return joined;
}

static bool is_screen_key(const char *item) {
    char *code = word_format("%.*s", (int)strcspn(item, ":"), item);
    bool ok = sr_raw_find(code) != 0 || strcmp(code, "Keyboard") == 0;
    free(code);
    return ok;
}

static bool read_screen_keys(const reading *in, json_t *list) {
    in->game->keys = join_items(list, MAX_SCREEN_KEYS, is_screen_key);
    return (in->game->keys && sr_is_one_line(in->game->keys, SR_TEXT_SIZE)) ||
           wrong(
               in, "keys",
               "a list of up to 20 different keys, each a KeyboardEvent.code with perhaps a label "
               "of one word, such as [\"ArrowLeft\", \"KeyZ\", \"Space:Fire\"]");
}

static bool read_stats(const reading *in, json_t *list) {
    in->game->stats = join_items(list, SR_MAX_STATS, sr_is_name);
    return in->game->stats ||
           wrong(in, "stats", "a list of up to 8 different names, each of " SR_NAME_RULE);
}

static const struct {
    const char *name;
    bool (*read)(const reading *in, json_t *value);
    bool needs_kind;
} keys[] = {
    {"name", read_name, false},        {"sources", read_sources, false},
    {"include", read_includes, false}, {"defines", read_defines, false},
    {"flags", read_flags, false},      {"assets", read_assets, false},
    {"data", read_data, false},        {"files", read_files, false},
    {"kind", read_kind, false},        {"entry", read_entry, true},
    {"args", read_args, true},         {"rules", read_rules, true},
    {"rate", read_rate, true},         {"title", read_title, true},
    {"help", read_help, true},         {"keys", read_screen_keys, true},
    {"stats", read_stats, true},
};

static bool read_key(const reading *in, const char *key, json_t *value, bool has_kind) {
    size_t count = sizeof keys / sizeof keys[0];
    for (size_t i = 0; i < count; i++) {
        if (strcmp(key, keys[i].name) == 0) {
            return has_kind || !keys[i].needs_kind
                       ? keys[i].read(in, value)
                       : sr_fail(in->error, SR_ERROR_INVALID,
                                 "%s: \"%s\" is only for a game with a \"kind\". Any other says "
                                 "all that it is in its SR_GAME",
                                 in->path, key);
        }
    }
    sr_error_set(in->error, SR_ERROR_INVALID, "%s: there is no key \"%s\"; the keys are", in->path,
                 key);
    for (size_t i = 0; i < count; i++) {
        sr_error_append(in->error, "%s %s", i ? "," : "", keys[i].name);
    }
    return false;
}

bool manifest_read(project *game, sr_error *error) {
    char *path = word_format("%s/" PROJECT_MANIFEST, game->folder);
    reading in = {game, path, error};
    json_t *manifest = json_read_file(path, MAX_MANIFEST_BYTES, error);
    bool ok =
        manifest && (json_is_object(manifest) ||
                     sr_fail(error, SR_ERROR_INVALID,
                             "%s must hold an object, such as {\"sources\": [\"*.c\"]}", path));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(manifest, key, value) {
        ok = ok && read_key(&in, key, value, json_object_get(manifest, "kind"));
    }
    json_decref(manifest);
    free(path);
    return ok;
}
