#include "cli/cli.h"

#include "build/javascript.h"
#include "common/file.h"
#include "common/json.h"
#include "common/progress.h"
#include "common/schedule.h"
#include "internal.h"
#include "loader/loader.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define DEFAULT_MAX_SECONDS 3600u
#define MAX_SCREEN_PX 16384
#define MAX_FPS 2000
#define MAX_JITTER_PERCENT 1000

typedef struct recording {
    sr_run_desc run;
    sr_device device;
    schedule plan;
} recording;

/* A JavaScript game is drawn only by a browser. */
static bool draws(const cli_args *args) {
    const char *screen = cli_value(args, "screen");
    return (!screen || strcmp(screen, "none") != 0) && !javascript_is_game(cli_operand(args, 0));
}

static bool read_screen(const cli_args *args, sr_device *device) {
    const char *text = cli_value(args, "screen");
    if (!text || !draws(args)) {
        device->width = draws(args) ? 1280 : 0;
        device->height = draws(args) ? 720 : 0;
        return true;
    }
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < 1 || height < 1 || width > MAX_SCREEN_PX ||
        height > MAX_SCREEN_PX) {
        cli_usage(args,
                  "--screen takes a size such as 1280x720, up to %d a side, or none, not \"%s\"",
                  MAX_SCREEN_PX, text);
        return false;
    }
    device->width = (uint32_t)width;
    device->height = (uint32_t)height;
    return true;
}

static bool read_numbers(const cli_args *args, recording *r) {
    int64_t ticks = r->plan.stops ? r->plan.ticks : DEFAULT_MAX_SECONDS * r->run.game->rate;
    int64_t jitter = 0;
    int64_t checkpoint_ticks = 0;
    double fps = 60;
    r->run.seed = r->plan.seed;
    bool ok = cli_seed(args, "seed", &r->run.seed) &&
              cli_integer(args, "ticks", 0, SR_MAX_TICKS, &ticks) &&
              cli_real(args, "fps", 1, MAX_FPS, &fps) &&
              cli_integer(args, "jitter", 0, MAX_JITTER_PERCENT, &jitter) &&
              cli_integer(args, "checkpoints", 1, SR_MAX_TICKS, &checkpoint_ticks);
    r->device.max_ticks = (uint32_t)ticks;
    r->device.millihertz = (uint32_t)lround(fps * 1000);
    r->device.jitter_percent = (uint32_t)jitter;
    r->run.checkpoint_ticks = (uint32_t)checkpoint_ticks;
    return ok && read_screen(args, &r->device);
}

/* Options go on top of what the inputs file says. */
static bool read_start(const cli_args *args, recording *r, sr_error *error) {
    schedule *plan = &r->plan;
    const char *text = cli_value(args, "inputs");
    if (text && !schedule_read(text, r->run.game, plan, error)) {
        return false;
    }
    for (int i = 0; (text = cli_value_at(args, "param", i)); i++) {
        sr_param param;
        if (!sr_param_parse(r->run.game, text, &param, error)) {
            return false;
        }
        uint32_t at = 0;
        while (at < plan->param_count && strcmp(plan->params[at].name, param.name) != 0) {
            at++;
        }
        plan->params[at] = param;
        plan->param_count += at == plan->param_count;
    }
    if ((text = cli_value(args, "setup")) != NULL) {
        file_free(plan->setup);
        if (!file_read(text, SR_MAX_SETUP_BYTES, &plan->setup, error)) {
            return false;
        }
    }
    for (int i = 0; i < SR_MAX_CHEATS; i++) {
        r->run.cheats[i] = cli_value_at(args, "cheat", i);
    }
    r->run.params = plan->params;
    r->run.param_count = plan->param_count;
    r->run.setup = plan->setup;
    r->run.pilot = cli_value(args, "pilot");
    r->run.pilot_per_frame = cli_flag(args, "per-frame");
    r->device.events = plan->events;
    r->device.event_count = plan->event_count;
    return true;
}

static bool show_progress(void *user, sr_run *run) {
    (void)user;
    progress_show("ticks", sr_run_tick(run), 0);
    return true;
}

