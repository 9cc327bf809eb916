/* What all doors share. */
#include "game/door.h"

#include "base/fail.h"
#include "game/guest.h"
#include "state/hash.h"

void sr_reply_put_error(sr_writer *out, const sr_error *error) {
    sr_writer_clear(out);
    sr_put_u8(out, error->status);
    sr_put_raw(out, error->message, strlen(error->message));
}

/* A module cannot pass its own failure off as the host's, or as a verdict on the replay. */
static sr_status believable(uint8_t status) {
    switch (status) {
    case SR_ERROR_INVALID:
    case SR_ERROR_BAD_GAME:
    case SR_ERROR_DAMAGED:
    case SR_ERROR_UNSUPPORTED:
        return (sr_status)status;
    default:
        return SR_ERROR_TRAP;
    }
}

bool sr_reply_open(sr_bytes *reply, sr_error *error) {
    if (reply->size == 0) {
        return sr_fail(error, SR_ERROR_TRAP, "the game gave no reply");
    }
    uint8_t status = reply->data[0];
    reply->data++;
    reply->size--;
    if (status == SR_OK) {
        return true;
    }
    char message[SR_MESSAGE_SIZE];
    size_t length = reply->size < sizeof message ? reply->size : sizeof message - 1;
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = reply->data[i];
        message[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    message[length] = '\0';
    return sr_fail(error, believable(status), "%s", message);
}

bool sr_door_accepts_abi(uint32_t version, sr_error *error) {
    return (version >= 1 && version <= SR_ABI_VERSION) ||
           sr_fail(error, SR_ERROR_BAD_GAME,
                   "the game was built for module ABI %u, and Samerun " SR_VERSION " knows only up "
                   "to %d; update Samerun, or build the game again with this one",
                   version, SR_ABI_VERSION);
}

void sr_door_explain_trap(const uint8_t first_bytes[4], sr_error *error) {
    if (sr_load_le(first_bytes, sizeof(uint32_t)) == SR_TOO_DEEP_MARK) {
        sr_error_set(error, SR_ERROR_TRAP,
                     "the game crashed: " SR_TOO_DEEP_TEXT " for a browser's stack");
    }
}

bool sr_door_track(sr_door_tracking *tracking, sr_bytes module, sr_writer *code, sr_error *error) {
    tracking->build = sr_hash(module.data, module.size);
    return sr_wasm_track(module, code, &tracking->image, error);
}

const void *sr_door_own_memory(void *instance, uint64_t address, size_t size) {
    (void)instance;
    (void)size;
    return (const void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr): it was one */
}

sr_description *sr_door_describe(const sr_door *door, sr_error *error) {
    void *instance = door->open(&(sr_game){.door = door}, error);
    if (!instance) {
        return NULL;
    }
    sr_bytes reply;
    bool answered = door->call(instance, SR_OP_DESCRIBE, (sr_bytes){0}, &reply, error);
    sr_description *description = answered ? sr_description_read(reply, error) : NULL;
    door->close(instance);
    if (description) {
        description->game.door = door;
    }
    return description;
}
