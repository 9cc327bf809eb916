#include "cli/cli.h"

#include "common/file.h"
#include "common/schedule.h"

static int run(const cli_args *args) {
    const char *path = cli_operand(args, 0);
    sr_error error;
    sr_bytes replay;
    if (!file_read(path, SR_MAX_REPLAY_BYTES, &replay, &error)) {
        return cli_error(args, &error);
    }
    sr_player *player = sr_player_create(replay.data, replay.size, &error);
    file_free(replay);
    if (!player) {
        sr_error_set(&error, error.status, "%s: %s", path, error.message);
        return cli_error(args, &error);
    }
    bool truncated = sr_player_claim(player)->truncated;
    schedule_write(player, cli_flag(args, "json"), stdout);
    sr_player_destroy(player);
    return truncated ? EXIT_AGAINST : EXIT_HOLDS;
}

const cli_command inspect_command = {
    .name = "inspect",
    .operands = "REPLAY",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "show a replay's header, claims and events",
    .details = "The output is JSON that `record --inputs` reads back to the same run; with --json "
               "it is on one line. Events are at the middle of their ticks. Nothing is run, so the "
               "score is only what the file claims.",
    .example = "samerun inspect run.srr > run.json",
    .run = run,
};
