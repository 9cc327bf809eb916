#include "server/matches/room.h"

#include "common/list.h"

#include <assert.h>

#define MAX_SPECTATORS 256
/* When enough are ready, others have this long to arrive, and in a quick match to get ready. */
#define GATHER_US (2 * US_PER_SECOND)
#define QUICK_PATIENCE_US (10 * US_PER_SECOND)
#define MIN_START_GAP_US US_PER_SECOND
#define MIN_ANNOUNCE_GAP_US (100 * US_PER_MS)
#define KEEPALIVE_US (15 * US_PER_SECOND) /* proxies close a silent connection */
#define LINGER_US (30 * US_PER_SECOND)    /* an empty room waits for a reload or a lost link */
#define MAX_IDLE_US (900 * US_PER_SECOND)
#define FAREWELL_US US_PER_SECOND /* a stopping server lets a result reach its players */
#define POLL_US (250 * US_PER_MS)

typedef struct guest {
    TAILQ_ENTRY(guest) link;
    room *room;
    server_socket *socket;
    player who; /* its id is 0 for a spectator */
    int32_t rating;
    bool is_ready;
    sr_peer *peer; /* NULL while it follows no match */
} guest;

typedef enum room_state {
    ROOM_LOBBY, /* `match` is the last one, if any */
    ROOM_OPENING,
    ROOM_PLAYING,
    ROOM_RECORDING
} room_state;

struct room {
    room_host host;
    room_entry entry;
    uint32_t min_players, max_players;
    TAILQ_HEAD(, guest) guests;
    room_state state;
    bool is_judging, has_news;
    proceedings match, next;
    int64_t due_us, active_us, quorum_us, blocked_us, started_us, match_ended_us, announced_us;
};

static void stir(room *self) {
    self->due_us = 0;
    event_active(self->host.wake, 0, 0);
}

static void note_change(room *self) {
    self->has_news = true;
    self->active_us = monotonic_us();
    stir(self);
}

static void send_to(void *user, sr_bytes message) {
    socket_send(((guest *)user)->socket, message);
}

static void send_written(server_socket *socket, sr_writer *message) {
    socket_send(socket, sr_writer_bytes(message));
    sr_writer_free(message);
}

void room_refuse(server_socket *socket, const char *sentence) {
    sr_writer message = {0};
    sr_put_u8(&message, SR_MESSAGE_REFUSED);
    sr_put_text(&message, sentence);
    send_written(socket, &message);
    socket_close(socket, WEBSOCKET_POLICY, "refused");
}

/* ---- Guests ---- */

static guest *find_member(const room *self, int64_t player_id) {
    guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        if (player_id && each->who.id == player_id) {
            return each;
        }
    }
    return NULL;
}

static int seat_in(const match_entry *entry, int64_t player_id) {
    for (uint32_t i = 0; i < entry->players; i++) {
        if (entry->player_ids[i] == player_id) {
            return (int)i;
        }
    }
    return SR_SPECTATOR;
}

static bool is_under_way(const room *self) {
    return self->state == ROOM_PLAYING || self->state == ROOM_RECORDING;
}

/* A player who has dropped out of a match keeps their place in the room, from when it opens. */
static const match_entry *held_seats(const room *self) {
    static const match_entry none;
    return self->state == ROOM_OPENING ? &self->next.entry
           : is_under_way(self)        ? &self->match.entry
                                       : &none;
}

bool room_has_player(const room *self, int64_t player_id) {
    return find_member(self, player_id) || seat_in(held_seats(self), player_id) != SR_SPECTATOR;
}

static uint32_t count_guests(const room *self, bool members) {
    uint32_t count = 0;
    const guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        count += (each->who.id != 0) == members;
    }
    return count;
}

static uint32_t count_free_places(const room *self) {
    uint32_t taken = count_guests(self, true);
    const match_entry *held = held_seats(self);
    for (uint32_t i = 0; i < held->players; i++) {
        taken += !find_member(self, held->player_ids[i]);
    }
    return taken < self->max_players ? self->max_players - taken : 0;
}

/* After its first match a quick room is for rematches alone. Otherwise the few who want to go on
 * could wait in different rooms, and never meet. */
static bool takes_strangers(const room *self) {
    return self->entry.is_quick && self->state == ROOM_LOBBY && !self->match.referee;
}

static void offer_seats(const room *self) {
    if (takes_strangers(self)) {
        errands_update_room(self->host.errands, self->entry.id, count_free_places(self));
    }
}

static void remove_guest(guest *gone) {
    room *self = gone->room;
    if (gone->peer) {
        sr_referee_disconnect(self->match.referee, gone->peer);
    }
    TAILQ_REMOVE(&self->guests, gone, link);
    if (gone->who.id) {
        offer_seats(self);
    }
    free(gone);
    note_change(self);
}

static void turn_out(guest *gone, const char *sentence) {
    room_refuse(gone->socket, sentence);
    remove_guest(gone);
}

static void on_lost(void *user) {
    remove_guest(user);
}

