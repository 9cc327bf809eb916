#include "loader/sandbox_talk.h"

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
