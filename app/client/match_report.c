#include "client/match_report.h"

#include "common/json.h"
#include "common/list.h"

#include <sodium.h>

bool match_is_settled(const sr_match *match) {
    const sr_match_info *info = sr_match_get_info(match);
    return info->phase == SR_MATCH_OVER && info->standing != SR_MATCH_PENDING;
}

static json_t *describe_players(const sr_match_info *info) {
    json_t *players = json_array();
    for (uint32_t i = 0; i < info->player_count; i++) {
        const sr_match_player *each = &info->players[i];
        json_array_append_new(
            players, json_pack("{s:o, s:I, s:i, s:b, s:i, s:i}", "name", json_of_text(each->name),
                               "score", (json_int_t)each->placing.score, "place",
                               (int)each->placing.place, "left", each->placing.left, "rating",
                               each->rating, "rating_change", each->rating_change));
    }
    return players;
}

json_t *match_report(sr_match *match) {
    const sr_match_info *info = sr_match_get_info(match);
    sr_run *run = sr_match_run(match);
    bool verified = info->standing == SR_MATCH_VERIFIED;
    json_t *json =
        json_pack("{s:b, s:s, s:I, s:o, s:i, s:i, s:o, s:o, s:i, s:i, s:i, s:i, s:i}", "ok",
                  verified, "status", verified ? "verified" : "void", "match", (json_int_t)info->id,
                  "room", json_of_text(sr_match_get_room(match)->code), "player", info->player,
                  "ticks", (int)sr_run_tick(run), "digest", json_of_digest(sr_run_digest(run)),
                  "players", describe_players(info), "ping_ms", (int)info->ping_ms, "rollbacks",
                  (int)info->rollbacks, "rolled_back_ticks", (int)info->rolled_back_ticks,
                  "inputs_sent", (int)info->inputs_sent, "inputs_late", (int)info->inputs_late);
    if (!sodium_is_zero(info->commitment, sizeof info->commitment)) {
        json_object_set_new(json, "commitment",
                            json_of_hex((sr_bytes){info->commitment, sizeof info->commitment}));
    }
    return json;
}

static void print_placing(FILE *out, const sr_match_info *info, const sr_match_player *who) {
    fprintf(out, "%u. %s: %s %lld", who->placing.place, who->name,
            who->placing.left ? "left at" : "score", (long long)who->placing.score);
    if (info->player_count > 1 && info->standing == SR_MATCH_VERIFIED) {
        fprintf(out, ", rating %d (%+d)", who->rating, who->rating_change);
    }
    fputc('\n', out);
}

char *match_placings_text(const sr_match_info *info) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = list_insist(open_memstream(&text, &size));
    uint32_t count = info->standing == SR_MATCH_VOID ? 0 : info->player_count;
    for (uint32_t place = 1; place <= count; place++) {
        for (uint32_t i = 0; i < count; i++) {
            if (info->players[i].placing.place == place) {
                print_placing(out, info, &info->players[i]);
            }
        }
    }
    fclose(out);
    return list_insist(text);
}
