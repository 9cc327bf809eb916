/* 1,500 players of sumo on a real `samerun serve` that has one core, over loopback. The players of
 * one room are the library's client, with busy hands and a thread of their own, and time the
 * server: how long it takes to answer a ping, and how late a tick is sent. The rest are stand-ins.
 * An argument gives another number of players. */
#include "client/http.h"
#include "client/room_socket.h"
#include "common/clock.h"
#include "common/file.h"
#include "common/json.h"
#include "common/list.h"
#include "fidget.h"
#include "insist.h"
#include "run/run.h"
#include "server/boards/install.h"
#include "server/postgres.h"
#include "stand_in.h"
#include "timing.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROOM_PLAYERS 4
#define WARM_UP_SECONDS 10
#define MEASURED_SECONDS 15
#define FRAME_NS (SR_NS_PER_SECOND / 60)
#define PACKET_HEADER_BYTES 52 /* IPv4, and TCP with timestamps */
#define MAX_SAMPLES 100000

typedef struct visitor {
    room_socket *socket;
    sr_match *match; /* NULL for a stand-in */
    stand_in extra;
    int64_t pinged_ns;
} visitor;

typedef struct crowd {
    visitor *first;
    size_t count;
    pthread_t thread;
} crowd;

static atomic_bool is_measuring, is_over;
static atomic_size_t frames_run;
static double ping_ms[MAX_SAMPLES], tick_ms[MAX_SAMPLES];
static size_t ping_count, tick_count;

static int64_t now_ns(void) {
    return monotonic_us() * SR_NS_PER_US;
}

static void on_message(void *user, sr_bytes message) {
    visitor *self = user;
    int64_t arrived_ns = now_ns();
    if (!self->match) {
        stand_in_receive(&self->extra, arrived_ns, message);
        return;
    }
    sr_match_receive(self->match, arrived_ns, message.data, message.size);
    if (!is_measuring || tick_count == MAX_SAMPLES) {
        return;
    }
    if (message.data[0] == SR_MESSAGE_PONG) {
        ping_ms[ping_count++] = (double)(arrived_ns - self->pinged_ns) / SR_NS_PER_MS;
    } else if (message.data[0] == SR_MESSAGE_TICKS) {
        sr_match_advance(self->match, arrived_ns);
        uint32_t ticks = sr_timeline_confirmed_ticks(&sr_match_run(self->match)->timeline);
        tick_ms[tick_count++] =
            (double)(arrived_ns - sr_ticks_to_ns(ticks, sumo_game.rate)) / SR_NS_PER_MS;
    }
}

static void run_client(visitor *self, sr_rng *rng) {
    fidget(self->match, rng);
    sr_match_advance(self->match, now_ns());
    insist(!sr_match_error(self->match), sr_match_error(self->match));
    for (sr_bytes said; (said = sr_match_take_message(self->match)).size > 0;) {
        self->pinged_ns = said.data[0] == SR_MESSAGE_PING ? now_ns() : self->pinged_ns;
        room_socket_send(self->socket, said);
    }
}

static void run_frame(visitor *self, sr_rng *rng) {
    frames_run += is_measuring;
    if (self->match) {
        run_client(self, rng);
    } else {
        stand_in_run_frame(&self->extra, now_ns(), rng);
    }
    room_socket_flush(self->socket);
}

/* The players' frames are spread evenly over a sixtieth of a second. */
static void *play(void *argument) {
    crowd *all = argument;
    sr_rng rng = sr_rng_stream(all->count, "fidget");
    int poller = epoll_create1(0);
    for (visitor *each = all->first; each < all->first + all->count; each++) {
        epoll_ctl(poller, EPOLL_CTL_ADD, room_socket_descriptor(each->socket),
                  &(struct epoll_event){EPOLLIN, {.ptr = each}});
    }
    if (!all->first->match) {
        setpriority(PRIO_PROCESS, (id_t)gettid(), PRIO_MAX); /* so that it delays no measurement */
    }
    int64_t began_ns = now_ns();
    for (size_t frames = 0; !is_over;) {
        struct epoll_event events[256];
        for (int i = epoll_wait(poller, events, 256, 1); i-- > 0;) {
            insist(room_socket_receive(((visitor *)events[i].data.ptr)->socket),
                   &(sr_error){.message = "the server closed a connection"});
        }
        size_t due = (size_t)((now_ns() - began_ns) * (int64_t)all->count / FRAME_NS);
        for (frames = due - frames > all->count ? due - all->count : frames; frames < due;
             frames++) {
            run_frame(&all->first[frames % all->count], &rng);
        }
    }
    close(poller);
    return NULL;
}

static json_t *post(http_link *link, const char *path, const char *token, const char *body) {
    sr_error error;
    json_t *json = http_ask(
        link, &(http_request){path, token, "application/json", bytes_of_text(body)}, &error);
    insist(json, &error);
    return json;
}

static void enter(visitor *self, http_link *link, size_t number) {
    json_t *player = post(link, "/v1/players", NULL, "{\"name\": \"Ada\"}");
    char *body = word_format("{\"room\": \"R%zu\"}", number / ROOM_PLAYERS);
    json_t *granted = post(link, "/v1/boards/sumo/rooms", json_text_at(player, "token"), body);
    char *url = word_format("%s%s", link->url, json_text_at(granted, "socket"));
    sr_error error;
    if (number < ROOM_PLAYERS) {
        self->match = sr_match_create(&(sr_match_desc){.game = &sumo_game}, &error);
        insist(self->match, &error);
        sr_match_set_ready(self->match, true);
    }
    self->socket = self->extra.socket = room_socket_open(url, on_message, self, &error);
    insist(self->socket, &error);
    free(url);
    free(body);
    json_decref(granted);
    json_decref(player);
}

