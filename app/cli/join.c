#include "cli/cli.h"
#include "client/match_report.h"
#include "client/room_link.h"
#include "common/clock.h"
#include "common/file.h"
#include "common/json.h"
#include "loader/loader.h"

#define FRAME_NS (SR_NS_PER_SECOND / 60)

typedef struct visit {
    const cli_args *args;
    int64_t players, wait_seconds;
    sr_match *match;
    room_link *link;
    bool is_ready, has_announced;
} visit;

/* A member who came during a match watches it, and plays the next. */
static bool is_own_match(const visit *self) {
    const sr_match_info *info = sr_match_get_info(self->match);
    return info->id && (info->player != SR_SPECTATOR || cli_flag(self->args, "watch"));
}

static void wait_in_lobby(visit *self) {
    const sr_room_info *room = sr_match_get_room(self->match);
    if (*room->code && !self->has_announced && !cli_flag(self->args, "json")) {
        fprintf(stderr, "In room %s, for up to %u players.\n", room->code, room->max_players);
        self->has_announced = true;
    }
    if (!self->is_ready && *room->code &&
        (room->member_count >= self->players || room->member_count == room->max_players)) {
        sr_match_set_ready(self->match, true);
        self->is_ready = true;
    }
}

static bool play(visit *self, sr_error *error) {
    int64_t frame_ns = monotonic_us() * SR_NS_PER_US;
    int64_t deadline_ns = frame_ns + self->wait_seconds * SR_NS_PER_SECOND;
    while (!is_own_match(self) || !match_is_settled(self->match)) {
        room_link_wait(self->link, frame_ns);
        int64_t now_ns = monotonic_us() * SR_NS_PER_US;
        if (!room_link_exchange(self->link, now_ns, error)) {
            return false;
        }
        if (now_ns >= frame_ns) {
            frame_ns = now_ns + FRAME_NS;
            wait_in_lobby(self);
            sr_match_advance(self->match, now_ns);
        }
        if (!is_own_match(self) && now_ns > deadline_ns) {
            return sr_fail(
                error, SR_ERROR_SYSTEM,
                "no match began within %lld seconds: it needs more players who are ready",
                (long long)self->wait_seconds);
        }
    }
    return true;
}

static void print_result(const json_t *json, const sr_match_info *info) {
    char *placings = match_placings_text(info);
    printf("Match %lld is %s: %lld ticks, digest %s. Ping %u ms, %u rollbacks.\n%s",
           json_integer_at(json, "match"), json_text_at(json, "status"),
           json_integer_at(json, "ticks"), json_text_at(json, "digest"), info->ping_ms,
           info->rollbacks, placings);
    free(placings);
}

static int report(visit *self) {
    const char *path = cli_value(self->args, "output");
    sr_error error;
    sr_bytes replay = sr_run_finish(sr_match_run(self->match), &error);
    if (path && (replay.size == 0 || !file_write(path, replay, &error))) {
        return cli_error(self->args, &error);
    }
    json_t *json = match_report(self->match);
    bool verified = json_is_true(json_object_get(json, "ok"));
    if (cli_flag(self->args, "json")) {
        cli_print_json(json);
    } else {
        print_result(json, sr_match_get_info(self->match));
        json_decref(json);
    }
    return verified ? EXIT_HOLDS : EXIT_AGAINST;
}

static int fail(const visit *self, const sr_error *error) {
    const char *reason = self->link ? room_link_refusal(self->link) : "";
    if (!*reason) {
        return cli_error(self->args, error);
    }
    bool is_void = strcmp(reason, "match_void") == 0;
    fprintf(stderr, "samerun join: %s\n", error->message);
    if (cli_flag(self->args, "json")) {
        json_t *json = json_of_failure(reason, error->message);
        json_object_set_new(json, "status", json_string(is_void ? "void" : "refused"));
        cli_print_json(json);
    }
    return is_void ? EXIT_AGAINST : EXIT_USAGE;
}

static int join(const cli_args *args) {
    visit self = {.args = args, .wait_seconds = 300};
    int64_t lag_ms = 0;
    int64_t jitter_ms = 0;
    int64_t delay_ticks = 0;
    if (!cli_integer(args, "lag", 0, ROOM_LINK_MAX_LAG_MS, &lag_ms) ||
        !cli_integer(args, "jitter", 0, ROOM_LINK_MAX_LAG_MS, &jitter_ms) ||
        !cli_integer(args, "delay", 0, SR_MAX_DELAY_TICKS, &delay_ticks) ||
        !cli_integer(args, "wait-for", 1, SR_MAX_PLAYERS, &self.players) ||
        !cli_integer(args, "wait-seconds", 1, INT32_MAX, &self.wait_seconds)) {
        return EXIT_USAGE;
    }
    if (!cli_value(args, "game")) {
        return cli_usage(args, "--game must name the game to play, as built or as its folder");
    }
    if (cli_flag(args, "watch") && !cli_value(args, "room")) {
        return cli_usage(args, "--watch needs the --room to watch");
    }
    sr_error error;
    loaded_game *loaded = loader_open(cli_value(args, "game"), &error);
    if (loaded) {
        self.match = sr_match_create(&(sr_match_desc){.game = loader_game(loaded),
                                                      .delay_ticks = (uint32_t)delay_ticks,
                                                      .pilot = cli_value(args, "pilot")},
                                     &error);
    }
    if (self.match) {
        room_link_desc desc = {.client = {.url = cli_operand(args, 0),
                                          .name = cli_value(args, "name"),
                                          .memory_path = cli_value(args, "players")},
                               .board = cli_operand(args, 1),
                               .room = cli_value(args, "room"),
                               .watches = cli_flag(args, "watch"),
                               .game = loader_game(loaded),
                               .lag_ms = (uint32_t)lag_ms,
                               .jitter_ms = (uint32_t)jitter_ms};
        self.link = room_link_open(&desc, self.match, &error);
    }
    int status = self.link && play(&self, &error) ? report(&self) : fail(&self, &error);
    room_link_close(self.link);
    sr_match_destroy(self.match);
    if (loaded) {
        loader_close(loaded);
    }
    return status;
}

static const cli_option options[] = {
    {"game", "GAME", "the board's game; a pilot needs its development build", 0, false},
    {"room", "CODE", "the room to enter, which is made if there is none; default: a quick match", 0,
     false},
    {"name", "NAME", "the player; default: the last one used, or your login", 0, false},
    {"pilot", "NAME", "who plays; default: nobody presses anything", 0, false},
    {"watch", NULL, "be a spectator", 0, false},
    {"output", "REPLAY", "write the match's replay", 'o', false},
    {"lag", "MS", "add this much to the round trip", 0, false},
    {"jitter", "MS", "hold each message up by as much as this", 0, false},
    {"delay", "TICKS", "input delay; default: 0", 0, false},
    {"wait-for", "N", "get ready only once the room has so many players", 0, false},
    {"wait-seconds", "N", "how long to wait for a match to begin; default: 300", 0, false},
    {"players", "FILE", "where tokens are kept; default: in ~/.local/state/samerun", 0, false},
    {0},
};

const cli_command join_command = {
    .name = "join",
    .operands = "URL BOARD",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "play one online match without a window",
    .details = "It enters a room, gets ready, plays, and waits for the server's verdict. The exit "
               "status is 0 for a verified match, won or lost. To play in a window, use `samerun "
               "play --match`.",
    .example = "samerun join http://127.0.0.1:8080 sumo --game games/sumo --pilot expert --room "
               "DOJO --lag 100",
    .options = options,
    .run = join,
};