static void on_message(void *user, sr_bytes message) {
    guest *from = user;
    room *self = from->room;
    if (message.size == 2 && message.data[0] == SR_MESSAGE_READY) {
        bool is_ready = from->who.id && message.data[1];
        if (is_ready != from->is_ready) {
            from->is_ready = is_ready;
            note_change(self);
        }
    } else if (from->peer &&
               !sr_referee_receive(self->match.referee, from->peer, monotonic_us() * SR_NS_PER_US,
                                   message.data, message.size)) {
        turn_out(from, "The server did not understand what this game sent.");
    }
}

static void tell_standing(const room *self, const guest *to) {
    if (to->peer && !is_under_way(self)) {
        sr_writer message = {0};
        sr_standing_message_put(&message, &self->match.standing);
        send_written(to->socket, &message);
    }
}

static void follow_match(room *self, guest *who) {
    int seat = who->who.id ? seat_in(&self->match.entry, who->who.id) : SR_SPECTATOR;
    who->peer = list_insist(sr_referee_connect(self->match.referee, seat, who));
    who->is_ready &= seat == SR_SPECTATOR;
}

void room_admit(room *self, server_socket *socket, const entrant *who) {
    guest *earlier = find_member(self, who->who.id);
    if (who->who.id ? !room_has_player(self, who->who.id) && count_free_places(self) == 0
                    : count_guests(self, false) == MAX_SPECTATORS) {
        room_refuse(socket, "This room is full.");
        return;
    }
    guest *added = list_allocate(1, sizeof *added);
    *added = (guest){.room = self, .socket = socket, .who = who->who, .rating = who->rating};
    TAILQ_INSERT_TAIL(&self->guests, added, link);
    socket_attach(socket, (socket_user){on_message, on_lost, added});
    if (earlier) {
        turn_out(earlier, "You have joined this room from somewhere else. To play against "
                          "yourself, join from another browser or with another --name.");
    }
    /* One who has come to play is not shown a match that is over. */
    if (self->match.referee &&
        (self->state == ROOM_PLAYING || !who->who.id || who->match == self->match.entry.id)) {
        follow_match(self, added);
        tell_standing(self, added);
    }
    note_change(self);
}

/* A spectator may have come by the match's number, and is not told the code that lets one play. */
static void announce(room *self) {
    sr_room_info info = {.min_players = self->min_players,
                         .max_players = self->max_players,
                         .spectators = count_guests(self, false)};
    guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        if (each->who.id && info.member_count < self->max_players) {
            sr_room_member *member = &info.members[info.member_count++];
            *member = (sr_room_member){.rating = each->rating, .ready = each->is_ready};
            sr_utf8_copy(member->name, sizeof member->name, each->who.name);
        }
    }
    int32_t members = 0;
    TAILQ_FOREACH(each, &self->guests, link) {
        info.member = each->who.id ? members++ : SR_SPECTATOR;
        snprintf(info.code, sizeof info.code, "%s", each->who.id ? self->entry.code : "");
        sr_writer message = {0};
        sr_room_message_put(&message, &info);
        send_written(each->socket, &message);
    }
}

/* ---- Matches ---- */

static void enter_lobby(room *self) {
    self->state = ROOM_LOBBY;
    offer_seats(self);
    note_change(self);
}

static void on_recorded(void *user) {
    room *self = user;
    self->match_ended_us = monotonic_us();
    enter_lobby(self);
    sr_writer_free(&self->match.replay);
    guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        int seat = each->who.id ? seat_in(&self->match.entry, each->who.id) : SR_SPECTATOR;
        if (seat != SR_SPECTATOR && self->match.standing.standing == SR_MATCH_VERIFIED) {
            each->rating = self->match.standing.ratings[seat];
        }
        tell_standing(self, each);
    }
}

static void on_judged(void *user) {
    room *self = user;
    self->is_judging = false;
    sr_referee_rule(self->match.referee, &self->match.ruling);
    stir(self);
}

static void turn_out_refused(room *self) {
    for (guest *next = TAILQ_FIRST(&self->guests); next;) {
        guest *each = next;
        next = TAILQ_NEXT(each, link);
        if (!self->next.refused_player || each->who.id == self->next.refused_player) {
            turn_out(each, self->next.refusal.message);
        }
    }
}

static void on_opened(void *user) {
    room *self = user;
    if (!self->next.referee) {
        turn_out_refused(self);
        proceedings_free(&self->next);
        enter_lobby(self);
        return;
    }
    proceedings_free(&self->match);
    self->match = self->next;
    self->next = (proceedings){0};
    self->state = ROOM_PLAYING;
    self->started_us = monotonic_us();
    sr_referee_advance(self->match.referee, self->started_us * SR_NS_PER_US);
    guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        follow_match(self, each);
    }
    note_change(self);
}