static void print_result(const cli_args *args, sr_run *run, size_t bytes) {
    const char *path = cli_value(args, "output");
    sr_verdict verdict = {.ticks = sr_run_tick(run), .digest = sr_run_digest(run)};
    sr_run_result(run, &verdict.result);
    progress_clear();
    if (cli_flag(args, "json")) {
        json_t *result = json_of_verdict(&verdict);
        json_object_update_new(result, json_pack("{so so sI}", "seed",
                                                 json_of_seed(sr_run_header(run)->seed), "file",
                                                 json_of_text(path), "bytes", (json_int_t)bytes));
        cli_print_json(result);
    } else {
        printf("%s: score %" PRId64 " in %u ticks%s, digest %016" PRIx64 ", %zu bytes\n", path,
               verdict.result.score, verdict.ticks, verdict.result.ended ? "" : " (unfinished)",
               verdict.digest, bytes);
    }
}

static bool play(const cli_args *args, recording *r, sr_error *error) {
    sr_run *run = sr_run_create(&r->run, error);
    sr_bytes replay = {0};
    r->device.after_frame = show_progress;
    if (run && (r->device.max_ticks == 0 || sr_device_play(&r->device, run, error))) {
        replay = sr_run_finish(run, error);
    }
    bool ok = replay.size > 0 && file_write(cli_value(args, "output"), replay, error);
    if (ok) {
        print_result(args, run, replay.size);
    }
    sr_run_destroy(run);
    return ok;
}

static int record(const cli_args *args, recording *r) {
    sr_error error;
    if (!read_start(args, r, &error)) {
        cli_error(args, &error);
        return EXIT_USAGE;
    }
    if (!read_numbers(args, r)) {
        return EXIT_USAGE;
    }
    return play(args, r, &error) ? EXIT_HOLDS : cli_error(args, &error);
}

static int run(const cli_args *args) {
    if (!cli_value(args, "output")) {
        return cli_usage(args, "say where the replay goes, with -o REPLAY");
    }
    if (cli_value(args, "pilot") && cli_value(args, "inputs")) {
        return cli_usage(args, "give --pilot or --inputs, not both");
    }
    if (cli_flag(args, "per-frame") && !cli_value(args, "pilot")) {
        return cli_usage(args, "--per-frame needs a --pilot");
    }
    sr_error error;
    loaded_game *game =
        (draws(args) ? loader_open : loader_open_plain)(cli_operand(args, 0), &error);
    if (!game) {
        return cli_error(args, &error);
    }
    recording r = {.run.game = loader_game(game)};
    int status = record(args, &r);
    schedule_free(&r.plan);
    loader_close(game);
    return status;
}

static const cli_option options[] = {
    {.name = "output", .letter = 'o', .value = "REPLAY", .help = "the file to write"},
    {.name = "seed", .value = "N", .help = "the run's seed (default 0)"},
    {.name = "param", .value = "K=V", .repeats = true, .help = "a parameter, such as aspect=21:9"},
    {.name = "setup", .value = "FILE", .help = "the run's setup, up to 64 KiB"},
    {.name = "pilot", .value = "NAME", .help = "who plays: random, or a development build's pilot"},
    {.name = "per-frame", .help = "the pilot decides once a frame, not once a tick"},
    {.name = "inputs", .value = "FILE", .help = "events from a file, such as `inspect` writes"},
    {.name = "cheat",
     .value = "NAME",
     .repeats = true,
     .help = "a cheat of the development build; the replay then never verifies"},
    {.name = "ticks", .value = "N", .help = "stop after N ticks (default: an hour's worth)"},
    {.name = "fps", .value = "F", .help = "the device's frame rate (default 60)"},
    {.name = "jitter", .value = "PERCENT", .help = "frames come late by up to this much of one"},
    {.name = "screen", .value = "WxH", .help = "its screen (default 1280x720); none draws nothing"},
    {.name = "checkpoints",
     .value = "TICKS",
     .help =
         "ticks between checkpoints (default: five seconds' worth); 1 pins a desync to its tick"},
    {0},
};

const cli_command record_command = {
    .name = "record",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "play a run on a simulated device, and write its replay",
    .details =
        "The run goes through the real clock and `draw`, as fast as the CPU allows. An "
        "inputs file is {\"events\": [{\"ms\": 105.5, \"input\": \"thrust\", \"value\": 1}]}. "
        "A button's value is 0 or 1 and an axis's is from -1 to 1; an event may name its "
        "\"player\", from 0, or hold a \"command\" in hex in place of an input. The file's "
        "seed, params, setup and, for an unfinished run, ticks are used where no option "
        "gives them.",
    .example = "samerun record build/games/cave-dev.so --seed 7 --pilot expert -o run.srr",
    .options = options,
    .run = run,
};
