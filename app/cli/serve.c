#include "cli/board.h"
#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "common/words.h"
#include "server/server.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_THREADS 1024
#define MAX_QUOTA_MIB 1000000
#define MAX_PER_MINUTE 60000000

bool read_service_options(const cli_args *args, service_config *config) {
    const char *host = cli_value(args, "host");
    config->database = db_address(args);
    config->host = host ? host : config->host;
    config->verbose = cli_flag(args, "verbose");
    return cli_integer(args, "port", 0, UINT16_MAX, &config->port) &&
           cli_integer(args, "workers", config->monitor_only ? 1 : 0, MAX_THREADS,
                       &config->workers) &&
           cli_integer(args, "keep-rejected-days", 0, 36500, &config->keep_rejected_days) &&
           cli_integer(args, "keep-rejected-mib", 0, MAX_QUOTA_MIB, &config->keep_rejected_mib) &&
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
           cli_integer(args, "quota-mib", 0, MAX_QUOTA_MIB, &config->quota_mib) &&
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

/* Games without a board store nothing. So where no database was named or is at hand, they get one
 * that goes when the server does. */
static int serve_from_database(const cli_args *args, service_config *config) {
    if (!cli_value_at(args, "game", 0) || cli_value(args, "db") || process_setting("SAMERUN_DB") ||
        config->creates_database || access(config->database, F_OK) == 0) {
        return run_service(args, config);
    }
    sr_error error;
    char *folder = file_make_temporary_folder("serve", &error);
    if (!folder) {
        return cli_error(args, &error);
    }
    char *path = word_format("%s/samerun.db", folder);
    config->database = path;
    config->creates_database = true;
    int status = run_service(args, config);
    file_remove_tree(folder);
    free(path);
    free(folder);
    return status;
}

static bool read_match_options(const cli_args *args, service_config *config) {
    const char *url = config->match_url = cli_value(args, "match-url");
    if (url &&
        (strlen(url) >= HOST_URL_SIZE || (strncmp(url, "http://", strlen("http://")) != 0 &&
                                          strncmp(url, "https://", strlen("https://")) != 0))) {
        cli_usage(args, "--match-url takes an address such as https://eu1.example.com, not \"%s\"",
                  url);
        return false;
    }
    return cli_integer(args, "max-sockets", 1, 1000000, &config->max_sockets) &&
           cli_integer(args, "rejoin-seconds", 2, 600, &config->rejoin_seconds) &&
           cli_integer(args, "spectator-delay", 0, SR_MAX_SPECTATOR_DELAY_MS / MS_PER_SECOND,
                       &config->spectator_delay_seconds);
}

static int serve(const cli_args *args) {
    service_config config = service_defaults();
    config.listens = true;
    config.studio_only = cli_flag(args, "studio-only");
    config.public_metrics = cli_flag(args, "public-metrics");
    config.creates_database = cli_flag(args, "create");
    words origins = {0};
    int status = EXIT_USAGE;
    if (read_service_options(args, &config) && read_limits(args, &config) &&
        read_match_options(args, &config) && read_origins(args, &origins)) {
        sr_error error;
        char *web_folder = find_web_folder(args, &error);
        const char *sdk = cli_value(args, "web") ? sdk_folder(NULL) : NULL;
        char *pages_folder = sdk ? word_format("%s/web", sdk) : NULL;
        config.web_folder = web_folder;
        config.pages_folder = pages_folder;
        config.origins = words_array(&origins);
        status = web_folder ? serve_from_database(args, &config) : cli_error(args, &error);
        free(pages_folder);
        free(web_folder);
    }
    words_free(&origins);
    return status;
}

static const cli_option options[] = {
    {"port", "N", "default: 8080; 0 takes any that is free, and prints it", 0, false},
    SERVICE_OPTIONS,
    {"create", NULL, "make the database if there is none", 0, false},
    {"public-metrics", NULL, "answer /metrics for anyone, not just this machine", 0, false},
    {"game", "FILE.wasm", "also serve this game, without a board", 0, true},
    {"web", "FOLDER", "the files to serve at /; Samerun's own pages are then under /samerun/", 0,
     false},
    {"cors", "ORIGIN", "let pages from this origin call the service; * for any", 0, true},
    {"proxies", "N", "proxies in front, each adding to X-Forwarded-For; default: 0", 0, false},
    {"studio-only", NULL, "let only a studio key make and rename players", 0, false},
    {"match-url", "URL", "where players reach this very server, if there are several", 0, false},
    {"spectator-delay", "SECONDS", "how far behind spectators are kept; default: 2", 0, false},
    {"rejoin-seconds", "N", "how long a match waits for a dropped player; default: 20", 0, false},
    {"max-sockets", "N", "players and spectators in rooms; default: 4000", 0, false},
    {"max-body-kib", "N", "the largest request; default: 2048", 0, false},
    {"max-connections", "N", "default: 1000, and a quarter of that from one address", 0, false},
    {"max-queue", "N", "runs that may wait on one board; default: 10000", 0, false},
    {"quota-mib", "N", "what one player may upload in a day; default: 16; 0: any", 0, false},
    {"idle-seconds", "N", "how long a connection may be silent; default: 30", 0, false},
    {"request-seconds", "N", "how long a request or its answer may take; default: 120", 0, false},
    {"address-rate", "N", "requests a minute from one address; default: 6000; 0: any", 0, false},
    {"player-rate", "N", "tickets and uploads a minute by one player; default: 600", 0, false},
    {"join-rate", "N", "new players a minute from one address; default: 300", 0, false},
    {0},
};

const cli_command serve_command = {
    .name = "serve",
    .summary = "serve the boards, and verify their runs",
    .details = "It logs to standard error, one JSON object a line, and stops cleanly on SIGTERM or "
               "Ctrl-C, once its matches have ended; a second signal voids them. With --workers 0 "
               "it leaves verifying to `samerun worker`.",
    .example = "samerun serve --db scores.db --port 8080",
    .options = options,
    .run = serve,
};
