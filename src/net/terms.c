#include "net/terms.h"

#include "base/fail.h"
#include "game/game.h"

void sr_terms_put(sr_writer *out, const sr_terms *terms) {
    const sr_header *header = &terms->header;
    sr_put_varint(out, SR_NET_VERSION);
    sr_put_varint(out, terms->id);
    sr_put_text(out, header->game);
    sr_put_varint(out, header->rules);
    sr_put_u64(out, header->seed);
    sr_put_varint(out, header->param_count);
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_put_text(out, header->params[i].name);
        sr_put_varint(out, header->params[i].kind);
        sr_put_signed(out, header->params[i].value);
    }
    sr_put_blob(out, header->setup.data, header->setup.size);
    sr_put_raw(out, terms->commitment, sizeof terms->commitment);
    sr_put_varint(out, terms->players);
    for (uint32_t i = 0; i < terms->players; i++) {
        sr_put_text(out, terms->names[i]);
    }
}

static void get_fields(sr_reader *in, sr_terms *terms) {
    sr_header *header = &terms->header;
    terms->id = sr_get_varint(in);
    sr_get_text(in, header->game, sizeof header->game);
    header->rules = sr_get_bounded(in, UINT32_MAX);
    header->seed = sr_get_u64(in);
    header->param_count = sr_get_bounded(in, SR_MAX_PARAMS);
    for (uint32_t i = 0; i < header->param_count; i++) {
        sr_get_text(in, header->params[i].name, sizeof header->params[i].name);
        header->params[i].kind = (sr_param_kind)sr_get_bounded(in, SR_PARAM_FX);
        header->params[i].value = sr_get_signed(in);
    }
    header->setup = sr_get_blob(in);
    for (size_t i = 0; i < sizeof terms->commitment; i++) {
        terms->commitment[i] = sr_get_u8(in);
    }
    terms->players = sr_get_bounded(in, SR_MAX_PLAYERS);
    for (uint32_t i = 0; i < terms->players; i++) {
        sr_get_text(in, terms->names[i], sizeof terms->names[i]);
    }
}

bool sr_terms_get(sr_reader *in, const sr_game *game, sr_terms *terms, sr_error *error) {
    sr_game own;
    if (!sr_game_copy(&own, game, error)) {
        return false;
    }
    if (sr_get_varint(in) > SR_NET_VERSION) {
        return sr_fail(error, SR_ERROR_VERSION,
                       "the server is newer than this game: update the game to play online");
    }
    *terms = (sr_terms){0};
    get_fields(in, terms);
    if (in->failed || terms->id == 0 || terms->players == 0) {
        return sr_fail(error, SR_ERROR_DAMAGED, "the start of the match is malformed");
    }
    if (strcmp(terms->header.game, own.name) != 0) {
        return sr_fail(error, SR_ERROR_WRONG_GAME, "the match is of %s, but this game is %s",
                       terms->header.game, own.name);
    }
    return (terms->header.rules == own.rules && terms->players <= own.players) ||
           sr_fail(error, SR_ERROR_WRONG_RULES,
                   "the match is of %s rules %u for %u players, but this build has rules %u for "
                   "%u: get the version that the server has",
                   own.name, terms->header.rules, terms->players, own.rules, own.players);
}

sr_run_desc sr_terms_run(const sr_terms *terms, const sr_game *game) {
    return (sr_run_desc){.size = sizeof(sr_run_desc),
                         .game = game,
                         .seed = terms->header.seed,
                         .params = terms->header.params,
                         .param_count = terms->header.param_count,
                         .setup = terms->header.setup};
}
