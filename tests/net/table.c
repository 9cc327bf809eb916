#include "table.h"

#include "net/messages.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNTDOWN_MS 500

static void *insist(void *made, const sr_error *error) {
    if (!made) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
    return made;
}

static void post(void *user, sr_bytes message) {
    sr_delay_line_put(&((guest *)user)->inbox, 0, message);
}

guest *table_add(table *self, int player, const char *pilot) {
    guest *added = &self->guests[self->guest_count++];
    sr_error error;
    added->match = insist(
        sr_match_create(&(sr_match_desc){.game = self->game, .pilot = pilot}, &error), &error);
    added->peer = sr_referee_connect(self->referee, player, added);
    return added;
}

void table_open(table *self, sr_referee_desc desc, const char *pilot) {
    desc.id = 1;
    desc.countdown_ms = COUNTDOWN_MS;
    desc.send = post;
    sr_error error;
    *self = (table){.game = desc.game, .referee = insist(sr_referee_create(&desc, &error), &error)};
    for (uint32_t i = 0; i < desc.players; i++) {
        table_add(self, (int)i, pilot);
    }
    table_run(self, COUNTDOWN_MS);
}

void table_close(table *self) {
    for (uint32_t i = 0; i < self->guest_count; i++) {
        sr_match_destroy(self->guests[i].match);
        sr_writer_free(&self->guests[i].inbox.waiting);
    }
    sr_referee_destroy(self->referee);
    sr_writer_free(&self->replay);
}

void table_drop(table *self, guest *who) {
    sr_referee_disconnect(self->referee, who->peer);
    sr_delay_line_cut(&who->inbox);
    who->peer = NULL;
}

static void run_frame(table *self, guest *who) {
    while (sr_delay_line_due_ns(&who->inbox) == 0) {
        sr_bytes message = sr_delay_line_take(&who->inbox);
        sr_match_receive(who->match, self->now_ns, message.data, message.size);
    }
    if (who->play) {
        sr_play_advance(who->play, self->now_ns);
    } else {
        sr_match_advance(who->match, self->now_ns);
    }
    for (sr_bytes said; (said = sr_match_take_message(who->match)).size > 0;) {
        if (who->peer &&
            !sr_referee_receive(self->referee, who->peer, self->now_ns, said.data, said.size)) {
            table_drop(self, who);
        }
    }
}

void table_run(table *self, uint32_t ms) {
    for (uint32_t frame = 0; frame < ms * 60 / 1000; frame++) {
        sr_referee_advance(self->referee, self->now_ns);
        sr_bytes question = sr_referee_take_question(self->referee);
        if (question.size > 0) {
            sr_ruling ruling;
            sr_run *run = sr_referee_judge(self->game, question.data, question.size, &ruling);
            if (sr_referee_rule(self->referee, &ruling) && run) {
                sr_put_raw(&self->replay, sr_run_replay(run).data, sr_run_replay(run).size);
            }
            sr_run_destroy(run);
        }
        for (guest *who = self->guests; who < self->guests + self->guest_count; who++) {
            if (!who->is_frozen) {
                run_frame(self, who);
            }
        }
        self->now_ns += sr_ticks_to_ns(1, 60);
    }
}
