#include "game/describe.h"

#include "game/game.h"

static void put_schema(sr_writer *out, const sr_schema *schema) {
    sr_put_u8(out, schema->type);
    if (schema->type != SR_TYPE_STRUCT) {
        return;
    }
    sr_put_text(out, schema->name);
    sr_put_varint(out, schema->size);
    sr_put_varint(out, schema->field_count);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const sr_field *field = &schema->fields[i];
        sr_put_text(out, field->name);
        sr_put_varint(out, field->offset);
        sr_put_varint(out, field->capacity);
        sr_put_text(out, field->count);
        put_schema(out, field->schema);
    }
}

static uint32_t put_length(sr_writer *out, uint32_t length) {
    sr_put_varint(out, length);
    return length;
}

static void put_inputs_and_params(sr_writer *out, const sr_game *game) {
    for (uint32_t i = 0, n = put_length(out, SR_LIST_LENGTH(game->inputs)); i < n; i++) {
        sr_put_text(out, game->inputs[i].name);
        sr_put_varint(out, (uint64_t)game->inputs[i].steps);
        sr_put_text(out, game->inputs[i].controls);
        sr_put_text(out, game->inputs[i].negative_controls);
    }
    for (uint32_t i = 0, n = put_length(out, SR_LIST_LENGTH(game->params)); i < n; i++) {
        sr_put_text(out, game->params[i].name);
        sr_put_u8(out, game->params[i].kind);
        sr_put_u8(out, game->params[i].unranked);
        sr_put_signed(out, game->params[i].min);
        sr_put_signed(out, game->params[i].max);
        sr_put_signed(out, game->params[i].preset);
    }
}

static void put_names(sr_writer *out, const sr_game *game) {
    for (uint32_t i = 0, n = put_length(out, SR_LIST_LENGTH(game->stats)); i < n; i++) {
        sr_put_text(out, game->stats[i]);
    }
    for (uint32_t i = 0, n = put_length(out, SR_LIST_LENGTH(game->pilots)); i < n; i++) {
        sr_put_text(out, game->pilots[i].name);
    }
    for (uint32_t i = 0, n = put_length(out, SR_LIST_LENGTH(game->cheats)); i < n; i++) {
        sr_put_text(out, game->cheats[i]);
    }
}

static void put_cues(sr_writer *out, const sr_game *game) {
    for (uint32_t i = 0, n = put_length(out, SR_LIST_LENGTH(game->cues)); i < n; i++) {
        sr_put_text(out, game->cues[i].name);
        sr_put_u8(out, game->cues[i].wave);
        sr_put_u16(out, game->cues[i].start_hz);
        sr_put_u16(out, game->cues[i].end_hz);
        sr_put_u16(out, game->cues[i].ms);
        sr_put_u16(out, game->cues[i].volume_percent);
    }
}

static void put_assets(sr_writer *out, const sr_asset *assets) {
    uint32_t count = sr_list_length(assets, sizeof(sr_asset), assets ? SR_MAX_ASSETS : 0);
    sr_put_varint(out, count);
    for (uint32_t i = 0; assets && i < count; i++) {
        sr_put_text(out, assets[i].name);
        sr_put_blob(out, assets[i].data, assets[i].size);
    }
}

void sr_describe(const sr_game *game, bool with_assets, sr_writer *out) {
    sr_put_u8(out, (SR_DEV ? SR_DESCRIBE_DEVELOPMENT : 0u) | (game->draw ? SR_DESCRIBE_DRAWS : 0u) |
                       (game->schema || game->save ? SR_DESCRIBE_SAVES : 0u) |
                       (game->unranked ? SR_DESCRIBE_UNRANKED : 0u) |
                       (game->schema ? SR_DESCRIBE_SCHEMA : 0u) |
                       (sr_game_is_memory(game) ? SR_DESCRIBE_MEMORY : 0u) |
                       (game->chance ? SR_DESCRIBE_CHANCE : 0u));
    sr_put_text(out, game->name);
    sr_put_text(out, game->title);
    sr_put_text(out, game->help);
    sr_put_varint(out, game->rules);
    sr_put_varint(out, game->rate);
    sr_put_varint(out, game->players);
    sr_put_varint(out, game->state_bytes);
    sr_put_varint(out, game->scratch_bytes);
    sr_put_varint(out, game->view_bytes);
    put_inputs_and_params(out, game);
    put_names(out, game);
    put_cues(out, game);
    put_assets(out, with_assets ? game->assets : NULL);
    if (game->schema) {
        put_schema(out, game->schema);
    }
}
