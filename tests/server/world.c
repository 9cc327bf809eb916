#include "world.h"

#include "client/entry.h"
#include "client/transport.h"
#include "common/file.h"
#include "common/words.h"
#include "server/store/sql.h"

#include <samerun/rng.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_SERVERS 2
#define FRAME_MS 50
#define SLOW_UPLINK_MS 4000
#define NS_PER_MS 1e6

/* A report, or its receipt, on the wire. */
typedef struct packet {
    char text[SR_RECEIPT_TEXT_SIZE];
    bool is_answer;
    int64_t sent_ms, arrives_ms;
    uint32_t tick;
} packet;

static struct world {
    uint32_t server_count;
    service *servers[MAX_SERVERS];
    store *broken; /* a database in which no query works */
    FILE *quiet;
    int64_t beat_ms;

    const scenario *plan;
    int64_t start_ms;
    sr_rng rng;
    double game_clock_ms, time_of_day_ms; /* the device's */
    bool asleep;
    bool on_other_thread; /* waiting then holds up nothing but that thread */
    int64_t thread_waited_ms;

    size_t packet_count;
    packet packets[SR_OPEN_REPORTS];
    uint32_t answered_tick;
} world;

static const scenario idle = {.speed = 1};

static bool suffers(fault_kind kind) {
    int64_t at_ms = rig.now_ms - world.start_ms;
    for (const fault *each = world.plan->faults; each->kind; each++) {
        if (each->kind == kind && at_ms >= each->from_ms &&
            at_ms < each->from_ms + each->length_ms) {
            return true;
        }
    }
    return false;
}

/* ---- Servers ---- */

/* A server that is killed loses what it had not stored. */
static bool is_running(size_t index) {
    service *server = world.servers[index];
    bool killed = suffers(FAULT_CRASH) || (index == 0 && suffers(FAULT_ONE_RESTARTS));
    if (killed) {
        uptime_destroy(server->history);
        server->history = NULL;
    } else if (!server->history) {
        server->history = uptime_create(server->config.clock_ms);
    }
    return !killed && !suffers(FAULT_FREEZE);
}

static store *database(void) {
    return suffers(FAULT_DATABASE) ? world.broken : rig.db;
}

static void pass_time(int64_t ms) {
    const scenario *plan = world.plan;
    double speed = plan->speed ? plan->speed : 1;
    world.game_clock_ms += world.asleep ? 0 : (double)ms * speed;
    world.time_of_day_ms += (double)ms * (plan->true_time_of_day ? 1 : speed);
    int64_t until_ms = rig.now_ms + ms;
    for (; world.beat_ms <= until_ms; world.beat_ms += UPTIME_BEAT_MS) {
        rig.now_ms = world.beat_ms;
        for (size_t i = 0; i < world.server_count; i++) {
            if (is_running(i)) {
                uptime_beat(world.servers[i]->history, database());
            }
        }
    }
    rig.now_ms = until_ms;
}

/* Hands a request to any server. Its status is 0 if that one is away. */
static response serve(const http_request *asked) {
    response answered = {0};
    size_t index = sr_rng_below(&world.rng, world.server_count);
    if (!is_running(index)) {
        return answered;
    }
    char *path = word_format("%s", asked->path);
    char *query = strchr(path, '?');
    if (query) {
        *query++ = '\0';
    }
    char *authorization = word_format("Bearer %s", asked->token ? asked->token : "");
    request received = {.method = asked->content_type ? "POST" : "GET",
                        .path = path,
                        .query = query,
                        .authorization = authorization,
                        .address = "here",
                        .body = asked->body};
    /* A database that fails fills the log. */
    int log = suffers(FAULT_DATABASE) ? dup(STDERR_FILENO) : -1;
    if (log >= 0) {
        dup2(fileno(world.quiet), STDERR_FILENO);
    }
    api_answer(world.servers[index], database(), &received, &answered);
    if (log >= 0) {
        dup2(log, STDERR_FILENO);
        close(log);
    }
    free(authorization);
    free(path);
    return answered;
}

/* ---- The network, and the client's transport over it ---- */

static int64_t one_way_ms(bool is_answer) {
    int64_t usual_ms = world.plan->latency_ms / 2;
    return sr_rng_range64(&world.rng, usual_ms * 9 / 10, usual_ms * 11 / 10) +
           (!is_answer && suffers(FAULT_SLOW_UPLINK) ? SLOW_UPLINK_MS : 0);
}

transport *transport_open(const char *url) {
    (void)url;
    return (transport *)&world;
}

void transport_close(transport *self) {
    (void)self;
}

int64_t transport_now_ms(void) {
    return rig.now_ms + world.thread_waited_ms;
}

int64_t transport_wall_clock_ms(void) {
    return (int64_t)world.time_of_day_ms;
}

