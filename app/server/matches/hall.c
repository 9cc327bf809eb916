#include "server/matches/hall.h"

#include "common/list.h"
#include "server/matches/room.h"

#define MAX_ROOMS_OF_A_PLAYER 4
#define RENEWALS_A_LEASE 4
/* Rooms that are due within this long of each other share one wake-up. */
#define MIN_SLEEP_US 1000

struct hall {
    room_host host;
    struct event *lease;
    room **rooms;
    size_t count;
};

static struct timeval timeval_of(int64_t us) {
    return (struct timeval){(time_t)(us / US_PER_SECOND), (long)(us % US_PER_SECOND)};
}

static void on_wake(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    hall *self = argument;
    int64_t now_us = monotonic_us();
    int64_t next_us = INT64_MAX;
    for (size_t i = self->count; i-- > 0;) {
        int64_t due_us = room_advance(self->rooms[i], now_us);
        if (due_us == 0) {
            errands_delete_room(self->host.errands, room_id(self->rooms[i]));
            room_destroy(self->rooms[i]);
            self->rooms[i] = self->rooms[--self->count];
        } else if (due_us < next_us) {
            next_us = due_us;
        }
    }
    self->host.shared->counted.rooms = (int64_t)self->count;
    if (self->count > 0) {
        next_us = next_us > now_us + MIN_SLEEP_US ? next_us : now_us + MIN_SLEEP_US;
        int64_t sleep_us = next_us - monotonic_us();
        struct timeval sleep = timeval_of(sleep_us > 0 ? sleep_us : 0);
        event_base_update_cache_time(event_get_base(self->host.wake));
        evtimer_add(self->host.wake, &sleep);
    }
}

static void on_lease(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    errands_renew_lease(((hall *)argument)->host.errands);
}

static void accept_socket(void *user, server_socket *opened, const void *admitted) {
    hall *self = user;
    const entrant *who = admitted;
    room *found = NULL;
    int other_rooms = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (room_id(self->rooms[i]) == who->room.id) {
            found = self->rooms[i];
        } else if (who->who.id) {
            other_rooms += room_has_player(self->rooms[i], who->who.id);
        }
    }
    if (other_rooms >= MAX_ROOMS_OF_A_PLAYER) {
        room_refuse(opened, "You are in too many rooms. Leave one first.");
    } else if (found) {
        room_admit(found, opened, who);
    } else if (self->host.shared->is_stopping) {
        socket_close(opened, WEBSOCKET_GOING_AWAY, "the server is stopping");
    } else {
        found = room_create(&self->host, who);
        LIST_ADD(self->rooms, self->count) = found;
        room_admit(found, opened, who);
    }
}

hall *hall_start(service *shared, struct event_base *base, sr_error *error) {
    errands *helpers = errands_start(shared, base, error);
    if (!helpers) {
        return NULL;
    }
    hall *self = list_allocate(1, sizeof *self);
    self->host = (room_host){shared, helpers, list_insist(evtimer_new(base, on_wake, self))};
    self->lease = list_insist(event_new(base, -1, EV_PERSIST, on_lease, self));
    struct timeval pause =
        timeval_of(shared->config.lease_seconds * US_PER_SECOND / RENEWALS_A_LEASE);
    evtimer_add(self->lease, &pause);
    return self;
}

socket_acceptor hall_acceptor(hall *self) {
    return (socket_acceptor){accept_socket, self};
}

bool hall_is_empty(const hall *self) {
    return self->count == 0;
}

void hall_free(hall *self) {
    if (!self) {
        return;
    }
    errands_stop(self->host.errands);
    for (size_t i = 0; i < self->count; i++) {
        room_destroy(self->rooms[i]);
    }
    event_free(self->host.wake);
    event_free(self->lease);
    free(self->rooms);
    free(self);
}
