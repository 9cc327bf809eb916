#include <samerun/attach.h>

#include "base/sized.h"
#include "game/door.h"

#include <stdlib.h>

typedef struct attached_door {
    sr_door door;
    sr_module_exports exports;
    sr_description *description;
} attached_door;

typedef struct attached_instance {
    const sr_module_exports *exports;
    void *handle;
} attached_instance;

static void *open_instance(const sr_game *game, sr_error *error) {
    const sr_module_exports *exports = &((const attached_door *)game->door)->exports;
    attached_instance *instance = malloc(sizeof *instance);
    void *handle = instance ? exports->open() : NULL;
    if (!handle) {
        free(instance);
        (void)sr_fail_memory(error);
        return NULL;
    }
    *instance = (attached_instance){exports, handle};
    return instance;
}

static void close_instance(void *opened) {
    attached_instance *instance = opened;
    instance->exports->close(instance->handle);
    free(instance);
}

static bool call(void *opened, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    (void)error;
    const attached_instance *instance = opened;
    reply->data =
        instance->exports->call(instance->handle, op, request.data, request.size, &reply->size);
    return true;
}

const sr_game *sr_game_attach(const sr_module_exports *exports, sr_error *error) {
    sr_module_exports own;
    if (!sr_sized_copy(&own, sizeof own, sizeof own, exports, error) ||
        (own.abi_version && !sr_door_accepts_abi(own.abi_version(), error))) {
        return NULL;
    }
    if (!own.abi_version || !own.open || !own.close || !own.call) {
        sr_error_set(error, SR_ERROR_BAD_GAME,
                     "this is a library, but not a game that Samerun built");
        return NULL;
    }
    attached_door *door = malloc(sizeof *door);
    if (!door) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    door->door = (sr_door){
        .open = open_instance, .close = close_instance, .call = call, .memory = sr_door_own_memory};
    door->exports = own;
    door->description = sr_door_describe(&door->door, error);
    if (!door->description) {
        free(door);
        return NULL;
    }
    return &door->description->game;
}

void sr_game_detach(const sr_game *game) {
    if (game) {
        attached_door *door = (attached_door *)game->door;
        sr_description_destroy(door->description);
        free(door);
    }
}