/* Keeps this thread, and what it starts from now on, on the nth of those cores. */
static void take_core(const cpu_set_t *allowed, int nth) {
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, allowed) && nth-- == 0) {
            cpu_set_t one = {0};
            CPU_SET(core, &one);
            sched_setaffinity(0, sizeof one, &one);
        }
    }
}

static char *start_server(const char *folder, pid_t *server) {
    char *address = word_format("%s/matches.db", folder);
    install_desc desc = {.name = "sumo",
                         .settings = json_object(),
                         .rules = (const char *const[]){"rounds=9", NULL},
                         .wasm_path = BUILD_DIR "/games/sumo.wasm",
                         .clock_ms = wall_clock_ms};
    sr_error error;
    store *db = store_open(address, true, &error);
    insist(db && board_install(db, &desc, &(install_report){0}, &error), &error);
    store_close(db);
    json_decref(desc.settings);
    const char *program = BUILD_DIR "/samerun";
    const char *const argv[] = {program,         "serve",
                                "--db",          address,
                                "--port=0",      "--address-rate=0",
                                "--join-rate=0", "--max-sockets=40000",
                                "--json",        NULL};
    json_t *ready = json_loadf(start_talking_to(argv, server), JSON_DISABLE_EOF_CHECK, NULL);
    char *url = word_format("%s", json_text_at(ready, "url"));
    json_decref(ready);
    free(address);
    return url;
}

typedef struct reading {
    double seconds, server_seconds, up_bytes, down_bytes;
} reading;

static reading take_reading(pid_t server, const visitor *visitors, size_t count) {
    clockid_t server_clock;
    clock_getcpuclockid(server, &server_clock);
    reading now = {wall_seconds(), seconds_of(server_clock), 0, 0};
    for (size_t i = 0; i < count; i++) {
        struct tcp_info sent = {0};
        getsockopt(room_socket_descriptor(visitors[i].socket), IPPROTO_TCP, TCP_INFO, &sent,
                   &(socklen_t){sizeof sent});
        now.up_bytes +=
            (double)(sent.tcpi_bytes_sent + PACKET_HEADER_BYTES * (uint64_t)sent.tcpi_segs_out);
        now.down_bytes +=
            (double)(sent.tcpi_bytes_received + PACKET_HEADER_BYTES * (uint64_t)sent.tcpi_segs_in);
    }
    return now;
}

static void print_results(const visitor *visitors, size_t count, reading before, reading after) {
    size_t playing = 0;
    for (size_t i = 0; i < count; i++) {
        const sr_match *match = visitors[i].match;
        playing += match ? sr_match_get_info(match)->phase == SR_MATCH_PLAYING
                         : visitors[i].extra.reported_second >= MEASURED_SECONDS;
    }
    insist(ping_count > 0 && tick_count > 0,
           &(sr_error){.message = "the timed match was not played"});
    double seconds = after.seconds - before.seconds;
    printf("%zu of %zu players played throughout, at %.0f frames a second (60, or the machine was "
           "busy)\n",
           playing, count, (double)frames_run / seconds / (double)count);
    printf("the server used %.2f of a core (target: 1, for 1,500 players)\n",
           (after.server_seconds - before.server_seconds) / seconds);
    double earliest_ms = percentile(tick_ms, tick_count, 0);
    printf("99%% of pings took under %.1f ms, and 99%% of ticks came within %.1f ms (target: 10)\n",
           percentile(ping_ms, ping_count, 0.99),
           percentile(tick_ms, tick_count, 0.99) - earliest_ms);
    printf(
        "a player sends %.0f and receives %.0f bytes a second, in whole packets (target: 4,000)\n",
        (after.up_bytes - before.up_bytes) / seconds / (double)count,
        (after.down_bytes - before.down_bytes) / seconds / (double)count);
}

int main(int argc, char **argv) {
    size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 1500;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    sr_error error = {.message = "it takes two rooms of four at least"};
    char *folder =
        count >= (size_t)2 * ROOM_PLAYERS ? file_make_temporary_folder("bench", &error) : NULL;
    insist(folder, &error);
    pid_t server;
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    take_core(&allowed, 0);
    http_link link = {.url = start_server(folder, &server), .patience_seconds = 60};
    take_core(&allowed, CPU_COUNT(&allowed) - 1);
    link.transport = transport_open(link.url);
    visitor *visitors = list_allocate(count, sizeof *visitors);
    for (size_t i = 0; i < count; i++) {
        enter(&visitors[i], &link, i);
    }

    crowd crowds[] = {{visitors, ROOM_PLAYERS, 0},
                      {visitors + ROOM_PLAYERS, count - ROOM_PLAYERS, 0}};
    for (size_t i = 0; i < 2; i++) {
        pthread_create(&crowds[i].thread, NULL, play, &crowds[i]);
    }
    sleep(WARM_UP_SECONDS);
    reading before = take_reading(server, visitors, count);
    is_measuring = true;
    sleep(MEASURED_SECONDS);
    is_measuring = false;
    reading after = take_reading(server, visitors, count);
    is_over = true;
    for (size_t i = 0; i < 2; i++) {
        pthread_join(crowds[i].thread, NULL);
    }
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    file_remove_tree(folder);
    print_results(visitors, count, before, after);
    free(visitors);
    return 0;
}
