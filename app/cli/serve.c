#include "cli/board.h"
#include "common/file.h"
#include "common/sdk.h"
#include "common/words.h"
#include "server/server.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_THREADS 1024
#define MAX_PER_MINUTE 60000000

bool read_service_options(const cli_args *args, service_config *config) {
    const char *host = cli_value(args, "host");
    config->database = db_address(args);
    config->host = host ? host : config->host;
    config->verbose = cli_flag(args, "verbose");
    return cli_integer(args, "port", 0, UINT16_MAX, &config->port) &&
           cli_integer(args, "workers", config->monitor_only ? 1 : 0, MAX_THREADS,
                       &config->workers) &&
           cli_integer(args, "lease-seconds", 1, 3600, &config->lease_seconds);
}

static void announce(const service_config *config, int port, const void *args) {
    bool wide = strchr(config->host, ':') != NULL;
    char *url =
        word_format("http://%s%s%s:%d", wide ? "[" : "", config->host, wide ? "]" : "", port);
    if (config->listens) {
        report_done(args, json_pack("{s:s, s:i}", "url", url, "port", port), "Serving at %s\n",
                    url);
    } else {
        report_done(args, NULL, "Verifying runs\n");
    }
    fflush(stdout);
    free(url);
}

int run_service(const cli_args *args, const service_config *config) {
    sr_error error;
    service *shared = service_open(config, &error);
    bool sound = shared != NULL;
    for (int i = 0; sound && !config->monitor_only && cli_value_at(args, "game", i); i++) {
        sound = service_add_game(shared, cli_value_at(args, "game", i), &error);
    }
    sound = sound && server_run(shared, announce, args, &error);
    service_close(shared);
    return sound ? EXIT_HOLDS : cli_error(args, &error);
}

static bool read_limits(const cli_args *args, service_config *config) {
    return cli_integer(args, "proxies", 0, 16, &config->proxies) &&
           cli_integer(args, "max-body-kib", 1, SR_MAX_REPLAY_BYTES / 1024,
                       &config->max_body_kib) &&
           cli_integer(args, "max-connections", 1, 100000, &config->max_connections) &&
           cli_integer(args, "max-queue", 1, 1000000, &config->max_queue) &&
           cli_integer(args, "idle-seconds", 1, 3600, &config->idle_seconds) &&
           cli_integer(args, "request-seconds", 1, 3600, &config->request_seconds) &&
           cli_integer(args, "address-rate", 0, MAX_PER_MINUTE, &config->address_rate) &&
           cli_integer(args, "player-rate", 0, MAX_PER_MINUTE, &config->player_rate) &&
           cli_integer(args, "join-rate", 0, MAX_PER_MINUTE, &config->join_rate);
}

/* A browser sends an origin without a path, but people copy it with a slash. */
static bool read_origins(const cli_args *args, words *origins) {
    for (int i = 0; cli_value_at(args, "cors", i); i++) {
        const char *given = cli_value_at(args, "cors", i);
        const char *origin =
            words_add(origins, "%.*s", (int)strlen(given) - word_ends_with(given, "/"), given);
        const char *host = strstr(origin, "://");
        if (strcmp(origin, "*") != 0 && (!host || strchr(host + strlen("://"), '/'))) {
            cli_usage(args, "--cors takes * or an origin such as https://example.com, not \"%s\"",
                      given);
            return false;
        }
    }
    return true;
}

/* The database may be a link to somewhere else, or not be there yet. */
static bool holds_database(const char *folder, const char *address) {
    char *copy = word_format("%s", address);
    bool holds = !store_address_is_postgres(address) &&
                 (file_is_within(address, folder) || file_is_within(dirname(copy), folder));
    free(copy);
    return holds;
}

static char *find_web_folder(const cli_args *args, sr_error *error) {
    const char *given = cli_value(args, "web");
    if (given && access(given, X_OK) != 0) {
        sr_error_set(error, SR_ERROR_SYSTEM, "--web: there is no folder %s", given);
        return NULL;
    }
    if (given && holds_database(given, db_address(args))) {
        sr_error_set(error, SR_ERROR_INVALID,
                     "--web %s would be public, and holds the database %s with its secrets: keep "
                     "the database outside that folder, and name it with --db",
                     given, db_address(args));
        return NULL;
    }
    const char *folder = given ? given : sdk_folder(error);
    return folder ? word_format("%s%s", folder, given ? "" : "/web") : NULL;
}

static int serve(const cli_args *args) {
    service_config config = service_defaults();
    config.listens = true;
    config.studio_only = cli_flag(args, "studio-only");
    words origins = {0};
    int status = EXIT_USAGE;
    if (read_service_options(args, &config) && read_limits(args, &config) &&
        read_origins(args, &origins)) {
        sr_error error;
        char *web_folder = find_web_folder(args, &error);
        config.web_folder = web_folder;
        config.origins = words_array(&origins);
        status = web_folder ? run_service(args, &config) : cli_error(args, &error);
        free(web_folder);
    }
    words_free(&origins);
    return status;
}

static const cli_option options[] = {
    {"port", "N", "default: 8080; 0 takes any that is free, and prints it", 0, false},
    SERVICE_OPTIONS,
    {"game", "FILE.wasm", "also serve this game, without a board", 0, true},
    {"web", "FOLDER", "the files to serve at /; default: Samerun's own pages", 0, false},
    {"cors", "ORIGIN", "let pages from this origin call the service; * for any", 0, true},
    {"proxies", "N", "proxies in front, each adding to X-Forwarded-For; default: 0", 0, false},
    {"studio-only", NULL, "let only a studio key make and rename players", 0, false},
    {"max-body-kib", "N", "the largest request; default: 2048", 0, false},
    {"max-connections", "N", "default: 1000, and a quarter of that from one address", 0, false},
    {"max-queue", "N", "runs that may wait on one board; default: 10000", 0, false},
    {"idle-seconds", "N", "how long a connection may be silent; default: 30", 0, false},
    {"request-seconds", "N", "how long a request or its answer may take; default: 120", 0, false},
    {"address-rate", "N", "requests a minute from one address; default: 6000; 0: any", 0, false},
    {"player-rate", "N", "tickets and uploads a minute by one player; default: 600", 0, false},
    {"join-rate", "N", "new players a minute from one address; default: 120", 0, false},
    {0},
};

const cli_command serve_command = {
    .name = "serve",
    .summary = "serve the boards, and verify their runs",
    .details = "It logs to standard error, one JSON object a line, and stops cleanly on SIGTERM or "
               "Ctrl-C. With --workers 0 it leaves verifying to `samerun worker`.",
    .example = "samerun serve --db scores.db --port 8080",
    .options = options,
    .run = serve,
};
