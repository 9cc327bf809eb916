/* What a browser loads: the web folder, builds, and the list of games that have no board. */
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "server/routes/routes.h"
#include "server/store/boards.h"

#include <event2/http.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Anything larger is sent from a file, and not from a copy of its own. */
#define MAX_COPIED_BYTES ((size_t)4 << 20)

bool route_games(call *c) {
    json_t *games = json_array();
    for (size_t i = 0; i < c->shared->game_count; i++) {
        json_array_append_new(games, json_deep_copy(c->shared->games[i].listing));
    }
    return call_reply(c, 200, json_pack("{s:o}", "games", games));
}

static const char *find_served_hash(const service *shared, const char *game, int64_t rules) {
    for (size_t i = 0; i < shared->game_count; i++) {
        const json_t *listing = shared->games[i].listing;
        if (strcmp(json_text_at(listing, "game"), game) == 0 &&
            json_integer_at(listing, "rules") == rules) {
            return shared->games[i].hash;
        }
    }
    return "";
}

/* Leaves the release in `c->played`. One that has not begun is not to be seen yet. */
static bool find_release(call *c, const char *game, int64_t rules) {
    const release *found = &c->played.release;
    for (int64_t id = 0; board_find_next(c->db, id, &c->played.board);
         board_period_free(&c->played)) {
        id = c->played.board.id;
        if (release_find(c->db, id, rules, &c->played.release) && *found->build &&
            found->starts_ms <= c->now_ms && strcmp(found->game, game) == 0) {
            return true;
        }
    }
    return false;
}

bool route_find_build(call *c) {
    const char *game = call_query(c, "game");
    int64_t rules = 0;
    if (!game || !call_query(c, "rules")) {
        return problem_set_detail(&c->cause, REASON_BAD_REQUEST, "name a game and its rules");
    }
    if (!call_read_number(c, "rules", 0, UINT32_MAX, &rules)) {
        return false;
    }
    const char *hash = find_release(c, game, rules) ? c->played.release.build
                                                    : find_served_hash(c->shared, game, rules);
    return call_reply(c, 200, json_pack("{s:o}", "build", json_of_build_path(hash)));
}

static sr_bytes copy_served_build(const service *shared, const char *hash) {
    for (size_t i = 0; i < shared->game_count; i++) {
        sr_bytes wasm = shared->games[i].wasm;
        void *copy = strcmp(shared->games[i].hash, hash) == 0 ? malloc(wasm.size) : NULL;
        if (copy) {
            return (sr_bytes){memcpy(copy, wasm.data, wasm.size), wasm.size};
        }
    }
    return (sr_bytes){0};
}

/* Takes over `file`, which is -1 if it could not be opened. */
static bool reply_file(call *c, const char *content_type, int file, size_t size) {
    c->answer->body_file = file;
    return file > 0 ? call_reply_bytes(c, content_type, (sr_bytes){NULL, size})
                    : problem_set(&c->cause, REASON_UNAVAILABLE);
}

static const large_build *find_large_build(const service *shared, const char *hash) {
    for (size_t i = 0; i < MAX_LARGE_BUILDS; i++) {
        if (shared->large_builds[i].file > 0 && strcmp(shared->large_builds[i].hash, hash) == 0) {
            return &shared->large_builds[i];
        }
    }
    return NULL;
}

