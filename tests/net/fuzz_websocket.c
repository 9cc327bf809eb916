/* wslay, through our wrapper, at either end and with the input cut into pieces of any size. */
#include "websocket/websocket.h"

#include <stdlib.h>

#define MAX_MESSAGE_BYTES 200

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void echo(void *user, sr_bytes message) {
    if (message.size > MAX_MESSAGE_BYTES) {
        abort();
    }
    websocket_send(*(websocket **)user, message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    websocket *end = NULL;
    end = websocket_create(&(websocket_desc){data[0] % 2 != 0, MAX_MESSAGE_BYTES, echo, &end});
    size_t piece = (size_t)data[1] + 1;
    for (size_t at = 2; at < size; at += piece) {
        websocket_feed(end, (sr_bytes){data + at, size - at < piece ? size - at : piece});
        websocket_consume(end, websocket_output(end).size / 2);
    }
    websocket_destroy(end);
    return 0;
}
