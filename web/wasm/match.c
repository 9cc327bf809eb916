/* The match's functions that take or give structs. */
#include "glue.h"

#include <samerun/match.h>

sr_match *WEB_EXPORT(web_match_create)(const sr_game *game, uint32_t delay_ticks) {
    return sr_match_create(&(sr_match_desc){.game = game, .delay_ticks = delay_ticks}, &web_error);
}

/* All that wait to be sent, each after a 1. */
const uint8_t *WEB_EXPORT(web_match_messages)(sr_match *match) {
    answer_begin();
    for (sr_bytes message; (message = sr_match_take_message(match)).size > 0;) {
        answer_number(1);
        answer_bytes(message);
    }
    answer_number(0);
    return answer_end();
}

/* Returns whether the match has failed, and if so sets web_error. */
bool WEB_EXPORT(web_match_failed)(const sr_match *match) {
    const sr_error *error = sr_match_error(match);
    if (error) {
        web_error = *error;
    }
    return error != NULL;
}

static void answer_numbers(const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        answer_number(numbers[i]);
    }
}

#define ANSWER_NUMBERS(...)                                                                        \
    answer_numbers((const int64_t[]){__VA_ARGS__},                                                 \
                   sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

const uint8_t *WEB_EXPORT(web_match_info)(const sr_match *match) {
    const sr_match_info *info = sr_match_get_info(match);
    answer_begin();
    ANSWER_NUMBERS(info->phase, info->standing, (int64_t)info->id, info->player, info->countdown_ms,
                   info->ping_ms, info->silent_ms, info->rollbacks, info->rolled_back_ticks,
                   info->inputs_sent, info->inputs_late);
    answer_bytes((sr_bytes){info->commitment, sizeof info->commitment});
    for (const sr_match_player *each = info->players; each < info->players + info->player_count;
         each++) {
        answer_number(1);
        answer_text(each->name);
        ANSWER_NUMBERS(each->rating, each->rating_change, each->away, each->placing.score,
                       each->placing.place, each->placing.left);
    }
    answer_number(0);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_match_room)(const sr_match *match) {
    const sr_room_info *room = sr_match_get_room(match);
    answer_begin();
    answer_text(room->code);
    ANSWER_NUMBERS(room->min_players, room->max_players, room->spectators, room->member);
    for (const sr_room_member *each = room->members; each < room->members + room->member_count;
         each++) {
        answer_number(1);
        answer_text(each->name);
        ANSWER_NUMBERS(each->rating, each->ready);
    }
    answer_number(0);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_check_chance)(const void *replay, size_t size) {
    uint8_t commitment[SR_COMMITMENT_BYTES];
    return sr_match_check_chance(replay, size, commitment, &web_error)
               ? answer_unless_empty((sr_bytes){commitment, sizeof commitment})
               : NULL;
}