/* In the place of the oldest, whose downloads go on with descriptors of their own. */
static const large_build *keep_large_build(service *shared, const char *hash, sr_bytes wasm) {
    int file = memfd_create("build", MFD_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    if (write(file, wasm.data, wasm.size) != (ssize_t)wasm.size) {
        close(file);
        return NULL;
    }
    large_build *kept = &shared->large_builds[shared->large_builds_made++ % MAX_LARGE_BUILDS];
    if (kept->file > 0) {
        close(kept->file);
    }
    *kept = (large_build){.file = file, .size = wasm.size};
    memcpy(kept->hash, hash, sizeof kept->hash);
    return kept;
}

static bool send_build(call *c, const char *hash) {
    const large_build *large = find_large_build(c->shared, hash);
    if (!large) {
        sr_bytes wasm = copy_served_build(c->shared, hash);
        wasm = wasm.data ? wasm : build_load(c->db, hash);
        if (wasm.size <= MAX_COPIED_BYTES) {
            return wasm.data ? call_reply_bytes(c, "application/wasm", wasm)
                             : problem_set(&c->cause, REASON_NOT_FOUND);
        }
        large = keep_large_build(c->shared, hash, wasm);
        file_free(wasm);
    }
    return large ? reply_file(c, "application/wasm", fcntl(large->file, F_DUPFD_CLOEXEC, 1),
                              large->size)
                 : problem_set(&c->cause, REASON_UNAVAILABLE);
}

bool route_build(call *c) {
    char *hash = c->subject;
    size_t digits = strspn(hash, "0123456789abcdef");
    if (strcmp(hash + digits, ".wasm") != 0) {
        return problem_set(&c->cause, REASON_NOT_FOUND);
    }
    hash[digits] = '\0';
    c->answer->cache_control = CACHE_FOR_GOOD;
    pthread_mutex_lock(&c->shared->builds_lock);
    bool sent = send_build(c, hash);
    pthread_mutex_unlock(&c->shared->builds_lock);
    return sent;
}

static const char *content_type_of(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".webp", "image/webp"},
        {".ico", "image/x-icon"},
        {".woff2", "font/woff2"},
    };
    for (size_t i = 0; i < sizeof types / sizeof types[0]; i++) {
        if (word_ends_with(path, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

/* No part may start with a dot, which keeps out both ".." and hidden files. NULL if one does. */
static char *local_path(const char *folder, const char *url_path) {
    size_t length = 0;
    char *decoded = evhttp_uridecode(url_path, false, &length);
    char *path = NULL;
    if (folder && decoded && strlen(decoded) == length && *decoded == '/' &&
        !strstr(decoded, "/.")) {
        path = word_format("%s%s%s", folder, decoded,
                           word_ends_with(decoded, "/") ? "index.html" : "");
    }
    free(decoded);
    return path;
}

static bool send_file(call *c, const char *path) {
    struct stat about;
    if (!path || stat(path, &about) != 0 || !S_ISREG(about.st_mode) ||
        store_file_may_be_database(path, c->shared->config.database)) {
        return problem_set(&c->cause, REASON_NOT_FOUND);
    }
    response *answer = c->answer;
    answer->cache_control = "no-cache";
    snprintf(answer->etag, sizeof answer->etag, "\"%llx-%llx.%lx\"", (long long)about.st_size,
             (long long)about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
    if (c->asked->if_none_match && strstr(c->asked->if_none_match, answer->etag)) {
        answer->status = HTTP_NOTMODIFIED;
        return true;
    }
    if ((size_t)about.st_size > MAX_COPIED_BYTES) {
        return reply_file(c, content_type_of(path), open(path, O_RDONLY | O_CLOEXEC),
                          (size_t)about.st_size);
    }
    sr_bytes bytes;
    return file_read(path, MAX_COPIED_BYTES, &bytes, NULL)
               ? call_reply_bytes(c, content_type_of(path), bytes)
               : problem_set(&c->cause, REASON_NOT_FOUND);
}

bool route_file(call *c) {
    const service_config *config = &c->shared->config;
    const char *asked = c->asked->path;
    char *path = local_path(config->web_folder, asked);
    if (config->pages_folder && strncmp(asked, PAGES_PREFIX, strlen(PAGES_PREFIX)) == 0 &&
        (!path || access(path, F_OK) != 0)) {
        free(path);
        if (strcmp(asked, PAGES_PREFIX "site.json") == 0) {
            return call_reply(c, 200, json_pack("{s:s, s:s}", "service", "..", "page", "../"));
        }
        path = local_path(config->pages_folder, asked + strlen(PAGES_PREFIX) - 1);
    }
    bool sent = send_file(c, path);
    free(path);
    return sent;
}
