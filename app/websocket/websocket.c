#include "websocket/websocket.h"

#include "common/list.h"

#include <sha1.h>
#include <sodium.h>
#include <sys/types.h>
#include <wslay/wslay.h>

#define KEY_BYTES 16
#define CODE_BYTES 2
#define MAX_REASON_BYTES 123

struct websocket {
    websocket_desc desc;
    wslay_event_context_ptr frames;
    sr_reader input;
    sr_writer output;
    size_t frame_count;
    bool closed;
    char reason[MAX_REASON_BYTES + 1];
};

void websocket_make_key(char key[WEBSOCKET_KEY_SIZE]) {
    uint8_t bytes[KEY_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2base64(key, WEBSOCKET_KEY_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_ORIGINAL);
}

void websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]) {
    static const char suffix[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    uint8_t hash[SHA1_DIGEST_LENGTH];
    SHA1_CTX sha;
    SHA1Init(&sha);
    SHA1Update(&sha, (const uint8_t *)key, strlen(key));
    SHA1Update(&sha, (const uint8_t *)suffix, strlen(suffix));
    SHA1Final(hash, &sha);
    sodium_bin2base64(accept, WEBSOCKET_ACCEPT_SIZE, hash, sizeof hash,
                      sodium_base64_VARIANT_ORIGINAL);
}

static ssize_t take_input(wslay_event_context_ptr frames, uint8_t *into, size_t size, int flags,
                          void *user) {
    (void)flags;
    websocket *self = user;
    sr_bytes bytes = sr_get_raw(&self->input, size < self->input.left ? size : self->input.left);
    if (bytes.size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(into, bytes.data, bytes.size);
    return (ssize_t)bytes.size;
}

/* wslay gives a frame's head and its body apart. Gathered, they take one system call. */
static ssize_t give_output(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                           int flags, void *user) {
    (void)frames;
    (void)flags;
    websocket *self = user;
    sr_put_raw(&self->output, bytes, size);
    if (self->output.failed) {
        out_of_memory();
    }
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t size, void *user) {
    (void)frames;
    (void)user;
    randombytes_buf(mask, size);
    return 0;
}

static void count_frame(wslay_event_context_ptr frames,
                        const struct wslay_event_on_frame_recv_start_arg *frame, void *user) {
    (void)frames;
    (void)frame;
    ((websocket *)user)->frame_count++;
}

static void take_message(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *user) {
    (void)frames;
    websocket *self = user;
    if (message->opcode == WSLAY_BINARY_FRAME && !self->closed) {
        self->desc.on_message(self->desc.user, (sr_bytes){message->msg, message->msg_length});
    } else if (message->opcode == WSLAY_TEXT_FRAME) {
        websocket_close(self, WEBSOCKET_NOT_BINARY, "messages must be binary");
    } else if (message->opcode == WSLAY_CONNECTION_CLOSE && message->msg_length > CODE_BYTES) {
        snprintf(self->reason, sizeof self->reason, "%.*s", (int)message->msg_length - CODE_BYTES,
                 (const char *)message->msg + CODE_BYTES);
    }
}

websocket *websocket_create(const websocket_desc *desc) {
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = take_input,
        .send_callback = give_output,
        .genmask_callback = make_mask,
        .on_frame_recv_start_callback = count_frame,
        .on_msg_recv_callback = take_message,
    };
    websocket *self = list_allocate(1, sizeof *self);
    self->desc = *desc;
    if ((desc->is_client ? wslay_event_context_client_init
                         : wslay_event_context_server_init)(&self->frames, &callbacks, self) != 0) {
        out_of_memory();
    }
    wslay_event_config_set_max_recv_msg_length(self->frames, desc->max_message_bytes);
    return self;
}

void websocket_destroy(websocket *self) {
    if (self) {
        wslay_event_context_free(self->frames);
        sr_writer_free(&self->output);
        free(self);
    }
}

static void flush(websocket *self) {
    self->closed |= wslay_event_send(self->frames) != 0;
}

size_t websocket_feed(websocket *self, sr_bytes arrived) {
    self->input = sr_reader_over(arrived);
    self->frame_count = 0;
    /* wslay returns whenever it has only part of a frame, though more input may be waiting. */
    while (!self->closed && self->input.left > 0) {
        bool failed = wslay_event_recv(self->frames) != 0;
        self->closed |= failed || !wslay_event_want_read(self->frames);
    }
    flush(self);
    return self->frame_count;
}

void websocket_send(websocket *self, sr_bytes message) {
    struct wslay_event_msg frame = {WSLAY_BINARY_FRAME, message.data, message.size};
    if (!self->closed) {
        self->closed = wslay_event_queue_msg(self->frames, &frame) != 0;
        flush(self);
    }
}

void websocket_close(websocket *self, websocket_code code, const char *reason) {
    if (!self->closed) {
        self->closed = true;
        wslay_event_queue_close(self->frames, (uint16_t)code, (const uint8_t *)reason,
                                strnlen(reason, MAX_REASON_BYTES));
        flush(self);
    }
}

bool websocket_is_closed(const websocket *self) {
    return self->closed;
}

const char *websocket_close_reason(const websocket *self) {
    return self->reason;
}

sr_bytes websocket_output(const websocket *self) {
    return sr_writer_bytes(&self->output);
}

void websocket_consume(websocket *self, size_t size) {
    if (size > 0) {
        self->output.size -= size;
        memmove(self->output.data, self->output.data + size, self->output.size);
    }
}
