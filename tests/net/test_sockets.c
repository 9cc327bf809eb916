/* The server's WebSockets, over socket pairs. */
#include "server/http/sockets.h"
#include "test.h"

#include <microhttpd.h>
#include <sys/socket.h>

#define MESSAGE_BYTES 100
#define FRAME_BYTES (MESSAGE_BYTES + 2)

typedef struct reader {
    server_socket *socket; /* NULL once it is lost */
    int ends[2];
} reader;

/* No HTTP server has made these connections. */
enum MHD_Result MHD_upgrade_action(struct MHD_UpgradeResponseHandle *handle,
                                   enum MHD_UpgradeAction action, ...) {
    (void)handle;
    (void)action;
    return MHD_YES;
}

static void on_lost(void *user) {
    ((reader *)user)->socket = NULL;
}

static void accept_reader(void *user, server_socket *opened, const void *admitted) {
    (void)user;
    reader *self = (reader *)admitted;
    self->socket = opened;
    socket_attach(opened, (socket_user){.on_lost = on_lost, .user = self});
}

static void do_nothing(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    (void)argument;
}

static void connect_reader(sockets *all, reader *self) {
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, self->ends), 0);
    sockets_open(all, NULL, self->ends[0], "here", (sr_bytes){0}, self);
}

TEST(a_reader_that_falls_behind_is_cut_off_and_holds_nobody_up) {
    static service shared;
    sockets all = {.shared = &shared, .base = event_base_new(), .acceptor.accept = accept_reader};
    all.run_http = evtimer_new(all.base, do_nothing, NULL);
    reader deaf, keen;
    connect_reader(&all, &deaf);
    connect_reader(&all, &keen);

    static const uint8_t message[MESSAGE_BYTES];
    size_t sent_bytes = 0;
    for (; deaf.socket && sent_bytes < 4 * (size_t)SOCKET_MAX_BACKLOG_BYTES;
         sent_bytes += FRAME_BYTES) {
        socket_send(deaf.socket, (sr_bytes){message, sizeof message});
        socket_send(keen.socket, (sr_bytes){message, sizeof message});
        uint8_t received[2 * FRAME_BYTES];
        assert_int_equal(recv(keen.ends[1], received, sizeof received, 0), FRAME_BYTES);
        event_base_loop(all.base, EVLOOP_NONBLOCK);
    }
    assert_null(deaf.socket);
    assert_non_null(keen.socket);
    assert_in_range(sent_bytes, SOCKET_MAX_BACKLOG_BYTES, 2 * SOCKET_MAX_BACKLOG_BYTES);

    sockets_close(&all);
    event_free(all.run_http);
    event_base_free(all.base);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_that_falls_behind_is_cut_off_and_holds_nobody_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
