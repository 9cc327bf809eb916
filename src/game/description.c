/* Reads what a module says of its game. */
#include "base/fail.h"
#include "game/describe.h"
#include "game/door.h"
#include "game/game.h"
#include "state/scalar.h"

#include <stdlib.h>

/* One of the allocations that a description owns. */
typedef struct piece {
    struct piece *next;
    uint64_t data[];
} piece;

typedef struct owned_description {
    sr_description description;
    piece *pieces;
} owned_description;

typedef struct parser {
    sr_reader in;
    owned_description *owner;
    uint32_t fields_seen;
    bool out_of_memory;
} parser;

/* Zeroed memory, or NULL once reading has failed. */
static void *allocate(parser *p, size_t size) {
    piece *made = p->in.failed ? NULL : calloc(1, sizeof *made + size);
    if (!made) {
        p->out_of_memory |= !p->in.failed;
        p->in.failed = true;
        return NULL;
    }
    made->next = p->owner->pieces;
    p->owner->pieces = made;
    return made->data;
}

/* A copy with a NUL after it. */
static void *copy_of(parser *p, const void *bytes, size_t size) {
    void *copy = allocate(p, size + 1);
    if (copy && size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

/* NULL stands for an empty text. */
static const char *get_text(parser *p) {
    char text[SR_TEXT_SIZE];
    sr_get_text(&p->in, text, sizeof text);
    return text[0] ? copy_of(p, text, strlen(text)) : NULL;
}

static const char *get_name(parser *p) {
    const char *name = get_text(p);
    p->in.failed |= !name;
    return name;
}

static uint32_t get_number(parser *p) {
    return sr_get_bounded(&p->in, UINT32_MAX);
}

static const sr_schema *get_schema(parser *p, uint32_t depth) {
    sr_type type = (sr_type)sr_get_u8(&p->in);
    p->in.failed |= depth > SR_MAX_SCHEMA_DEPTH || p->fields_seen > SR_MAX_SCHEMA_FIELDS;
    sr_schema *schema = allocate(p, sizeof *schema);
    if (!schema) {
        return NULL;
    }
    schema->type = type;
    if (type != SR_TYPE_STRUCT) {
        schema->name = "number";
        schema->size = (uint32_t)sr_type_size(type);
        return schema;
    }
    schema->name = get_name(p);
    schema->size = get_number(p);
    schema->field_count = sr_get_bounded(&p->in, SR_MAX_STRUCT_FIELDS);
    p->fields_seen += schema->field_count;
    sr_field *fields = allocate(p, schema->field_count * sizeof *fields);
    for (uint32_t i = 0; fields && i < schema->field_count; i++) {
        fields[i].name = get_name(p);
        fields[i].offset = get_number(p);
        fields[i].capacity = get_number(p);
        fields[i].count = get_text(p);
        fields[i].schema = get_schema(p, depth + 1);
    }
    schema->fields = fields;
    return schema;
}

static void get_inputs_and_params(parser *p, sr_game *game) {
    for (uint32_t i = 0, n = sr_get_bounded(&p->in, SR_MAX_INPUTS); i < n; i++) {
        game->inputs[i].name = get_name(p);
        game->inputs[i].steps = (int32_t)sr_get_bounded(&p->in, INT32_MAX);
        game->inputs[i].controls = get_text(p);
        game->inputs[i].negative_controls = get_text(p);
    }
    for (uint32_t i = 0, n = sr_get_bounded(&p->in, SR_MAX_PARAMS); i < n; i++) {
        game->params[i].name = get_name(p);
        game->params[i].kind = (sr_param_kind)sr_get_bounded(&p->in, SR_PARAM_FX);
        game->params[i].unranked = sr_get_u8(&p->in) != 0;
        game->params[i].min = sr_get_signed(&p->in);
        game->params[i].max = sr_get_signed(&p->in);
        game->params[i].preset = sr_get_signed(&p->in);
    }
}

static void get_names(parser *p, sr_game *game) {
    for (uint32_t i = 0, n = sr_get_bounded(&p->in, SR_MAX_STATS); i < n; i++) {
        game->stats[i] = get_name(p);
    }
    for (uint32_t i = 0, n = sr_get_bounded(&p->in, SR_MAX_PILOTS); i < n; i++) {
        game->pilots[i].name = get_name(p);
    }
    for (uint32_t i = 0, n = sr_get_bounded(&p->in, SR_MAX_CHEATS); i < n; i++) {
        game->cheats[i] = get_name(p);
    }
}

static void get_cues_and_assets(parser *p, sr_game *game) {
    for (uint32_t i = 0, n = sr_get_bounded(&p->in, SR_MAX_CUES); i < n; i++) {
        game->cues[i].name = get_name(p);
        game->cues[i].wave = (sr_wave)sr_get_u8(&p->in);
        game->cues[i].start_hz = sr_get_u16(&p->in);
        game->cues[i].end_hz = sr_get_u16(&p->in);
        game->cues[i].ms = sr_get_u16(&p->in);
        game->cues[i].volume_percent = sr_get_u16(&p->in);
    }
    uint32_t count = sr_get_bounded(&p->in, SR_MAX_ASSETS);
    sr_asset *assets = allocate(p, (count + 1) * sizeof *assets);
    for (uint32_t i = 0; assets && i < count; i++) {
        assets[i].name = get_name(p);
        sr_bytes bytes = sr_get_blob(&p->in);
        assets[i].data = copy_of(p, bytes.data, bytes.size);
        assets[i].size = bytes.size;
    }
    game->assets = assets;
}

/* Bytes after the schema are left unread: a later release may add to a description there. */
static void get_game(parser *p, sr_game *game) {
    uint8_t flags = sr_get_u8(&p->in);
    p->owner->description.development = (flags & SR_DESCRIBE_DEVELOPMENT) != 0;
    p->owner->description.draws = (flags & SR_DESCRIBE_DRAWS) != 0;
    p->owner->description.saves = (flags & SR_DESCRIBE_SAVES) != 0;
    p->owner->description.memory = (flags & SR_DESCRIBE_MEMORY) != 0;
    game->size = sizeof *game;
    game->chance = (flags & SR_DESCRIBE_CHANCE) != 0;
    game->unranked = (flags & SR_DESCRIBE_UNRANKED) != 0;
    game->name = get_name(p);
    game->title = get_text(p);
    game->help = get_text(p);
    game->rules = get_number(p);
    game->rate = get_number(p);
    game->players = get_number(p);
    game->state_bytes = get_number(p);
    game->scratch_bytes = get_number(p);
    game->view_bytes = get_number(p);
    get_inputs_and_params(p, game);
    get_names(p, game);
    get_cues_and_assets(p, game);
    if (flags & SR_DESCRIBE_SCHEMA) {
        game->schema = get_schema(p, 0);
    }
}

static bool read_into(owned_description *owner, sr_bytes answer, sr_error *error) {
    parser p = {.in = sr_reader_over(answer), .owner = owner};
    sr_game given = {0};
    get_game(&p, &given);
    if (p.out_of_memory) {
        return sr_fail_memory(error);
    }
    if (p.in.failed) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "the module's description of its game is malformed, or past a limit");
    }
    sr_layout layout = {0};
    sr_game *game = &owner->description.game;
    bool ok = sr_game_copy(game, &given, error) && sr_game_check(game, &layout, error);
    sr_layout_free(&layout);
    return ok;
}

sr_description *sr_description_read(sr_bytes reply, sr_error *error) {
    if (!sr_reply_open(&reply, error)) {
        return NULL;
    }
    owned_description *owner = calloc(1, sizeof *owner);
    if (!owner) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    if (!read_into(owner, reply, error)) {
        sr_description_destroy(&owner->description);
        return NULL;
    }
    return &owner->description;
}

void sr_description_destroy(sr_description *description) {
    owned_description *owner = (owned_description *)description;
    while (owner && owner->pieces) {
        piece *next = owner->pieces->next;
        free(owner->pieces);
        owner->pieces = next;
    }
    free(owner);
}
