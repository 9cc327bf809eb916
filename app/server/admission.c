#include "server/admission.h"

/* A replay's times are the client's word. Any longer one is flagged all the same. */
#define MAX_CLAIMED (UINT64_C(1) << 40)

static bool check_game(const season *played, const sr_header *header, objection *against) {
    const release *game = &played->release;
    if (*game->game && strcmp(header->game, game->game) != 0) {
        return object_with(against, REASON_WRONG_GAME, "it is of %s, and the board plays %s",
                           header->game, game->game);
    }
    if (game->rules && header->rules != game->rules) {
        return object_with(against, REASON_WRONG_RULES,
                           "it has rules %u, and the board plays rules %lld", header->rules,
                           (long long)game->rules);
    }
    int64_t rate = season_rate(played);
    return !rate || header->rate == rate ||
           object_with(against, REASON_WRONG_GAME,
                       "it has %u ticks a second, and the board plays at %lld", header->rate,
                       (long long)rate);
}

bool admission_check(const season *played, const ticket *granted, const sr_player *replay,
                     objection *against) {
    const sr_header *header = sr_player_header(replay);
    const sr_claim *claim = sr_player_claim(replay);
    if (!check_game(played, header, against)) {
        return false;
    }
    if (header->seed != granted->seed) {
        return object_with(against, REASON_WRONG_SEED, "its seed is %llu, and the ticket's is %llu",
                           (unsigned long long)header->seed, (unsigned long long)granted->seed);
    }
    if (!terms_match(played, header, granted->terms, against)) {
        return false;
    }
    if (header->cheats) {
        return object(against, REASON_CHEAT);
    }
    if (claim->ticks > played->board.max_seconds * header->rate) {
        return object_with(against, REASON_TOO_LONG, "at most %lld seconds",
                           played->board.max_seconds);
    }
    return claim->result.ended || object(against, REASON_UNFINISHED);
}

static int64_t bounded(uint64_t claimed) {
    return (int64_t)(claimed < MAX_CLAIMED ? claimed : MAX_CLAIMED);
}

static double seconds(int64_t ms) {
    return (double)ms / (double)MS_PER_SECOND;
}

bool admission_check_time(const season *played, const sr_player *replay, int64_t elapsed_ms,
                          objection *against) {
    const board *ruled = &played->board;
    if (!ruled->timing) {
        return true;
    }
    const sr_claim *claim = sr_player_claim(replay);
    int64_t rate = season_rate(played);
    int64_t length_ms = claim->ticks * MS_PER_SECOND / rate;
    int64_t stopped_ms = bounded(claim->timing.paused_ms) +
                         bounded(claim->timing.dropped_ticks) * MS_PER_SECOND / rate;
    if (elapsed_ms < length_ms - ruled->early_seconds * MS_PER_SECOND) {
        return object_with(against, REASON_TOO_FAST, "%.1f s of play, %.1f s after its ticket",
                           seconds(length_ms), seconds(elapsed_ms));
    }
    int64_t allowed_ms =
        length_ms * ruled->late_percent / 100 + stopped_ms + ruled->late_seconds * MS_PER_SECOND;
    if (stopped_ms > ruled->max_pause_seconds * MS_PER_SECOND) {
        object_with(against, REASON_LONG_PAUSE, "%.1f s, where %lld s are allowed",
                    seconds(stopped_ms), ruled->max_pause_seconds);
    } else if (elapsed_ms > allowed_ms) {
        object_with(against, REASON_TOO_SLOW, "%.1f s of play and %.1f s of pauses took %.1f s",
                    seconds(length_ms), seconds(stopped_ms), seconds(elapsed_ms));
    }
    return true;
}
