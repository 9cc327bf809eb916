#include "net/simulate.h"

#include "base/fail.h"
#include "game/game.h"
#include "net/delay_line.h"
#include "net/messages.h"

#include <stdlib.h>

#define DEFAULT_SECONDS 60u
#define COUNTDOWN_MS 1500u
#define FRAME_NS (SR_NS_PER_SECOND / 60)
#define FRAMES_A_MISHAP 300u
#define FRAMES_AN_INPUT 8u
#define MAX_MISHAP_MS 1000u
#define MAX_JUDGING_MS 200u
#define PATIENCE_NS (60 * SR_NS_PER_SECOND) /* past the match's longest length */
#define PPM 1000000

typedef struct simulation simulation;

typedef struct client {
    simulation *all;
    int player;
    sr_match *match;
    sr_peer *peer; /* NULL while it has no connection */
    sr_delay_line up, down;
    int64_t frame_ns, connect_ns, stalled_until_ns;
    int64_t origin_ns, drift_ppm;
} client;

struct simulation {
    const sr_net_trial *trial;
    sr_net_report *report;
    sr_error *error;
    sr_rng dice;
    int64_t now_ns, referee_ns;
    sr_referee *referee;
    sr_ruling ruling;
    int64_t ruling_ns; /* INT64_MAX if none is on its way */
    sr_writer message;
    uint32_t count;
    client clients[SR_MAX_PLAYERS + 1];
};

static int64_t up_to_ms(simulation *all, uint32_t ms) {
    return sr_rng_range64(&all->dice, 0, ms * SR_NS_PER_MS);
}

static bool one_in(simulation *all, uint32_t count) {
    return sr_rng_below(&all->dice, count) == 0;
}

static bool lies(const client *self) {
    return self->player != SR_SPECTATOR && (self->all->trial->liars >> self->player & 1) != 0;
}

static int64_t own_time_ns(const client *self, int64_t true_ns) {
    return self->origin_ns + true_ns + true_ns / PPM * self->drift_ppm;
}

/* TCP notices a loss from the acknowledgements of what followed, about a round trip later. */
static void transmit(client *self, sr_delay_line *line, sr_bytes message) {
    simulation *all = self->all;
    const sr_net_trial *trial = all->trial;
    int64_t trip_ns = trial->round_trip_ms * SR_NS_PER_MS;
    int64_t due_ns = (all->now_ns > self->stalled_until_ns ? all->now_ns : self->stalled_until_ns) +
                     trip_ns / 2 + up_to_ms(all, trial->jitter_ms);
    if (trial->loss_permille && sr_rng_below(&all->dice, 1000) < trial->loss_permille) {
        due_ns += trip_ns + 3 * FRAME_NS;
    }
    sr_delay_line_put(line, due_ns, message);
}

static void send_down(void *user, sr_bytes message) {
    client *self = user;
    transmit(self, &self->down, message);
}

static void drop(client *self) {
    sr_referee_disconnect(self->all->referee, self->peer);
    self->peer = NULL;
    self->connect_ns = self->all->now_ns + up_to_ms(self->all, MAX_MISHAP_MS);
    sr_delay_line_cut(&self->up);
    sr_delay_line_cut(&self->down);
}

static void count_figures(const client *self) {
    sr_net_report *report = self->all->report;
    const sr_match_info *info = sr_match_get_info(self->match);
    if (!lies(self)) {
        report->rollbacks += info->rollbacks;
        report->rolled_back_ticks += info->rolled_back_ticks;
        report->inputs_sent += info->inputs_sent;
        report->inputs_late += info->inputs_late;
    }
}

static bool start_client(client *self) {
    const sr_net_trial *trial = self->all->trial;
    sr_match_destroy(self->match);
    self->match = sr_match_create(&(sr_match_desc){.game = trial->game,
                                                   .delay_ticks = trial->delay_ticks,
                                                   .pilot = trial->pilot},
                                  self->all->error);
    return self->match != NULL;
}

