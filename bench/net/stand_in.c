#include "stand_in.h"

#include "fidget.h"
#include "net/terms.h"

#define PING_NS (200 * SR_NS_PER_MS)
#define LEAD_TICKS 2
#define DASH_INPUT 2

static void say(stand_in *self, sr_message_kind kind, const uint64_t *numbers, size_t count) {
    uint8_t space[64];
    sr_writer message = sr_writer_over(space, sizeof space);
    sr_put_u8(&message, kind);
    for (size_t i = 0; i < count; i++) {
        sr_put_varint(&message, numbers[i]);
    }
    room_socket_send(self->socket, sr_writer_bytes(&message));
}

void stand_in_receive(stand_in *self, int64_t now_ns, sr_bytes message) {
    sr_reader in = sr_reader_over(message);
    uint8_t kind = sr_get_u8(&in);
    if (kind == SR_MESSAGE_START) {
        sr_terms terms;
        sr_get_varint(&in);
        self->has_match = sr_terms_get(&in, &sumo_game, &terms, NULL);
        say(self, SR_MESSAGE_SUBSCRIBE, (uint64_t[]){terms.id, 0}, 2);
    } else if (kind == SR_MESSAGE_TICKS) {
        self->log_bytes += in.left;
    } else if (kind == SR_MESSAGE_PONG) {
        self->zero_ns = now_ns - sr_get_signed(&in) * SR_NS_PER_US;
        self->has_clock = true;
        self->awaits_pong = false;
    }
}

void stand_in_run_frame(stand_in *self, int64_t now_ns, sr_rng *rng) {
    if (!self->is_ready) {
        self->is_ready = true;
        say(self, SR_MESSAGE_READY, &(uint64_t){true}, 1);
    }
    if (self->has_match && !self->awaits_pong && now_ns - self->pinged_ns >= PING_NS) {
        self->awaits_pong = true;
        self->pinged_ns = now_ns;
        say(self, SR_MESSAGE_PING, &(uint64_t){self->log_bytes}, 1);
    }
    if (!self->has_clock || now_ns < self->zero_ns) {
        return;
    }
    uint32_t tick = (uint32_t)((now_ns - self->zero_ns) * sumo_game.rate / SR_NS_PER_SECOND);
    if (sr_rng_below(rng, FIDGET_FRAMES) == 0) {
        self->holds_dash = !self->holds_dash;
        self->input_tick =
            tick + LEAD_TICKS > self->input_tick ? tick + LEAD_TICKS : self->input_tick;
        /* One toggle of that button, as sr_change_put writes it. */
        say(self, SR_MESSAGE_INPUTS,
            (uint64_t[]){self->input_tick, 2u << DASH_INPUT, 2u + self->holds_dash}, 3);
    }
    /* All agree on a digest of eight zeros, a second after its tick. */
    if (tick / sumo_game.rate > self->reported_second + 1) {
        self->reported_second++;
        say(self, SR_MESSAGE_REPORT,
            (uint64_t[10]){(uint64_t)self->reported_second * sumo_game.rate}, 10);
    }
}
