/* A referee's conversation with each client. No message names a player: a connection speaks for its
 * own, or for none. */
#include "net/referee.h"

#include <assert.h>
#include <stdlib.h>

#define CHUNK_BYTES ((size_t)8 << 10)
/* Of the log, sent and not yet acknowledged: a late spectator gets a long match at its own pace. */
#define MAX_UNACKNOWLEDGED_BYTES ((size_t)64 << 10)
#define MAX_WAITING_BYTES ((size_t)64 << 10)
/* An honest client is less than a second ahead of the last tick that it has seen confirmed. */
#define MAX_LEAD_SECONDS 2u
#define MAX_LEAD_TICKS (2u * SR_MAX_DELAY_TICKS)

static sr_contestant *contestant_of(sr_referee *referee, const sr_peer *peer) {
    return peer->player == SR_SPECTATOR ? NULL : &referee->contestants[peer->player];
}

static sr_writer *begin_message(sr_referee *referee, sr_message_kind kind) {
    sr_writer_clear(&referee->message);
    sr_put_u8(&referee->message, kind);
    return &referee->message;
}

static void send_message(const sr_referee *referee, const sr_peer *peer) {
    if (!referee->message.failed) {
        referee->desc.send(peer->user, sr_writer_bytes(&referee->message));
    }
}

/* Once a match is decided it has no secrets, but a spectator who is watching keeps their pace. */
static int64_t delay_ns(const sr_referee *referee, const sr_peer *peer) {
    return peer->player == SR_SPECTATOR ? sr_ticks_to_ns(referee->delay_ticks, referee->rate) : 0;
}

static size_t visible_bytes(const sr_referee *referee, const sr_peer *peer) {
    if (peer->player != SR_SPECTATOR) {
        return referee->contestants[peer->player].released.bytes;
    }
    if (referee->state == SR_REFEREE_DECIDED) {
        return referee->released.bytes;
    }
    /* The next place in the ring is the oldest. */
    return referee->released_sizes[(referee->ticks + 1) % (referee->delay_ticks + 1)];
}

/* A spectator may still be watching the last match, which a new start would cut short. */
static void feed_terms(sr_referee *referee, sr_peer *peer) {
    int64_t began_ns = referee->zero_ns - referee->desc.countdown_ms * SR_NS_PER_MS;
    if (referee->state == SR_REFEREE_DECIDED ||
        (referee->state != SR_REFEREE_NEW &&
         referee->now_ns >= began_ns + delay_ns(referee, peer))) {
        sr_writer *out = begin_message(referee, SR_MESSAGE_START);
        sr_put_varint(out, (uint32_t)(peer->player + 1));
        sr_put_raw(out, referee->terms.data, referee->terms.size);
        send_message(referee, peer);
        peer->has_terms = true;
    }
}

void sr_peer_feed(sr_referee *referee, sr_peer *peer) {
    if (!peer->has_terms) {
        feed_terms(referee, peer);
    }
    if (!peer->is_subscribed) {
        return;
    }
    size_t visible = visible_bytes(referee, peer);
    while (peer->sent_bytes < visible &&
           peer->sent_bytes - peer->received_bytes < MAX_UNACKNOWLEDGED_BYTES) {
        bool is_part = visible - peer->sent_bytes > CHUNK_BYTES;
        size_t size = is_part ? CHUNK_BYTES : visible - peer->sent_bytes;
        sr_put_raw(begin_message(referee, is_part ? SR_MESSAGE_TICKS_PART : SR_MESSAGE_TICKS),
                   referee->log.data + peer->sent_bytes, size);
        send_message(referee, peer);
        peer->sent_bytes += size;
    }
    /* A client needs the time to play up to the end, and this referee may soon be gone. */
    if (referee->state == SR_REFEREE_DECIDED && peer->sent_bytes == visible && peer->has_pinged &&
        !peer->has_result) {
        sr_writer_clear(&referee->message);
        sr_result_message_put(&referee->message, &referee->result);
        send_message(referee, peer);
        peer->has_result = true;
    }
}

void sr_peer_tell_diverged(sr_referee *referee, sr_peer *peer, uint32_t ticks) {
    if (peer && peer->is_subscribed) {
        sr_put_varint(begin_message(referee, SR_MESSAGE_DIVERGED), ticks);
        send_message(referee, peer);
    }
}

sr_peer *sr_referee_connect(sr_referee *referee, int player, void *user) {
    bool is_free = player == SR_SPECTATOR ||
                   ((uint32_t)player < referee->desc.players && !referee->contestants[player].peer);
    sr_peer *peer = is_free ? malloc(sizeof *peer) : NULL;
    if (!peer) {
        return NULL;
    }
    *peer = (sr_peer){.next = referee->peers, .user = user, .player = player};
    referee->peers = peer;
    if (player != SR_SPECTATOR) {
        referee->contestants[player].peer = peer;
    }
    sr_peer_feed(referee, peer);
    return peer;
}

