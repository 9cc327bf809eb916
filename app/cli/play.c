#include "build/javascript.h"
#include "build/watch.h"
#include "cli/board.h"
#include "client/room_link.h"
#include "common/file.h"
#include "common/json.h"
#include "common/sdk.h"
#include "common/words.h"
#include "export/site.h"
#include "server/server.h"
#include "server/store/store.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const window_options[] = {"seed",  "param",      "pilot",  "cheat", "output",
                                             "name",  "fullscreen", "server", "board", "mute",
                                             "match", "room",       "watch",  "lag",   "delay"};

/* The player is a program of its own, so that a server needs no SDL. It gets the call as one JSON
 * object, in which each option that was given is a list of its values. */
static int play_in_window(const cli_args *args) {
    sr_error error;
    uint64_t seed;
    const char *sdk = sdk_folder(&error);
    if (!sdk) {
        return cli_error(args, &error);
    }
    if (!cli_seed(args, "seed", &seed)) {
        return EXIT_USAGE;
    }

    json_t *call = json_pack("{sb}", "json", cli_flag(args, "json"));
    for (size_t i = 0; i < sizeof window_options / sizeof window_options[0]; i++) {
        json_t *values = json_array();
        for (int k = 0; cli_value_at(args, window_options[i], k); k++) {
            json_array_append_new(values, json_of_text(cli_value_at(args, window_options[i], k)));
        }
        json_object_set_new(call, window_options[i], values);
    }
    char *program = word_format("%s/lib/native/samerun-desktop", sdk);
    char *text = json_dumps(call, JSON_LINE);
    setenv("SAMERUN_SDK", sdk, true);
    execl(program, program, text, cli_operand(args, 0), cli_operand(args, 1), (char *)NULL);
    sr_error_set(&error, SR_ERROR_SYSTEM, "cannot start %s: %s; try --web", program,
                 strerror(errno));
    json_decref(call);
    free(program);
    free(text);
    return cli_error(args, &error);
}

static void announce(const service_config *config, int port, const void *args) {
    char *url = word_format("http://%s:%d/", config->host, port);
    report_done(args, json_pack("{ss si}", "url", url, "port", port), "Play at %s\n", url);
    fflush(stdout);
    if (isatty(STDOUT_FILENO)) {
        /* Where there is no such program, the address is enough. */
        pid_t opener;
        posix_spawnp(&opener, "xdg-open", NULL, NULL, (char *[]){"xdg-open", url, NULL}, environ);
    }
    free(url);
}

static void write_site_again(void *site, const sr_error *failure) {
    sr_error error;
    if (!failure && !site_write(site, &error)) {
        failure = &error;
    }
    fprintf(stderr, "samerun play: %s\n", failure ? failure->message : "built again");
}

/* The service, with a database that has no boards, serves the files. */
static bool serve_site(const cli_args *args, site_desc *site, service_config *config,
                       sr_error *error) {
    store *db = site_write(site, error) ? store_open(config->database, true, error) : NULL;
    service *shared = db ? service_open(config, error) : NULL;
    store_close(db);
    if (!shared) {
        return false;
    }
    watch *watching =
        site->reload ? watch_start(site->game, BUILD_WASM, write_site_again, site) : NULL;
    bool served = server_run(shared, announce, args, error);
    watch_stop(watching);
    service_close(shared);
    return served;
}

static int play_in_browser(const cli_args *args) {
    service_config config = service_defaults();
    config.port = 0;
    if (!cli_integer(args, "port", 0, UINT16_MAX, &config.port)) {
        return EXIT_USAGE;
    }
    sr_error error;
    char *cache = cache_folder("play", &error);
    if (!cache) {
        return cli_error(args, &error);
    }
    words paths = {0};
    const char *scratch = words_add(&paths, "%s/%d", cache, (int)getpid());
    struct stat status;
    site_desc site = {.game = cli_operand(args, 0),
                      .folder = words_add(&paths, "%s/site", scratch),
                      .server = cli_value(args, "server"),
                      .board = cli_value(args, "board"),
                      .replay = cli_operand(args, 1)};
    site.reload = !site.server && stat(site.game, &status) == 0 && S_ISDIR(status.st_mode);
    config.database = words_add(&paths, "%s/empty.db", scratch);
    config.web_folder = site.folder;
    config.listens = true;
    config.workers = 0;
    config.address_rate = 0;
    bool ok = file_make_folders(scratch, &error) && serve_site(args, &site, &config, &error);
    file_remove_tree(scratch);
    words_free(&paths);
    free(cache);
    return ok ? EXIT_HOLDS : cli_error(args, &error);
}

