/* Whether a replay is of this game, and the verdict once it has been played. */
#include "base/fail.h"
#include "replay/header.h"
#include "replay/player.h"

#include <inttypes.h>

static bool same_controls(const sr_header *a, const sr_header *b) {
    bool same = a->rate == b->rate && a->players == b->players && a->input_count == b->input_count;
    for (uint32_t i = 0; same && i < a->input_count; i++) {
        same = strcmp(a->inputs[i].name, b->inputs[i].name) == 0 &&
               a->inputs[i].steps == b->inputs[i].steps;
    }
    return same;
}

bool sr_player_matches(const sr_player *player, const sr_header *given, sr_error *error) {
    const sr_header *replay = &player->header;
    sr_header own;
    if (!sr_header_copy(&own, given, error)) {
        return false;
    }
    if (strcmp(replay->game, own.game) != 0) {
        return sr_fail(error, SR_ERROR_WRONG_GAME, "the replay is of %s, but this game is %s",
                       replay->game, own.game);
    }
    if (replay->rules != own.rules) {
        return sr_fail(error, SR_ERROR_WRONG_RULES,
                       "the replay is of %s rules %u, but this build has rules %u: use a build of "
                       "rules %u",
                       replay->game, replay->rules, own.rules, replay->rules);
    }
    return same_controls(&own, replay) ||
           sr_fail(error, SR_ERROR_WRONG_RULES,
                   "the replay has another rate, other players or other inputs than this build of "
                   "%s, though both claim rules %u: such a change takes a new rules version",
                   own.game, own.rules);
}

static bool diverged(sr_verdict *verdict, int32_t from, int32_t to) {
    sr_error *error = &verdict->error;
    verdict->parted_from = from;
    verdict->parted_to = to;
    if (to < 0) {
        sr_error_set(error, SR_ERROR_DESYNC,
                     "the run diverges from the replay before its first tick");
    } else if (from == to) {
        sr_error_set(error, SR_ERROR_DESYNC, "the run diverges from the replay in tick %d", to);
    } else {
        sr_error_set(error, SR_ERROR_DESYNC, "the run diverges from the replay in ticks %d to %d",
                     from, to);
    }
    sr_error_append(error, ": the replay was altered, the rules changed without a new version, or "
                           "the game has a leak (try `samerun check`)");
    return false;
}

/* A stat that only one side has is no lie: showing another stat changes no rule. */
static bool check_stats(const sr_result *claimed, const sr_result *result, sr_error *error) {
    for (uint32_t i = 0; i < claimed->stat_count; i++) {
        const sr_stat *claim = &claimed->stats[i];
        for (uint32_t k = 0; k < result->stat_count && k < SR_MAX_STATS; k++) {
            const sr_stat *stat = &result->stats[k];
            if (strncmp(claim->name, stat->name, SR_NAME_SIZE) == 0 &&
                claim->value != stat->value) {
                return sr_fail(error, SR_ERROR_WRONG_RESULT,
                               "the replay claims %s = %" PRId64 ", but the run gives %" PRId64,
                               claim->name, claim->value, stat->value);
            }
        }
    }
    return true;
}

static bool check_result(const sr_player *player, const sr_result *result, sr_error *error) {
    const sr_claim *claim = &player->claim;
    if (claim->result.score != result->score) {
        return sr_fail(error, SR_ERROR_WRONG_RESULT,
                       "the replay claims a score of %" PRId64 ", but the run gives %" PRId64,
                       claim->result.score, result->score);
    }
    if (claim->result.ended != result->ended) {
        return sr_fail(error, SR_ERROR_WRONG_RESULT, "the replay claims that the run %s",
                       claim->result.ended ? "ended, but the game goes on"
                                           : "went on, but the game ends it");
    }
    uint64_t digest = player->digest == claim->digest ? player->proven.digest : player->digest;
    if (claim->digest != digest) {
        return sr_fail(error, SR_ERROR_WRONG_RESULT,
                       "the replay claims the digest %016" PRIx64 ", but the run gives %016" PRIx64,
                       claim->digest, digest);
    }
    return check_stats(&claim->result, result, error);
}

bool sr_player_judge(const sr_player *player, const sr_result *result, sr_verdict *verdict) {
    *verdict = (sr_verdict){.ticks = player->tick, .digest = player->digest, .result = *result};
    sr_error *error = &verdict->error;
    if (player->claim.truncated) {
        return sr_fail(error, SR_ERROR_TRUNCATED,
                       "the replay is truncated: it plays for %u ticks and has no end",
                       player->claim.ticks);
    }
    if (player->header.cheats) {
        return sr_fail(error, SR_ERROR_CHEAT, "the run was recorded with a cheat on");
    }
    sr_divergence first =
        player->proven.divergence.found ? player->proven.divergence : player->divergence;
    if (first.found) {
        return diverged(verdict, first.from, first.to);
    }
    if (player->tick < player->claim.ticks && result->ended) {
        /* The game ended where the recorded one went on. */
        int32_t last = (int32_t)player->tick - 1;
        int32_t from = (int32_t)player->agreed_ticks;
        return diverged(verdict, from < last ? from : last, last);
    }
    if (!player->proven.started || player->proven.ticks < player->claim.ticks ||
        player->tick < player->claim.ticks) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "the replay has not been played from its start to its end");
    }
    return check_result(player, result, error);
}