void transport_sleep_ms(int64_t ms) {
    if (world.on_other_thread) {
        world.thread_waited_ms += ms;
    } else {
        pass_time(ms);
    }
}

http_answer transport_exchange(transport *self, const http_request *asked, uint32_t idle_seconds) {
    (void)self;
    http_answer answer = {.failure = "no answer"};
    transport_sleep_ms(one_way_ms(false));
    if (suffers(FAULT_FREEZE)) {
        transport_sleep_ms(idle_seconds * MS_PER_SECOND);
        return answer;
    }
    response answered = suffers(FAULT_OFFLINE) ? (response){0} : serve(asked);
    transport_sleep_ms(one_way_ms(true));
    if (!suffers(FAULT_OFFLINE)) {
        answer.status = answered.status;
        answer.retry_after_ms = answered.retry_after_seconds * MS_PER_SECOND;
        sr_put_raw(&answer.body, answered.body.data, answered.body.size);
    }
    file_free(answered.body);
    return answer;
}

/* Returns false once the packet is gone. */
static bool carry(packet *sent, sr_progress *progress) {
    if (rig.now_ms < sent->arrives_ms) {
        return true;
    }
    if (suffers(FAULT_OFFLINE) || rig.now_ms - sent->sent_ms > SR_REPORT_TIMEOUT_MS) {
        return false;
    }
    if (sent->is_answer) {
        assert_true(sr_progress_add_receipt(progress, sent->text, transport_wall_clock_ms()));
        world.answered_tick = sent->tick > world.answered_tick ? sent->tick : world.answered_tick;
        return false;
    }
    if (suffers(FAULT_FREEZE)) {
        return true; /* it waits in the socket */
    }
    response answered =
        serve(&(http_request){"/v1/receipts", NULL, "text/plain", bytes_of_text(sent->text)});
    snprintf(sent->text, sizeof sent->text, "%.*s", (int)answered.body.size,
             answered.status ? (const char *)answered.body.data : "");
    file_free(answered.body);
    sent->is_answer = true;
    sent->arrives_ms = rig.now_ms + one_way_ms(true);
    return answered.status == 200;
}

static void carry_packets(sr_progress *progress) {
    for (size_t i = world.packet_count; i-- > 0;) {
        if (!carry(&world.packets[i], progress)) {
            world.packets[i] = world.packets[--world.packet_count];
        }
    }
}

/* ---- The device ---- */

typedef struct device {
    client *player;
    json_t *entry;
    sr_recorder *recorder;
    sr_progress *progress;
    uint32_t tick, presses;
    int64_t ticket_asked_ms;
    outcome seen;
} device;

static int64_t game_clock_ns(void) {
    return (int64_t)(world.game_clock_ms * NS_PER_MS);
}

static void report(device *self) {
    const char *due = sr_progress_poll(self->progress, transport_wall_clock_ms());
    if (due && !world.plan->sends_no_reports) {
        assert_true(world.packet_count < SR_OPEN_REPORTS);
        packet *sent = &world.packets[world.packet_count++];
        *sent = (packet){.sent_ms = rig.now_ms,
                         .arrives_ms = rig.now_ms + one_way_ms(false),
                         .tick = self->tick};
        snprintf(sent->text, sizeof sent->text, "%s", due);
    }
}

/* All that a frame does but run ticks. */
static void tend(device *self) {
    report(self);
    carry_packets(self->progress);
    sr_progress_status status;
    sr_progress_get_status(self->progress, transport_wall_clock_ms(), &status);
    self->seen.risks |= status.risk ? 1u << status.risk : 0;
    if (rig.now_ms - self->ticket_asked_ms >= 10 * MS_PER_SECOND) {
        self->ticket_asked_ms = rig.now_ms;
        world.on_other_thread = true;
        entry_take_ticket(self->player, self->entry, NULL);
        world.on_other_thread = false;
    }
}

static void interrupt(device *self, const interruption *gap) {
    sr_clock *clock = sr_recorder_clock(self->recorder);
    if (gap->pause_ms) {
        sr_clock_pause(clock, game_clock_ns());
    }
    for (int64_t ms = 0; ms < gap->pause_ms; ms += FRAME_MS) {
        pass_time(FRAME_MS);
        tend(self);
    }
    world.asleep = true;
    pass_time(gap->sleep_ms);
    world.asleep = false;
    sr_clock_resume(clock, game_clock_ns());
}

/* The game is tally. */
static void run_tick(device *self) {
    if (sr_rng_below(&world.rng, WORLD_RATE) == 0) {
        sr_recorder_input(self->recorder, SR_NOW, 0, 1);
        sr_recorder_input(self->recorder, SR_NOW, 0, 0);
        self->presses++;
    }
    sr_recorder_next(self->recorder);
    sr_recorder_commit(self->recorder, self->presses);
    self->tick++;
}