static bool suffer_mishaps(client *self) {
    simulation *all = self->all;
    if (all->trial->stalls && one_in(all, FRAMES_A_MISHAP)) {
        int64_t *stopped = one_in(all, 2) ? &self->stalled_until_ns : &self->frame_ns;
        *stopped = all->now_ns + 1 + up_to_ms(all, MAX_MISHAP_MS);
    }
    if (all->trial->reconnects && self->peer && one_in(all, FRAMES_A_MISHAP)) {
        drop(self);
        all->report->reconnects++;
        return !one_in(all, 3) || start_client(self);
    }
    return true;
}

static void press_at_random(client *self, sr_run *run, int64_t now_ns) {
    const sr_header *header = sr_run_header(run);
    sr_rng *dice = &self->all->dice;
    if (header->input_count > 0 && one_in(self->all, FRAMES_AN_INPUT)) {
        uint32_t input = sr_rng_below(dice, header->input_count);
        int32_t steps = header->inputs[input].steps;
        sr_run_input(run, now_ns, (int)input, sr_rng_range(dice, -steps, steps ? steps : 1));
    }
}

static void send_up(client *self) {
    simulation *all = self->all;
    for (sr_bytes said; (said = sr_match_take_message(self->match)).size > 0;) {
        if (lies(self) && all->trial->tamper) {
            sr_writer_clear(&all->message);
            sr_put_raw(&all->message, said.data, said.size);
            all->trial->tamper(all->trial->user, self->player, &all->message);
            said = sr_writer_bytes(&all->message);
        }
        if (self->peer && said.size > 0) {
            transmit(self, &self->up, said);
        }
    }
}

static bool check_client(client *self) {
    const sr_error *failure = sr_match_error(self->match);
    sr_run *run = sr_match_run(self->match);
    if (!failure || lies(self)) {
        return true;
    }
    self->all->report->diverged_tick = run ? sr_run_tick(run) : 0;
    return sr_fail(self->all->error, failure->status, "client %d: %s", self->player,
                   failure->message);
}

static bool run_frame(client *self) {
    simulation *all = self->all;
    const sr_net_trial *trial = all->trial;
    if (!self->peer && all->now_ns >= self->connect_ns) {
        self->peer = sr_referee_connect(all->referee, self->player, self);
    }
    for (int64_t due_ns; (due_ns = sr_delay_line_due_ns(&self->down)) <= all->now_ns;) {
        sr_bytes message = sr_delay_line_take(&self->down);
        sr_match_receive(self->match, own_time_ns(self, due_ns), message.data, message.size);
    }
    int64_t now_ns = own_time_ns(self, all->now_ns);
    if (trial->on_frame) {
        trial->on_frame(trial->user, self->player, self->match, now_ns, false);
    } else if (!trial->pilot && sr_match_run(self->match)) {
        press_at_random(self, sr_match_run(self->match), now_ns);
    }
    sr_match_advance(self->match, now_ns);
    if (trial->on_frame) {
        trial->on_frame(trial->user, self->player, self->match, now_ns, true);
    }
    send_up(self);
    self->frame_ns = all->now_ns + FRAME_NS;
    return check_client(self) && suffer_mishaps(self);
}

static void deliver_up(client *self) {
    simulation *all = self->all;
    while (sr_delay_line_due_ns(&self->up) <= all->now_ns) {
        sr_bytes message = sr_delay_line_take(&self->up);
        if (!sr_referee_receive(all->referee, self->peer, all->now_ns, message.data,
                                message.size)) {
            drop(self);
        }
    }
}