static void open_match(room *self) {
    proceedings *next = &self->next;
    *next = (proceedings){.entry = {.board = self->entry.board, .rules = self->entry.rules},
                          .room = self->entry.id,
                          .send = send_to};
    const guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        if (each->is_ready) {
            assert(next->entry.players < self->max_players);
            memcpy(next->names[next->entry.players], each->who.name, sizeof each->who.name);
            next->entry.player_ids[next->entry.players++] = each->who.id;
        }
    }
    self->state = ROOM_OPENING;
    errands_take_step(self->host.errands, proceedings_open, next, on_opened, self);
}

static void make_way(room *self) {
    guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        if (each->who.id && !each->is_ready) {
            turn_out(each, "Others were waiting, so your seat has gone to somebody else.");
            return;
        }
    }
}

/* Friends wait for each other. Among strangers, one who never gets ready holds nobody up. */
static void gather(room *self, int64_t now_us) {
    uint32_t ready = 0;
    const guest *each;
    TAILQ_FOREACH(each, &self->guests, link) {
        ready += each->is_ready;
    }
    self->quorum_us = ready < self->min_players ? 0 : self->quorum_us ? self->quorum_us : now_us;
    bool is_blocked = takes_strangers(self) && ready > 0 && ready < self->min_players &&
                      count_free_places(self) == 0;
    self->blocked_us = !is_blocked ? 0 : self->blocked_us ? self->blocked_us : now_us;
    if (is_blocked && now_us > self->blocked_us + QUICK_PATIENCE_US) {
        make_way(self);
    }
    bool all_ready = ready == count_guests(self, true);
    int64_t wait_us = ready == self->max_players ? 0 : all_ready ? GATHER_US : QUICK_PATIENCE_US;
    if (self->quorum_us && (all_ready || self->entry.is_quick) &&
        now_us >= self->quorum_us + wait_us && now_us >= self->started_us + MIN_START_GAP_US) {
        self->quorum_us = 0;
        open_match(self);
    }
}

/* Returns when the referee next has work. */
static int64_t referee_match(room *self, int64_t now_us) {
    proceedings *match = &self->match;
    int64_t due_ns = sr_referee_advance(match->referee, now_us * SR_NS_PER_US);
    if (!self->is_judging && (match->question = sr_referee_take_question(match->referee)).size) {
        self->is_judging = true;
        match->elapsed_ms = (now_us - self->started_us) / US_PER_MS;
        errands_take_step(self->host.errands, proceedings_judge, match, on_judged, self);
    } else if (sr_referee_result(match->referee)) {
        self->state = ROOM_RECORDING;
        match->result = *sr_referee_result(match->referee);
        errands_take_step(self->host.errands, proceedings_record, match, on_recorded, self);
    }
    return due_ns / SR_NS_PER_US + 1;
}

static bool is_finished(room *self, int64_t now_us) {
    int64_t idle_us = now_us - self->active_us;
    if (self->host.shared->is_stopping) {
        return !self->match.referee || now_us - self->match_ended_us > FAREWELL_US;
    }
    for (guest *next = TAILQ_FIRST(&self->guests); next && idle_us > MAX_IDLE_US;) {
        guest *each = next;
        next = TAILQ_NEXT(each, link);
        turn_out(each, "The room has closed, since nobody played in it.");
    }
    return TAILQ_EMPTY(&self->guests) && idle_us > LINGER_US;
}

int64_t room_advance(room *self, int64_t now_us) {
    if (now_us < self->due_us) {
        return self->due_us;
    }
    int64_t due_us = now_us + (self->has_news ? MIN_ANNOUNCE_GAP_US : POLL_US);
    if (self->state == ROOM_PLAYING) {
        int64_t tick_us = referee_match(self, now_us);
        due_us = tick_us < due_us ? tick_us : due_us;
    } else if (self->state == ROOM_LOBBY && is_finished(self, now_us)) {
        return 0;
    } else if (self->state == ROOM_LOBBY && !self->host.shared->is_stopping) {
        gather(self, now_us);
    }
    if (now_us - self->announced_us >= (self->has_news ? MIN_ANNOUNCE_GAP_US : KEEPALIVE_US)) {
        if (!self->has_news) {
            offer_seats(self); /* one may have been promised to somebody who never came */
        }
        self->announced_us = now_us;
        self->has_news = false;
        announce(self);
    }
    self->due_us = due_us;
    return due_us;
}

room *room_create(const room_host *host, const entrant *first) {
    room *self = list_allocate(1, sizeof *self);
    *self = (room){.host = *host,
                   .entry = first->room,
                   .min_players = first->min_players,
                   .max_players = first->max_players};
    TAILQ_INIT(&self->guests);
    errands_update_room(host->errands, self->entry.id, -1);
    note_change(self);
    return self;
}

void room_destroy(room *self) {
    for (guest *next = TAILQ_FIRST(&self->guests); next;) {
        guest *each = next;
        next = TAILQ_NEXT(each, link);
        socket_close(each->socket, WEBSOCKET_GOING_AWAY, "the server is stopping");
        free(each);
    }
    proceedings_free(&self->match);
    proceedings_free(&self->next);
    free(self);
}

int64_t room_id(const room *self) {
    return self->entry.id;
}
