/* A game whose code is in another wasm instance, behind a door that JavaScript carries. */
#include "glue.h"

#include "base/fail.h"
#include "game/door.h"

#include <stdlib.h>

/* src/door.js has these. A negative result is a failure, with a message of that many bytes. The
 * message, or a call's reply, then waits for door_take. */
int32_t WEB_IMPORT(door_open)(int32_t module, uint32_t shift);
void WEB_IMPORT(door_close)(int32_t instance);
int32_t WEB_IMPORT(door_call)(int32_t instance, int32_t op, const uint8_t *request, size_t size);
void WEB_IMPORT(door_take)(void *to, size_t size);
void WEB_IMPORT(door_read)(int32_t instance, uint32_t place, void *to, size_t size);
void WEB_IMPORT(door_write)(int32_t instance, uint32_t place, const void *from, size_t size);
uint32_t WEB_IMPORT(door_grow)(int32_t instance, uint32_t wasm_pages);

/* One of a game's two compiled modules. Neither has the data, since browsers will not instantiate a
 * large module without waiting. */
typedef struct web_door {
    sr_door door;
    int32_t module;
    uint32_t shift; /* of the game's memory in the module's */
    const sr_image *image;
    sr_writer code; /* until it is compiled */
} web_door;

/* Runs play in the tracked module. Verifying needs no barrier, and has the plain one. */
typedef struct web_game {
    web_door tracked, plain;
    sr_door_tracking tracking;
    uint8_t *file;
    sr_description *description;
    sr_game to_verify;
} web_game;

typedef struct web_instance {
    int32_t id;
    uint32_t shift;
    sr_writer reply;
} web_instance;

static bool take_failure(int32_t result, sr_status status, sr_error *error) {
    char message[SR_MESSAGE_SIZE] = {0};
    door_take(message, -result < SR_MESSAGE_SIZE ? (size_t)-result : SR_MESSAGE_SIZE - 1);
    return sr_fail(error, status, "%s", message);
}

static void *open_instance(const sr_game *game, sr_error *error) {
    const web_door *door = (const web_door *)game->door;
    web_instance *instance = malloc(sizeof *instance);
    if (!instance) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    *instance = (web_instance){.id = door_open(door->module, door->shift), .shift = door->shift};
    if (instance->id < 0) {
        take_failure(instance->id, SR_ERROR_SYSTEM, error);
        free(instance);
        return NULL;
    }
    for (uint32_t i = 0; i < door->image->segment_count; i++) {
        const sr_segment *segment = &door->image->segments[i];
        door_write(instance->id, door->shift + segment->address, segment->bytes.data,
                   segment->bytes.size);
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
        uint8_t first_bytes[4] = {0};
        take_failure(size, SR_ERROR_TRAP, error);
        door_read(instance->id, instance->shift, first_bytes, sizeof first_bytes);
        sr_door_explain_trap(first_bytes, error);
        return false;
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

static const sr_door plain_door = {
    .open = open_instance, .close = close_instance, .call = call_instance};

static void read_memory(void *opened, uint32_t place, void *to, size_t size) {
    door_read(((web_instance *)opened)->id, place, to, size);
}

static void write_memory(void *opened, uint32_t place, const void *from, size_t size) {
    door_write(((web_instance *)opened)->id, place, from, size);
}

static uint32_t grow_memory(void *opened, uint32_t wasm_pages) {
    return door_grow(((web_instance *)opened)->id, wasm_pages);
}

static bool put_without_data(sr_bytes module, sr_writer *code, sr_error *error) {
    sr_bytes sections[SR_WASM_SECTION_KINDS];
    if (!sr_wasm_find_sections(module, sections, error)) {
        return false;
    }
    sections[SR_WASM_DATA] = sections[SR_WASM_DATA_COUNT] = (sr_bytes){0};
    sr_wasm_put_module(code, sections);
    return !code->failed || sr_fail_memory(error);
}

void WEB_EXPORT(web_module_destroy)(web_game *game) {
    sr_description_destroy(game->description);
    sr_writer_free(&game->tracked.code);
    sr_writer_free(&game->plain.code);
    sr_image_free(&game->tracking.image);
    free(game->file);
    free(game);
}

/* Takes over `file`, which malloc has made. */
web_game *WEB_EXPORT(web_module_create)(uint8_t *file, size_t size) {
    web_game *game = malloc(sizeof *game);
    if (!game) {
        free(file);
        (void)sr_fail_memory(&web_error);
        return NULL;
    }
    web_door door = {.door = plain_door, .image = &game->tracking.image};
    *game =
        (web_game){.tracked = door,
                   .plain = door,
                   .tracking = {.read = read_memory, .write = write_memory, .grow = grow_memory},
                   .file = file};
    game->tracked.door.tracking = &game->tracking;
    game->tracked.shift = SR_TRACK_SHIFT;
    sr_bytes module = {file, size};
    if (!sr_door_track(&game->tracking, module, &game->tracked.code, &web_error) ||
        !put_without_data(module, &game->plain.code, &web_error)) {
        web_module_destroy(game);
        return NULL;
    }
    return game;
}

/* Answers with the tracked module's code and the plain one's, once. */
const uint8_t *WEB_EXPORT(web_module_take_code)(web_game *game) {
    answer_begin();
    answer_bytes(sr_writer_bytes(&game->tracked.code));
    answer_bytes(sr_writer_bytes(&game->plain.code));
    sr_writer_free(&game->tracked.code);
    sr_writer_free(&game->plain.code);
    return answer_end();
}

/* Takes the numbers of the two compiled modules, and returns the game for runs. */
const sr_game *WEB_EXPORT(web_module_start)(web_game *game, int32_t tracked, int32_t plain) {
    game->tracked.module = tracked;
    game->plain.module = plain;
    game->description = sr_door_describe(&game->tracked.door, &web_error);
    if (!game->description) {
        return NULL;
    }
    game->to_verify = game->description->game;
    game->to_verify.door = &game->plain.door;
    return &game->description->game;
}

const sr_game *WEB_EXPORT(web_module_to_verify)(const web_game *game) {
    return &game->to_verify;
}

/* For a JavaScript game's frame, which has one such game for as long as it lasts. */
const sr_game *WEB_EXPORT(web_game_of_instance)(int32_t module) {
    static const sr_image no_data;
    static web_door door;
    door = (web_door){.door = plain_door, .module = module, .image = &no_data};
    sr_description *description = sr_door_describe(&door.door, &web_error);
    return description ? &description->game : NULL;
}

int32_t WEB_EXPORT(web_abi_version)(void) {
    return SR_ABI_VERSION;
}
