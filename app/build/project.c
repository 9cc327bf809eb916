#include "build/project.h"

#include "build/kinds.h"
#include "build/manifest.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_ASSETS "assets"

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

bool project_has(const project *game, const char *path, mode_t type) {
    char *whole = word_format("%s/%s", game->folder, path);
    struct stat status;
    bool found = stat(whole, &status) == 0 && (status.st_mode & S_IFMT) == type;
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

bool project_add_sources(project *game, const char *pattern) {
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

static bool find_assets(project *game, sr_error *error) {
    char *folder = word_format("%s/%s", game->folder, game->assets_folder);
    bool ok = embedded_add_folder(&game->embedded, EMBEDDED_ASSETS, "", folder, error);
    embedded_sort(&game->embedded, EMBEDDED_ASSETS);
    free(folder);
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
    if (length == 0 || !project_has(game, ".", S_IFDIR)) {
        return sr_fail(error, SR_ERROR_SYSTEM, "%s is not a game's folder: %s", folder,
                       strerror(length ? errno : ENOENT));
    }
    if (project_has(game, PROJECT_MANIFEST, S_IFREG) && !manifest_read(game, error)) {
        return false;
    }
    bool has_sources = !game->kind || game->kind->has_sources;
    if (has_sources && game->sources.count == 0 && !project_add_sources(game, "*")) {
        return sr_fail(
            error, SR_ERROR_SYSTEM,
            "%s holds no C or C++ file. List sources that lie deeper in " PROJECT_MANIFEST
            ", or start a game with `samerun new`",
            folder);
    }
    if (!game->name) {
        game->name = name_of_folder(game->folder);
    }
    /* A descriptor's name is checked once it has been built. */
    if (game->kind && !sr_is_name(game->name)) {
        return sr_fail(
            error, SR_ERROR_INVALID,
            "the game cannot be called \"%s\". Give it a \"name\" in %s/" PROJECT_MANIFEST
            ", of " SR_NAME_RULE,
            game->name, game->folder);
    }
    if (!game->assets_folder) {
        game->assets_folder = word_format(DEFAULT_ASSETS);
    }
    bool ok = !project_has(game, game->assets_folder, S_IFDIR) || find_assets(game, error);
    words_sort(&game->sources);
    return ok;
}

void project_free(project *game) {
    free(game->folder);
    free(game->name);
    free(game->assets_folder);
    words_free(&game->sources);
    words_free(&game->includes);
    words_free(&game->defines);
    words_free(&game->flags);
    words_free(&game->link_flags);
    embedded_free(&game->embedded);
    free(game->entry);
    free(game->title);
    free(game->help);
    free(game->keys);
    free(game->stats);
    words_free(&game->args);
    *game = (project){0};
}

/* A -std is for one of the two languages, and a path starts at the game's folder. */
static void add_own_flags(const project *game, const char *folder, bool cxx, words *argv) {
    const char *before = "";
    for (size_t i = 0; i < game->flags.count; before = game->flags.items[i++]) {
        const char *flag = game->flags.items[i];
        bool is_path = strcmp(before, "-include") == 0 || strcmp(before, "-I") == 0 ||
                       strcmp(before, "-isystem") == 0 || strcmp(before, "-iquote") == 0;
        int skipped = strncmp(flag, "-I", 2) == 0 && flag[2] ? 2 : 0;
        if ((is_path || skipped) && (project_has(game, flag + skipped, S_IFREG) ||
                                     project_has(game, flag + skipped, S_IFDIR))) {
            words_add(argv, "%.*s%s/%s", skipped, flag, folder, flag + skipped);
        } else if (strncmp(flag, "-std=", 5) != 0 || (strstr(flag, "++") != NULL) == cxx) {
            words_add(argv, "%s", flag);
        }
    }
}

void project_add_flags(const project *game, const char *folder, bool cxx, words *argv) {
    for (size_t i = 0; i < game->includes.count; i++) {
        words_add(argv, "-I%s/%s", folder, game->includes.items[i]);
    }
    for (size_t i = 0; i < game->defines.count; i++) {
        words_add(argv, "-D%s", game->defines.items[i]);
    }
    if (game->embedded.counts[EMBEDDED_ASSETS] > 0) {
        words_add(argv, "-DSR_ASSETS=" EMBEDDED_ASSET_TABLE);
    }
    add_own_flags(game, folder, cxx, argv);
}

bool project_embeds(const project *game) {
    return game->embedded.counts[EMBEDDED_ASSETS] > 0 || game->embedded.counts[EMBEDDED_DATA] > 0;
}
