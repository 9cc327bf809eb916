/* A game whose code is in another wasm instance, behind a door that JavaScript carries. */
#include "glue.h"

#include "run/door.h"
#include "run/fail.h"

#include <samerun/sound.h>

#include <stdlib.h>

/* src/door.js has these. A negative result is a failure, with a message of that many bytes. The
 * message, or a call's reply, then waits for door_take. */
int32_t WEB_IMPORT(door_open)(int32_t module);
void WEB_IMPORT(door_close)(int32_t instance);
int32_t WEB_IMPORT(door_call)(int32_t instance, int32_t op, const uint8_t *request, size_t size);
void WEB_IMPORT(door_take)(void *to, size_t size);

typedef struct web_door {
    sr_door door;
    int32_t module;
    sr_description *description;
} web_door;

typedef struct web_instance {
    int32_t id;
    sr_writer reply;
} web_instance;

static bool take_failure(int32_t result, sr_status status, sr_error *error) {
    char message[SR_MESSAGE_SIZE] = {0};
    door_take(message, -result < SR_MESSAGE_SIZE ? (size_t)-result : SR_MESSAGE_SIZE - 1);
    return sr_fail(error, status, "%s", message);
}

static void *open_instance(const sr_game *game, sr_error *error) {
    web_instance *instance = calloc(1, sizeof *instance);
    if (!instance) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    instance->id = door_open(((const web_door *)game->door)->module);
    if (instance->id < 0) {
        take_failure(instance->id, SR_ERROR_SYSTEM, error);
        free(instance);
        return NULL;
    }
    return instance;
}

static void close_instance(void *opened) {
    web_instance *instance = opened;
    door_close(instance->id);
    sr_writer_free(&instance->reply);
    free(instance);
}

static bool call_instance(void *opened, sr_op op, sr_bytes request, sr_bytes *reply,
                          sr_error *error) {
    web_instance *instance = opened;
    int32_t size = door_call(instance->id, (int32_t)op, request.data, request.size);
    if (size < 0) {
        return take_failure(size, SR_ERROR_TRAP, error);
    }
    sr_writer_clear(&instance->reply);
    if (size > 0) {
        uint8_t *space = sr_put_space(&instance->reply, (size_t)size);
        if (!space) {
            return sr_fail_memory(error);
        }
        door_take(space, (size_t)size);
    }
    *reply = sr_writer_bytes(&instance->reply);
    return true;
}

const sr_game *WEB_EXPORT(web_game_create)(int32_t module) {
    web_door *door = malloc(sizeof *door);
    if (!door) {
        (void)sr_fail_memory(&web_error);
        return NULL;
    }
    *door = (web_door){{open_instance, close_instance, call_instance, NULL}, module, NULL};
    door->description = sr_door_describe(&door->door, &web_error);
    if (!door->description) {
        free(door);
        return NULL;
    }
    return &door->description->game;
}

void WEB_EXPORT(web_game_destroy)(const sr_game *game) {
    web_door *door = (web_door *)game->door;
    sr_description_destroy(door->description);
    free(door);
}

int32_t WEB_EXPORT(web_abi_version)(void) {
    return SR_ABI_VERSION;
}

/* Each item of a list follows a 1, and a 0 ends it. */
const uint8_t *WEB_EXPORT(web_game_describe)(const sr_game *game) {
    answer_begin();
    answer_text(game->name);
    answer_text(game->title);
    answer_text(game->help);
    answer_number(game->rules);
    answer_number(game->rate);
    answer_number(game->players);
    answer_number(game->unranked);
    for (int i = 0; i < SR_MAX_INPUTS && game->inputs[i].name; i++) {
        answer_number(1);
        answer_text(game->inputs[i].name);
        answer_number(game->inputs[i].steps);
    }
    answer_number(0);
    for (int i = 0; i < SR_MAX_PARAMS && game->params[i].name; i++) {
        const sr_param_desc *param = &game->params[i];
        answer_number(1);
        answer_text(param->name);
        answer_number(param->kind);
        answer_number(param->min);
        answer_number(param->max);
        answer_number(param->preset);
    }
    answer_number(0);
    for (int i = 0; i < SR_MAX_CUES && game->cues[i].name; i++) {
        answer_number(1);
        answer_text(game->cues[i].name);
    }
    answer_number(0);
    for (const sr_asset *asset = game->assets; asset && asset->name; asset++) {
        answer_number(1);
        answer_text(asset->name);
        answer_bytes((sr_bytes){asset->data, asset->size});
    }
    answer_number(0);
    return answer_end();
}

size_t WEB_EXPORT(web_game_sound)(const sr_game *game, int kind, uint32_t sample_rate,
                                  float *samples, size_t capacity) {
    return sr_sound_render(&game->cues[kind], sample_rate, samples, capacity);
}