/* The first of some options that was given, or NULL. */
#define FIRST_GIVEN(args, ...) first_given(args, (const char *const[]){__VA_ARGS__, NULL})
static const char *first_given(const cli_args *args, const char *const *names) {
    while (*names && !cli_flag(args, *names)) {
        names++;
    }
    return *names;
}

static int play_match(const cli_args *args) {
    const char *option = FIRST_GIVEN(args, "web", "seed", "param", "cheat");
    if (option || cli_operand(args, 1)) {
        return cli_usage(args, "%s%s does not go with --match", option ? "--" : "a replay",
                         option ? option : "");
    }
    if (!cli_flag(args, "server") || (cli_flag(args, "watch") && !cli_flag(args, "room"))) {
        return cli_usage(args, "--match needs a --server, and --watch a --room");
    }
    int64_t number = 0;
    return cli_integer(args, "lag", 0, ROOM_LINK_MAX_LAG_MS, &number) &&
                   cli_integer(args, "delay", 0, SR_MAX_DELAY_TICKS, &number)
               ? play_in_window(args)
               : EXIT_USAGE;
}

static int play(const cli_args *args) {
    if (cli_flag(args, "match")) {
        return play_match(args);
    }
    const char *option = FIRST_GIVEN(args, "room", "watch", "lag", "delay");
    if (option) {
        return cli_usage(args, "--%s goes with --match", option);
    }
    /* A JavaScript game is a web page, which no window of ours can show. */
    bool is_javascript = javascript_is_game(cli_operand(args, 0));
    bool web = is_javascript || cli_flag(args, "web");
    if (web && (option = FIRST_GIVEN(args, "seed", "param", "pilot", "cheat", "output", "name",
                                     "fullscreen", "mute"))) {
        return cli_usage(args, "--%s is for a window; in a browser, the page has its settings",
                         option);
    }
    if (!web && cli_flag(args, "port")) {
        return cli_usage(args, "--port goes with --web");
    }
    if (cli_operand(args, 1) &&
        (option = FIRST_GIVEN(args, "seed", "param", "pilot", "cheat", "output", "server"))) {
        return cli_usage(args, "--%s is for playing, not for watching a replay", option);
    }
    if (cli_flag(args, "server") && (option = FIRST_GIVEN(args, "seed", "pilot", "cheat"))) {
        return cli_usage(args, "--%s does not go with --server: a board ranks people, on its seed",
                         option);
    }
    if (!cli_flag(args, "server") && (option = FIRST_GIVEN(args, "board", "name"))) {
        return cli_usage(args, "--%s needs a --server", option);
    }
    if (is_javascript) {
        return cli_run_javascript(args, "dev");
    }
    return web ? play_in_browser(args) : play_in_window(args);
}

static const cli_option options[] = {
    {.name = "web", .help = "in the browser, not in a window"},
    {.name = "port", .value = "N", .help = "with --web: where to listen (default: any free port)"},
    {.name = "seed", .value = "N", .help = "the runs' seed (default: today's)"},
    {.name = "param", .value = "K=V", .repeats = true, .help = "a parameter, such as aspect=21:9"},
    {.name = "pilot", .value = "NAME", .help = "watch a pilot of the development build play"},
    {.name = "cheat", .value = "NAME", .repeats = true, .help = "a cheat of the development build"},
    {.name = "output",
     .letter = 'o',
     .value = "REPLAY",
     .help = "record to this file as the run goes; further runs get numbers after its name"},
    {.name = "server", .value = "URL", .help = "play a board's seed, and send each run to it"},
    {.name = "board", .value = "NAME", .help = "the board there (default: the game's name)"},
    {.name = "name", .value = "NAME", .help = "the player (default: the last one, or your login)"},
    {.name = "match", .help = "play online matches on that board"},
    {.name = "room", .value = "CODE", .help = "the room to enter or make (default: a quick match)"},
    {.name = "watch", .help = "be a spectator in that room"},
    {.name = "delay", .value = "TICKS", .help = "a match's input delay (default: 0)"},
    {.name = "lag", .value = "MS", .help = "add this much to a match's round trip, to try it"},
    {.name = "fullscreen", .help = "start on the full screen"},
    {.name = "mute", .help = "start without sound"},
    {0},
};

const cli_command play_command = {
    .name = "play",
    .operands = "GAME [REPLAY]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "play a game, or watch a replay",
    .details =
        "A folder is built if it is stale. While it plays, saving its source builds it again "
        "and replays the inputs up to the present tick. In the window, F1 lists the keys. A "
        "JavaScript game always opens in the browser.",
    .example = "samerun play mygame",
    .options = options,
    .run = play,
};
