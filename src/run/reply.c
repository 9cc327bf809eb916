/* The status that starts every reply through the door. */
#include "run/fail.h"
#include "run/instance.h"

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
