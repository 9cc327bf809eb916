#include "server/boards/admission.h"

static bool check_game(const board_period *played, const sr_header *header, problem *cause) {
    const release *game = &played->release;
    if (*game->game && strcmp(header->game, game->game) != 0) {
        return problem_set_detail(cause, REASON_WRONG_GAME, "it is of %s, and the board plays %s",
                                  header->game, game->game);
    }
    if (game->rules && header->rules != game->rules) {
        return problem_set_detail(cause, REASON_WRONG_RULES,
                                  "it has rules %u, and the board plays rules %lld", header->rules,
                                  (long long)game->rules);
    }
    int64_t rate = board_period_rate(played);
    return !rate || header->rate == rate ||
           problem_set_detail(cause, REASON_WRONG_GAME,
                              "it has %u ticks a second, and the board plays at %lld", header->rate,
                              (long long)rate);
}

bool admission_check(const board_period *played, const ticket *granted, const sr_player *replay,
                     problem *cause) {
    const sr_header *header = sr_player_header(replay);
    const sr_claim *claim = sr_player_claim(replay);
    if (!check_game(played, header, cause)) {
        return false;
    }
    if (header->seed != granted->seed) {
        return problem_set_detail(
            cause, REASON_WRONG_SEED, "its seed is %llu, and the ticket's is %llu",
            (unsigned long long)header->seed, (unsigned long long)granted->seed);
    }
    if (!terms_match(played, header, granted->terms, cause)) {
        return false;
    }
    if (header->cheats) {
        return problem_set(cause, REASON_CHEAT);
    }
    if (claim->ticks > played->board.max_seconds * header->rate) {
        return problem_set_detail(cause, REASON_TOO_LONG, "at most %lld seconds",
                                  played->board.max_seconds);
    }
    return claim->result.ended || problem_set(cause, REASON_UNFINISHED);
}
