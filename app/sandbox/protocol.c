#include "sandbox/protocol.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

bool sandbox_send(int socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL));
        if (count <= 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

bool sandbox_receive(int socket, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(recv(socket, (char *)bytes + done, size - done, 0));
        if (count <= 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

typedef struct image_message {
    struct msghdr header;
    struct iovec content;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} image_message;

static void wrap_image(image_message *message, wasm_image *image) {
    *message = (image_message){.header = {.msg_iov = &message->content,
                                          .msg_iovlen = 1,
                                          .msg_control = message->control,
                                          .msg_controllen = sizeof message->control},
                               .content = {image, sizeof *image}};
}

bool sandbox_send_image(int socket, const wasm_image *image) {
    wasm_image copy = *image;
    image_message message;
    wrap_image(&message, &copy);
    struct cmsghdr *rights = CMSG_FIRSTHDR(&message.header);
    *rights = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &image->file, sizeof(int));
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message.header, MSG_NOSIGNAL)) == sizeof *image;
}

bool sandbox_receive_image(int socket, wasm_image *image) {
    image_message message;
    wrap_image(&message, image);
    bool ok = TEMP_FAILURE_RETRY(recvmsg(socket, &message.header, MSG_WAITALL)) == sizeof *image;
    const struct cmsghdr *rights = ok ? CMSG_FIRSTHDR(&message.header) : NULL;
    if (rights) {
        memcpy(&image->file, CMSG_DATA(rights), sizeof(int));
    }
    return rights != NULL;
}
