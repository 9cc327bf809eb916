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

typedef struct finding {
    sr_verdict verdict;
    json_t *commitment; /* NULL unless the replay has a server's chance */
    uint32_t players;   /* 0 unless it is verified, and the game has several */
    int64_t scores[SR_MAX_PLAYERS];
} finding;

/* Chance that is not one chain is a verdict against. */
static void check_chance(sr_bytes replay, finding *found) {
    uint8_t commitment[SR_COMMITMENT_BYTES];
    sr_error error;
    if (sr_match_check_chance(replay.data, replay.size, commitment, &error)) {
        found->commitment = json_of_hex((sr_bytes){commitment, sizeof commitment});
    } else if (error.status != SR_ERROR_UNSUPPORTED) {
        found->verdict.error = error;
    }
}

static void verify_file(const verifier *game, const char *path, finding *found) {
    const sr_game *described =
        game->module ? &sandbox_description(game->module)->game : loader_game(game->native);
    sr_verdict *verdict = &found->verdict;
    sr_bytes replay;
    *found = (finding){0};
    if (!file_read(path, SR_MAX_REPLAY_BYTES, &replay, &verdict->error)) {
        return;
    }
    bool verified =
        game->module
            ? sandbox_verify(game->module, replay, &game->limits, verdict, found->scores)
            : sr_run_verify_scores(described, replay.data, replay.size, verdict, found->scores);
    if (verified && described->chance) {
        check_chance(replay, found);
    }
    if (verdict->error.status == SR_OK && described->players > 1) {
        found->players = described->players;
    }
    file_free(replay);
}

static void print_json(const char *path, const finding *found) {
    json_t *line = json_of_verdict(&found->verdict);
    json_object_set_new(line, "file", json_of_text(path));
    if (found->commitment) {
        json_object_set(line, "commitment", found->commitment);
    }
    if (found->players > 0) {
        json_t *scores = json_array();
        for (uint32_t i = 0; i < found->players; i++) {
            json_array_append_new(scores, json_integer(found->scores[i]));
        }
        json_object_set_new(line, "player_scores", scores);
    }
    cli_print_json(line);
}

static void print_text(const char *path, const finding *found) {
    const sr_verdict *verdict = &found->verdict;
    if (verdict->error.status != SR_OK) {
        printf("%s: %s: %s\n", path, sr_status_name(verdict->error.status), verdict->error.message);
        return;
    }
    printf("%s: verified: score %" PRId64 " in %u ticks%s, digest %016" PRIx64, path,
           verdict->result.score, verdict->ticks, verdict->result.ended ? "" : " (unfinished)",
           verdict->digest);
    if (found->commitment) {
        printf(", commitment %s", json_string_value(found->commitment));
    }
    for (uint32_t i = 0; i < found->players; i++) {
        printf("%s %" PRId64, i == 0 ? "; scores by seat:" : ",", found->scores[i]);
    }
    putchar('\n');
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
        finding found;
        progress_show("verifying", (uint64_t)i, (uint64_t)count);
        verify_file(&game, path, &found);
        progress_clear();
        (cli_flag(args, "json") ? print_json : print_text)(path, &found);
        json_decref(found.commitment);
        sr_status outcome = found.verdict.error.status;
        if (outcome == SR_ERROR_SYSTEM || outcome == SR_ERROR_NO_MEMORY) {
            status = EXIT_USAGE;
        } else if (outcome != SR_OK && status == EXIT_HOLDS) {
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
        "reason and message, and for a desync its ticks as \"parted\". A game for several "
        "players adds player_scores, by seat.",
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