static void play(device *self) {
    const scenario *plan = world.plan;
    const interruption *next = plan->interruptions;
    uint32_t ticks = (uint32_t)(plan->length_ms * WORLD_RATE / MS_PER_SECOND);
    sr_clock_advance(sr_recorder_clock(self->recorder), game_clock_ns());
    while (self->tick < ticks) {
        tend(self);
        if ((next->pause_ms || next->sleep_ms) &&
            self->tick * MS_PER_SECOND / WORLD_RATE >= next->at_ms) {
            interrupt(self, next++);
        }
        pass_time(plan->frame_ms ? plan->frame_ms : FRAME_MS);
        uint32_t due = sr_clock_advance(sr_recorder_clock(self->recorder), game_clock_ns());
        for (; due > 0 && self->tick < ticks; due--) {
            run_tick(self);
        }
    }
    sr_result result = {self->presses, true, 1, {{"presses", self->presses}}};
    assert_true(sr_recorder_finish(self->recorder, &result, NULL));
    for (report(self); world.packet_count > 0; carry_packets(self->progress)) {
        pass_time(FRAME_MS);
    }
    self->seen.unanswered_ms = (ticks - world.answered_tick) * MS_PER_SECOND / WORLD_RATE;
}

static void begin(device *self, const scenario *plan) {
    world.plan = &(const scenario){.latency_ms = plan->latency_ms,
                                   .speed = plan->speed,
                                   .true_time_of_day = plan->true_time_of_day};
    json_t *board = client_board(self->player, "b", 1, NULL);
    assert_non_null(board);
    world.plan = plan;
    world.start_ms = rig.now_ms + plan->title_ms;
    pass_time(plan->title_ms);

    sr_header header = {
        .game = "tally", .rate = WORLD_RATE, .input_count = 1, .inputs = {{"tap", 0}}};
    assert_true(seed_parse(json_text_at(board, "seed"), &header.seed));
    sr_pace_limits limits = entry_pace_limits(board);
    self->recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    self->progress = sr_progress_create(self->recorder, &limits, NULL);
    self->entry = entry_create_started(board, &header, transport_wall_clock_ms());
    world.answered_tick = 0;
    json_decref(board);
}

static void deliver(device *self) {
    if (!world.plan->sends_no_reports) {
        json_object_set_new(self->entry, "receipts",
                            json_string(sr_progress_receipts(self->progress)));
    }
    pass_time(world.plan->returns_after_ms);
    sr_error error;
    sr_bytes replay = sr_recorder_bytes(self->recorder);
    while (!(self->seen.run = entry_send(self->player, self->entry, replay, &error)) &&
           error.status == SR_ERROR_SYSTEM) {
        pass_time(MS_PER_SECOND);
    }
    snprintf(self->seen.refusal, sizeof self->seen.refusal, "%s", client_refusal(self->player));
}

outcome world_play(const scenario *plan, uint64_t seed) {
    world.rng = sr_rng_stream(seed, "world");
    char *memory = word_format("%s/players.json", rig.folder);
    client_desc desc = {
        .url = "http://simulated", .name = "Ada", .memory_path = memory, .patience_seconds = 5};
    device self = {.player = client_open(&desc, NULL)};
    begin(&self, plan);
    play(&self);
    deliver(&self);
    world.plan = &idle;

    sr_progress_destroy(self.progress);
    sr_recorder_destroy(self.recorder);
    json_decref(self.entry);
    client_close(self.player);
    unlink(memory);
    free(memory);
    return self.seen;
}

void world_wait_ms(int64_t ms) {
    pass_time(ms);
}

void world_open(uint32_t server_count) {
    assert_in_range(server_count, 1, MAX_SERVERS);
    rig_install("{}", (install_desc){.game = "tally", .rules_version = 1, .rate = WORLD_RATE});
    world = (struct world){.server_count = server_count,
                           .plan = &idle,
                           .beat_ms = rig.now_ms,
                           .quiet = fopen("/dev/null", "we")};
    for (size_t i = 0; i < world.server_count; i++) {
        world.servers[i] = service_open(&rig.shared->config, NULL);
    }
    world.broken = store_open(rig_new_database(false), true, NULL);
    store_begin(world.broken, STORE_WRITE);
    store_script(world.broken,
                 "DROP TABLE boards; DROP TABLE players; DROP TABLE runs; DROP TABLE uptimes");
    assert_true(store_commit(world.broken, NULL));
    pass_time(60 * MS_PER_SECOND);
}

void world_close(void) {
    for (size_t i = 0; i < world.server_count; i++) {
        service_close(world.servers[i]);
    }
    store_close(world.broken);
    fclose(world.quiet);
}