static void serve(simulation *all) {
    for (uint32_t i = 0; i < all->count; i++) {
        deliver_up(&all->clients[i]);
    }
    if (all->ruling_ns <= all->now_ns) {
        all->ruling_ns = INT64_MAX;
        if (sr_referee_rule(all->referee, &all->ruling)) {
            all->report->result = *sr_referee_result(all->referee);
            all->report->decided_ms = (uint32_t)(all->now_ns / SR_NS_PER_MS);
        }
    }
    all->referee_ns = sr_referee_advance(all->referee, all->now_ns);
    sr_bytes question = sr_referee_take_question(all->referee);
    if (question.size > 0) {
        sr_run *run =
            sr_referee_judge(all->trial->game, question.data, question.size, &all->ruling);
        sr_bytes replay = run ? sr_run_replay(run) : (sr_bytes){0};
        sr_writer_clear(&all->report->replay);
        sr_put_raw(&all->report->replay, replay.data, replay.size);
        sr_run_destroy(run);
        all->report->questions++;
        all->ruling_ns = all->now_ns + 1 + up_to_ms(all, MAX_JUDGING_MS);
    }
}

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool play(simulation *all, int64_t until_ns) {
    while (all->now_ns < until_ns) {
        serve(all);
        if (all->ruling.error.status != SR_OK) {
            return sr_fail(all->error, all->ruling.error.status, "%s", all->ruling.error.message);
        }
        bool all_over = sr_referee_result(all->referee) != NULL;
        int64_t next_ns = earlier(all->referee_ns, all->ruling_ns);
        for (client *self = all->clients; self < all->clients + all->count; self++) {
            if (self->frame_ns <= all->now_ns && !run_frame(self)) {
                return false;
            }
            all_over &= lies(self) || sr_match_get_info(self->match)->phase == SR_MATCH_OVER;
            next_ns = earlier(next_ns, earlier(self->frame_ns, sr_delay_line_due_ns(&self->up)));
        }
        if (all_over) {
            return true;
        }
        all->now_ns = next_ns;
    }
    return sr_fail(all->error, SR_ERROR_TOO_LONG, "the match did not come to an end");
}

static bool set_up(simulation *all, const sr_game *game, uint32_t max_ticks) {
    const sr_net_trial *trial = all->trial;
    sr_referee_desc desc = {.game = trial->game,
                            .id = 1,
                            .seed = trial->seed,
                            .params = trial->params,
                            .param_count = trial->param_count,
                            .setup = trial->setup,
                            .players = trial->players ? trial->players : game->players,
                            .max_ticks = max_ticks,
                            .countdown_ms = COUNTDOWN_MS,
                            .spectator_delay_ms = trial->spectator_delay_ms,
                            .send = send_down};
    sr_store_le(desc.secret, sr_rng_next(&all->dice) | 1, sizeof(uint64_t));
    all->referee = sr_referee_create(&desc, all->error);
    while (all->referee && all->count <= desc.players) {
        client *self = &all->clients[all->count];
        bool spectates = all->count == desc.players;
        *self = (client){.all = all, .player = spectates ? SR_SPECTATOR : (int)all->count};
        all->count++;
        self->origin_ns = sr_rng_range64(&all->dice, 0, INT64_C(1) << 50);
        self->drift_ppm = sr_rng_range64(&all->dice, -(int64_t)trial->drift_ppm, trial->drift_ppm);
        self->frame_ns = sr_rng_range64(
            &all->dice, 0, spectates ? sr_ticks_to_ns(max_ticks, game->rate) / 2 : FRAME_NS);
        if (!start_client(self)) {
            return false;
        }
    }
    return all->referee != NULL;
}

bool sr_net_simulate(const sr_net_trial *trial, sr_net_report *report, sr_error *error) {
    *report = (sr_net_report){0};
    sr_game game;
    if (!sr_game_copy(&game, trial->game, error)) {
        return false;
    }
    simulation all = {.trial = trial,
                      .report = report,
                      .error = error,
                      .dice = sr_rng_stream(trial->seed, "samerun.network"),
                      .ruling_ns = INT64_MAX};
    uint32_t max_ticks = trial->max_ticks ? trial->max_ticks : DEFAULT_SECONDS * game.rate;
    bool ok = set_up(&all, &game, max_ticks) &&
              play(&all, sr_ticks_to_ns(max_ticks, game.rate) + PATIENCE_NS +
                             trial->spectator_delay_ms * SR_NS_PER_MS);
    for (client *self = all.clients; self < all.clients + all.count; self++) {
        if (ok) {
            count_figures(self);
        }
        sr_match_destroy(self->match);
        sr_writer_free(&self->up.waiting);
        sr_writer_free(&self->down.waiting);
    }
    sr_referee_destroy(all.referee);
    sr_writer_free(&all.message);
    return ok;
}