void sr_referee_disconnect(sr_referee *referee, sr_peer *peer) {
    assert(referee && peer);
    sr_contestant *contestant = contestant_of(referee, peer);
    if (contestant) {
        contestant->peer = NULL;
        contestant->must_rest = true;
        contestant->input_tick = 0;
        sr_writer_clear(&contestant->waiting);
    }
    sr_peer **link = &referee->peers;
    while (*link != peer) {
        link = &(*link)->next;
    }
    *link = peer->next;
    free(peer);
}

static void take_subscription(sr_referee *referee, sr_peer *peer, sr_reader *in) {
    uint64_t id = sr_get_varint(in);
    uint64_t bytes = sr_get_varint(in);
    if (id == referee->desc.id) {
        in->failed |=
            peer->is_subscribed || !peer->has_terms || bytes > visible_bytes(referee, peer);
        if (!in->failed) {
            peer->is_subscribed = true;
            peer->sent_bytes = peer->received_bytes = (size_t)bytes;
        }
    }
}

static void take_inputs(sr_referee *referee, sr_contestant *contestant, sr_reader *in) {
    sr_bytes all = {in->data, in->left};
    uint32_t latest = referee->ticks + MAX_LEAD_SECONDS * referee->rate + MAX_LEAD_TICKS;
    while (in->left > 0 && !in->failed) {
        uint32_t tick = sr_get_bounded(in, latest);
        sr_change change;
        sr_change_get(in, &referee->inputs, &change);
        in->failed |= tick < contestant->input_tick;
        contestant->input_tick = tick;
        contestant->late_inputs += tick < referee->ticks;
    }
    in->failed |= contestant->waiting.size + all.size > MAX_WAITING_BYTES;
    if (!in->failed && !contestant->has_left && referee->state == SR_REFEREE_RUNNING) {
        sr_put_raw(&contestant->waiting, all.data, all.size);
    }
}

static void take_ping(sr_referee *referee, sr_peer *peer, sr_reader *in, int64_t now_ns) {
    size_t received = sr_get_bounded(in, (uint32_t)peer->sent_bytes);
    if (in->failed) {
        return;
    }
    peer->received_bytes = received;
    peer->has_pinged = true;
    const sr_contestant *own = contestant_of(referee, peer);
    uint32_t away = 0;
    uint32_t left = 0;
    for (uint32_t i = 0; own && i < referee->desc.players; i++) {
        away |= (uint32_t)sr_contestant_is_away(referee, &referee->contestants[i]) << i;
        left |= (uint32_t)referee->contestants[i].has_left << i;
    }
    sr_writer *out = begin_message(referee, SR_MESSAGE_PONG);
    sr_put_signed(out, (now_ns - referee->zero_ns - delay_ns(referee, peer)) / SR_NS_PER_US);
    sr_put_varint(out, own ? own->late_inputs : 0);
    sr_put_u8(out, away);
    sr_put_u8(out, left);
    send_message(referee, peer);
}

static void take_report(sr_referee *referee, sr_contestant *contestant, sr_reader *in) {
    sr_report report = {.ticks = sr_get_bounded(in, contestant->released.ticks), .is_made = true};
    report.digest = sr_get_u64(in);
    report.ended = sr_get_bounded(in, 1) != 0;
    in->failed |= !report.ended && report.ticks % referee->rate != 0;
    if (in->failed) {
        return;
    }
    if (report.ended) {
        contestant->end = report;
    } else {
        contestant->reports[report.ticks / referee->rate % SR_KEPT_REPORTS] = report;
    }
    referee->has_disputes = true;
}

bool sr_referee_receive(sr_referee *referee, sr_peer *peer, int64_t now_ns, const void *message,
                        size_t size) {
    assert(referee && peer);
    sr_contestant *contestant = contestant_of(referee, peer);
    sr_reader in = sr_reader_over((sr_bytes){message, size});
    uint8_t kind = sr_get_u8(&in);
    if (size > SR_MAX_CLIENT_MESSAGE_BYTES) {
        return false;
    }
    /* What comes before the subscription was meant for an earlier match or connection. */
    if (kind == SR_MESSAGE_READY || (kind != SR_MESSAGE_SUBSCRIBE && !peer->is_subscribed)) {
        return true;
    }
    if (kind == SR_MESSAGE_SUBSCRIBE) {
        take_subscription(referee, peer, &in);
    } else if (kind == SR_MESSAGE_PING) {
        take_ping(referee, peer, &in, now_ns);
    } else if (kind == SR_MESSAGE_INPUTS && contestant) {
        take_inputs(referee, contestant, &in);
    } else if (kind == SR_MESSAGE_REPORT && contestant) {
        take_report(referee, contestant, &in);
    } else if (kind == SR_MESSAGE_LEAVE && contestant) {
        sr_contestant_leave(referee, contestant);
    } else {
        return false;
    }
    if (contestant) {
        contestant->heard_ns = now_ns;
    }
    sr_peer_feed(referee, peer);
    return sr_reader_done(&in);
}
