#include "export/site.h"

#include "build/build.h"
#include "common/file.h"
#include "common/json.h"
#include "common/sdk.h"
#include "common/words.h"
#include "internal.h"
#include "loader/loader.h"
#include "wasm/file.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SITE_FILE "site.json"

/* The SDK's home page, operator's page and site.json belong to a service. The rest
 * is the npm package's, and no page loads it. */
static const char *const left_out[] = {
    "index.html",   "operator.html", SITE_FILE, "package.json", "README.md", "global.d.ts",
    "samerun.wasm", "cli",           "engine",  "starter",      "src/shim"};

static bool copy_in(const char *folder, const char *name, const char *from, sr_error *error) {
    sr_bytes bytes;
    if (!file_read(from, WASM_MAX_FILE_BYTES, &bytes, error)) {
        return false;
    }
    bool written = file_write_in(folder, name, bytes, error);
    file_free(bytes);
    return written;
}

static bool copy_entry(const FTSENT *entry, const char *name, const char *folder, sr_error *error) {
    if (entry->fts_info == FTS_D) {
        char *path = word_format("%s/%s", folder, name);
        bool made = file_make_folders(path, error);
        free(path);
        return made;
    }
    return entry->fts_info == FTS_DP || copy_in(folder, name, entry->fts_path, error);
}

static bool copy_pages(char *web, const site_desc *desc, sr_error *error) {
    FTS *walk = fts_open((char *[]){web, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk) {
        return sr_fail_memory(error);
    }
    bool copied = true;
    for (FTSENT *entry = fts_read(walk); copied && entry; entry = fts_read(walk)) {
        const char *name = entry->fts_level > 0 ? entry->fts_path + strlen(web) + 1 : "";
        if (SR_LIST_FIND(left_out, name) >= 0) {
            fts_set(walk, entry, FTS_SKIP);
        } else {
            copied = copy_entry(entry, name, desc->folder, error);
        }
    }
    fts_close(walk);

    char *first_page = word_format("%s/%s", web, desc->replay ? "watch.html" : "play.html");
    copied = copied && copy_in(desc->folder, "index.html", first_page, error);
    free(first_page);
    return copied;
}

/* The pages add /v1 themselves, and the API's own address is easily given for the server's. */
static json_t *json_of_server(const char *server) {
    size_t length = strlen(server);
    while (length > 1 && server[length - 1] == '/') {
        length--;
    }
    if (length >= 3 && strncmp(server + length - 3, "/v1", 3) == 0 &&
        (length == 3 || server[length - 4] != '/')) {
        length -= length == 3 ? 2 : 3;
    }
    char *address = word_format("%.*s", (int)length, server);
    json_t *json = json_of_text(address);
    free(address);
    return json;
}

static bool write_site_file(const site_desc *desc, const sr_game *game, sr_error *error) {
    json_t *site = json_pack("{ss}", "game", SITE_GAME_FILE);
    if (desc->server) {
        json_object_set_new(site, "service", json_of_server(desc->server));
        json_object_set_new(site, "board", json_of_text(desc->board ? desc->board : game->name));
    }
    if (desc->replay) {
        json_object_set_new(site, "replay", json_string(SITE_REPLAY_FILE));
    }
    if (desc->reload) {
        json_object_set_new(site, "reload", json_true());
    }
    char *text = json_dumps(site, JSON_INDENT(2));
    bool written = text ? file_write_in(desc->folder, SITE_FILE, bytes_of_text(text), error)
                        : sr_fail_memory(error);
    free(text);
    json_decref(site);
    return written;
}

/* Someone's own index.html must not be lost to a mistyped folder. */
static bool check_folder(const char *folder, sr_error *error) {
    DIR *listing = opendir(folder);
    bool has_files = false;
    bool is_site = false;
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        has_files |= entry->d_name[0] != '.';
        is_site |= strcmp(entry->d_name, SITE_GAME_FILE) == 0 &&
                   faccessat(dirfd(listing), SITE_FILE, F_OK, 0) == 0;
    }
    if (listing) {
        closedir(listing);
    }
    return !has_files || is_site ||
           sr_fail(error, SR_ERROR_INVALID,
                   "%s has other files in it; name a new folder, an empty one or an earlier export",
                   folder);
}

