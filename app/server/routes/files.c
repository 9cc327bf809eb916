/* What a browser loads: the web folder, builds, and the list of games that have no board. */
#include "common/file.h"
#include "common/words.h"
#include "server/routes/routes.h"

#include <event2/http.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_FILE_BYTES ((size_t)64 << 20)

bool route_games(call *c) {
    json_t *games = json_array();
    for (size_t i = 0; i < c->shared->game_count; i++) {
        json_array_append_new(games, json_deep_copy(c->shared->games[i].listing));
    }
    return call_reply(c, 200, json_pack("{s:o}", "games", games));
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

bool route_build(call *c) {
    char *hash = c->subject;
    size_t digits = strspn(hash, "0123456789abcdef");
    if (strcmp(hash + digits, ".wasm") != 0) {
        return object(&c->against, REASON_NOT_FOUND);
    }
    hash[digits] = '\0';
    sr_bytes wasm = copy_served_build(c->shared, hash);
    wasm = wasm.data ? wasm : build_load(c->db, hash);
    c->answer->cache_control = CACHE_FOR_GOOD;
    return wasm.data ? call_reply_bytes(c, "application/wasm", wasm)
                     : object(&c->against, REASON_NOT_FOUND);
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
        return object(&c->against, REASON_NOT_FOUND);
    }
    response *answer = c->answer;
    answer->cache_control = "no-cache";
    snprintf(answer->etag, sizeof answer->etag, "\"%llx-%llx.%lx\"", (long long)about.st_size,
             (long long)about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
    if (c->asked->if_none_match && strstr(c->asked->if_none_match, answer->etag)) {
        answer->status = HTTP_NOTMODIFIED;
        return true;
    }
    sr_bytes bytes;
    return file_read(path, MAX_FILE_BYTES, &bytes, NULL)
               ? call_reply_bytes(c, content_type_of(path), bytes)
               : object(&c->against, REASON_NOT_FOUND);
}

bool route_file(call *c) {
    char *path = local_path(c->shared->config.web_folder, c->asked->path);
    bool sent = send_file(c, path);
    free(path);
    return sent;
}
