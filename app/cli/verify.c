#include "cli/cli.h"

#include "common/file.h"
#include "common/json.h"
#include "common/progress.h"
#include "common/words.h"
#include "loader/loader.h"
#include "sandbox/sandbox.h"
#include "wasm/file.h"

#include <inttypes.h>

#define DEFAULT_SECONDS 600
#define MAX_SECONDS 86400

/* One of the two is set. */
typedef struct verifier {
    loaded_game *native;
    sandbox_module *module;
    sandbox_limits limits;
} verifier;

static bool open_game(verifier *game, const char *path, sr_error *error) {
    if (!word_ends_with(path, ".wasm")) {
        game->native = loader_open(path, error);
        return game->native != NULL;
    }
    sr_bytes wasm;
    if (file_read(path, WASM_MAX_FILE_BYTES, &wasm, error)) {
        game->module = sandbox_open(wasm, error);
        file_free(wasm);
    }
    return game->module != NULL;
}

/* NULL unless the replay has a server's chance. Chance that is not one chain is a verdict against.
 */
static json_t *find_commitment(const verifier *game, sr_bytes replay, sr_verdict *verdict) {
    const sr_game *described =
        game->module ? &sandbox_description(game->module)->game : loader_game(game->native);
    uint8_t commitment[SR_COMMITMENT_BYTES];
    sr_error error;
    if (!described->chance || verdict->error.status != SR_OK) {
        return NULL;
    }
    if (sr_match_check_chance(replay.data, replay.size, commitment, &error)) {
        return json_of_hex((sr_bytes){commitment, sizeof commitment});
    }
    verdict->error = error.status == SR_ERROR_UNSUPPORTED ? verdict->error : error;
    return NULL;
}

/* Returns the commitment, if there is one. */
static json_t *verify_file(const verifier *game, const char *path, sr_verdict *verdict) {
    sr_bytes replay;
    *verdict = (sr_verdict){0};
    if (!file_read(path, SR_MAX_REPLAY_BYTES, &replay, &verdict->error)) {
        return NULL;
    }
    if (game->module) {
        sandbox_verify(game->module, replay, &game->limits, verdict);
    } else {
        sr_run_verify(loader_game(game->native), replay.data, replay.size, verdict);
    }
    json_t *commitment = find_commitment(game, replay, verdict);
    file_free(replay);
    return commitment;
}

static void print_verdict(const cli_args *args, const char *path, const sr_verdict *verdict,
                          json_t *commitment) {
    progress_clear();
    if (cli_flag(args, "json")) {
        json_t *line = json_of_verdict(verdict);
        json_object_set_new(line, "file", json_of_text(path));
        if (commitment) {
            json_object_set(line, "commitment", commitment);
        }
        cli_print_json(line);
    } else if (verdict->error.status == SR_OK) {
        printf("%s: verified: score %" PRId64 " in %u ticks%s, digest %016" PRIx64 "%s%s\n", path,
               verdict->result.score, verdict->ticks, verdict->result.ended ? "" : " (unfinished)",
               verdict->digest, commitment ? ", commitment " : "",
               commitment ? json_string_value(commitment) : "");
    } else {
        printf("%s: %s: %s\n", path, sr_status_name(verdict->error.status), verdict->error.message);
    }
}

static int run(const cli_args *args) {
    int64_t seconds = DEFAULT_SECONDS;
    if (!cli_integer(args, "seconds", 1, MAX_SECONDS, &seconds)) {
        return EXIT_USAGE;
    }
    verifier game = {.limits = {.cpu_seconds = (uint32_t)seconds, .wall_seconds = MAX_SECONDS}};
    sr_error error;
    if (!open_game(&game, cli_operand(args, 0), &error)) {
        return cli_error(args, &error);
    }
    int status = EXIT_HOLDS;
    int count = cli_operand_count(args) - 1;
    for (int i = 0; i < count; i++) {
        const char *path = cli_operand(args, i + 1);
        sr_verdict verdict;
        progress_show("verifying", (uint64_t)i, (uint64_t)count);
        json_t *commitment = verify_file(&game, path, &verdict);
        print_verdict(args, path, &verdict, commitment);
        json_decref(commitment);
        sr_status found = verdict.error.status;
        if (found == SR_ERROR_SYSTEM || found == SR_ERROR_NO_MEMORY) {
            status = EXIT_USAGE;
        } else if (found != SR_OK && status == EXIT_HOLDS) {
            status = EXIT_AGAINST;
        }
    }
    if (game.module) {
        sandbox_close(game.module);
    } else {
        loader_close(game.native);
    }
    return status;
}

const cli_command verify_command = {
    .name = "verify",
    .operands = "GAME REPLAY...",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "run replays again, and say whether they verify",
    .details =
        "A .wasm runs in the sandbox, as on a server. A run that diverges from its replay is "
        "given with the range of ticks in which it did. With --json each replay gets a line "
        "with ok, score, ticks, finished, digest, stats and file; if it is not ok, also "
        "reason and message, and for a desync its ticks as \"parted\".",
    .example = "samerun verify build/games/cave.wasm run.srr",
    .options =
        (const cli_option[]){
            {.name = "seconds",
             .value = "N",
             .help = "CPU time that the sandbox allows each replay (default 600)"},
            {0},
        },
    .run = run,
};