static bool check_server(const site_desc *desc, sr_error *error) {
    const char *server = desc->server;
    if (!server) {
        return !desc->board ||
               sr_fail(error, SR_ERROR_INVALID, "a board needs the address of its server too");
    }
    bool absolute = strncmp(server, "https://", 8) == 0 || strncmp(server, "http://", 7) == 0;
    const char *route = strstr(server, "/v1/");
    if ((!absolute && server[0] != '/') || strpbrk(server, " \t\r\n?#") || (route && route[4])) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "\"%s\" is not a server's address, such as https://scores.example.com",
                       server);
    }
    return true;
}

/* Finds here what would otherwise show only in a player's browser. */
static bool check_game(const sr_game *game, const site_desc *desc, sr_error *error) {
    if (desc->server && game->unranked) {
        return sr_fail(error, SR_ERROR_INVALID, "%s is unranked: export it without a server",
                       game->name);
    }
    if (!desc->replay) {
        return true;
    }
    sr_bytes replay;
    if (!file_read(desc->replay, SR_MAX_REPLAY_BYTES, &replay, error)) {
        return false;
    }
    sr_run *run = sr_run_open(game, replay.data, replay.size, error);
    sr_run_destroy(run);
    file_free(replay);
    return run != NULL;
}

/* Without one, that of an earlier export must not stay published. */
static bool write_replay(const site_desc *desc, sr_error *error) {
    if (desc->replay) {
        return copy_in(desc->folder, SITE_REPLAY_FILE, desc->replay, error);
    }
    char *path = word_format("%s/%s", desc->folder, SITE_REPLAY_FILE);
    bool gone = unlink(path) == 0 || errno == ENOENT ||
                sr_fail(error, SR_ERROR_SYSTEM, "cannot remove %s: %s", path, strerror(errno));
    free(path);
    return gone;
}

static bool write_files(const site_desc *desc, const char *wasm, const sr_game *game,
                        sr_error *error) {
    const char *sdk = sdk_folder(error);
    if (!sdk || !file_make_folders(desc->folder, error)) {
        return false;
    }
    char *web = word_format("%s/web", sdk);
    /* The first two mark the folder as a site, so that an export that fails can be done again. */
    bool written = copy_in(desc->folder, SITE_GAME_FILE, wasm, error) &&
                   write_site_file(desc, game, error) && copy_pages(web, desc, error) &&
                   write_replay(desc, error);
    free(web);
    return written;
}

static bool write_from_wasm(const site_desc *desc, const char *wasm, sr_error *error) {
    loaded_game *loaded = loader_try_plain(wasm, error);
    if (!loaded) {
        return false;
    }
    const sr_game *game = loader_game(loaded);
    bool written = check_game(game, desc, error) && write_files(desc, wasm, game, error);
    loader_close(loaded);
    return written;
}

bool site_write(const site_desc *desc, sr_error *error) {
    if (!check_server(desc, error) || !check_folder(desc->folder, error)) {
        return false;
    }
    if (word_ends_with(desc->game, ".wasm")) {
        return write_from_wasm(desc, desc->game, error);
    }
    if (word_ends_with(desc->game, ".so")) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "a browser cannot run %s; name the game's .wasm, or its folder", desc->game);
    }
    build_result built;
    build_desc build = {.folder = desc->game, .kinds = 1u << BUILD_WASM};
    bool written =
        build_game(&build, &built, error) && write_from_wasm(desc, built.paths[BUILD_WASM], error);
    build_result_free(&built);
    return written;
}
