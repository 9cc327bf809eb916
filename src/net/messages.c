#include "net/messages.h"

static bool get_flag(sr_reader *in) {
    return sr_get_bounded(in, 1) != 0;
}

static int32_t get_rating(sr_reader *in) {
    int64_t rating = sr_get_signed(in);
    in->failed |= rating < INT32_MIN || rating > INT32_MAX;
    return in->failed ? 0 : (int32_t)rating;
}

void sr_result_message_put(sr_writer *out, const sr_match_result *result) {
    sr_put_u8(out, SR_MESSAGE_END);
    sr_put_u8(out, result->is_void);
    sr_put_varint(out, result->ticks);
    sr_put_u64(out, result->digest);
    sr_put_varint(out, result->players);
    for (uint32_t i = 0; i < result->players; i++) {
        sr_put_signed(out, result->placings[i].score);
        sr_put_varint(out, result->placings[i].place);
        sr_put_u8(out, result->placings[i].left);
    }
}

void sr_result_message_get(sr_reader *in, sr_match_result *result) {
    *result = (sr_match_result){.is_void = get_flag(in)};
    result->ticks = sr_get_bounded(in, SR_MAX_TICKS);
    result->digest = sr_get_u64(in);
    result->players = sr_get_bounded(in, SR_MAX_PLAYERS);
    for (uint32_t i = 0; i < result->players; i++) {
        result->placings[i].score = sr_get_signed(in);
        result->placings[i].place = sr_get_bounded(in, SR_MAX_PLAYERS + 1);
        result->placings[i].left = get_flag(in);
    }
}

void sr_room_message_put(sr_writer *out, const sr_room_info *room) {
    sr_put_u8(out, SR_MESSAGE_ROOM);
    sr_put_text(out, room->code);
    sr_put_varint(out, room->min_players);
    sr_put_varint(out, room->max_players);
    sr_put_varint(out, room->spectators);
    sr_put_varint(out, room->member_count);
    sr_put_varint(out, (uint32_t)(room->member + 1));
    for (uint32_t i = 0; i < room->member_count; i++) {
        sr_put_text(out, room->members[i].name);
        sr_put_signed(out, room->members[i].rating);
        sr_put_u8(out, room->members[i].ready);
    }
}

void sr_room_message_get(sr_reader *in, sr_room_info *room) {
    *room = (sr_room_info){0};
    sr_get_text(in, room->code, sizeof room->code);
    room->min_players = sr_get_bounded(in, SR_MAX_PLAYERS);
    room->max_players = sr_get_bounded(in, SR_MAX_PLAYERS);
    room->spectators = sr_get_bounded(in, UINT32_MAX);
    room->member_count = sr_get_bounded(in, room->max_players);
    room->member = (int32_t)sr_get_bounded(in, room->member_count) - 1;
    for (uint32_t i = 0; i < room->member_count; i++) {
        sr_get_text(in, room->members[i].name, sizeof room->members[i].name);
        room->members[i].rating = get_rating(in);
        room->members[i].ready = get_flag(in);
    }
}

void sr_standing_message_put(sr_writer *out, const sr_standing *standing) {
    sr_put_u8(out, SR_MESSAGE_STANDING);
    sr_put_varint(out, standing->id);
    sr_put_varint(out, standing->standing);
    for (uint32_t i = 0; i < SR_MAX_PLAYERS; i++) {
        sr_put_signed(out, standing->ratings[i]);
        sr_put_signed(out, standing->changes[i]);
    }
}

void sr_standing_message_get(sr_reader *in, sr_standing *standing) {
    standing->id = sr_get_varint(in);
    standing->standing = (sr_match_standing)sr_get_bounded(in, SR_MATCH_VOID);
    for (uint32_t i = 0; i < SR_MAX_PLAYERS; i++) {
        standing->ratings[i] = get_rating(in);
        standing->changes[i] = get_rating(in);
    }
}
