/* The inside of the probe. Its core is portable; the other files are observers, which take part by
 * being linked. Every name is prefixed, since a game's own names share the program. */
#ifndef APP_PROBE_PROBE_H
#define APP_PROBE_PROBE_H

#include "protocol.h"

#include <samerun/dev.h>
#include <samerun/run.h>

/* The first is positive as an integer, and 12.08 as a float. The second, for vary=other-garbage, is
 * negative and has every bit that the first lacks. Both are true as a bool. */
#define SR_PROBE_GARBAGE 0x41
#define SR_PROBE_OTHER_GARBAGE 0xbf

/* What is going on. */
typedef struct sr_probe_now {
    const sr_game *game; /* as its author declared it */
    sr_probe_phase phase;
    int32_t tick;   /* -1 in `init`; in `draw`, the tick that comes next */
    uint8_t *state; /* of the run whose function was last called */
    sr_ctx *ctx;
    bool aside; /* this is not the run, or not the pass over a tick, that is being reported */
    const char *stack_top;
    uint64_t decisions; /* see protocol.h */
    uint64_t choices;   /* met so far, of those that are to be varied */
} sr_probe_now;

extern sr_probe_now sr_probe;

/* How many blocks of instrumented code have run, counted as those of an optimised library. */
extern uint64_t sr_probe_work;
#define SR_PROBE_BLOCKS_A_WORK 3

static inline bool sr_probe_simulating(void) {
    return sr_probe.phase == SR_PROBE_INIT || sr_probe.phase == SR_PROBE_STEP;
}

/* ---- settings.c ---- */

void sr_probe_settings_take(char **argv);

/* NULL, or `fallback`, where the setting was not given. */
const char *sr_probe_setting(const char *name);
int64_t sr_probe_number(const char *name, int64_t fallback);
bool sr_probe_setting_is(const char *name, const char *value);

/* Whether a setting's list, parted by commas, has that word. */
bool sr_probe_setting_has(const char *name, const char *word);

/* ---- hooks.c ---- */

/* Each function is optional. */
typedef struct sr_probe_observer {
    void (*start)(void);
    void (*enter)(void); /* just before and after one of the game's functions */
    void (*leave)(void);
    void (*ticked)(sr_run *run); /* between ticks */
    void (*finish)(void);
    void (*allocated)(const void *memory, size_t size);
    void (*event)(const sr_dev_event *event);
    struct sr_probe_observer *next;
} sr_probe_observer;

void sr_probe_observe(sr_probe_observer *observer);

/* At the end of a file: SR_PROBE_OBSERVER(.start = start, .leave = leave) */
#define SR_PROBE_OBSERVER(...)                                                                     \
    __attribute__((constructor)) static void join_observers(void) {                                \
        static sr_probe_observer observer = {__VA_ARGS__};                                         \
        sr_probe_observe(&observer);                                                               \
    }

/* Starts the observers, and returns a copy of the game whose functions tell them. */
const sr_game *sr_probe_hook(const sr_game *game);
void sr_probe_ticked(sr_run *run);
void sr_probe_finish(void);
void sr_probe_allocated(const void *memory, size_t size);

/* Whether the address is in a caller's frame. */
bool sr_probe_on_stack(const void *address);

/* ---- output.c ---- */

#define SR_PROBE_STACK_DEPTH 40

typedef struct sr_probe_stack {
    int depth;
    uintptr_t addresses[SR_PROBE_STACK_DEPTH];
    sr_site site; /* stands for the addresses where it is known */
} sr_probe_stack;

/* Tick and phase are the present ones. */
typedef struct sr_probe_record {
    sr_probe_tag tag;
    const char *name;
    uint32_t type;
    uint64_t bits;
    const char *text;
    const sr_probe_stack *stack;
} sr_probe_record;

bool sr_probe_output_open(const char *path);
void sr_probe_output_flush(void);
void sr_probe_output_mute(void);
void sr_probe_put(const sr_probe_record *record);
void sr_probe_put_digest(uint64_t digest);
void sr_probe_stack_take(sr_probe_stack *stack);

/* Puts a record with the present stack. */
void sr_probe_put_here(sr_probe_record record);

/* Whether this is the first time that `key`, which is not 0, has been asked about. */
bool sr_probe_first_time(uintptr_t key);

/* Reports the runner's error and ends the program. */
_Noreturn void sr_probe_refuse(const sr_error *error);

/* ---- layout.c: for games with a schema ---- */

typedef enum sr_probe_span_kind {
    SR_PROBE_LIVE,
    SR_PROBE_HOLE, /* no field covers it */
    SR_PROBE_DEAD  /* the first elements past an array's count: those that come to life next */
} sr_probe_span_kind;

typedef struct sr_probe_span {
    size_t offset, size;
    sr_probe_span_kind kind;
} sr_probe_span;

/* Visits the bytes of the present state, but for the far parts of its unused capacity. */
void sr_probe_each_span(void (*visit)(sr_probe_span span));

/* A value, or with the type SR_TYPE_STRUCT a hole in the struct at `path`. */
typedef struct sr_probe_leaf {
    const char *path;
    const sr_schema *schema;
    size_t offset, size;
    size_t struct_offset; /* of a hole's struct */
} sr_probe_leaf;

/* Visits whatever overlaps those bytes of the state, live or not. */
void sr_probe_each_leaf(size_t offset, size_t size,
                        void (*visit)(void *user, const sr_probe_leaf *leaf), void *user);

/* Whether `address` is in the present state's struct, and where. */
bool sr_probe_in_state(const void *address, size_t *offset);

/* The bytes at `address` as a number; of more than 8, the first 8. */
uint64_t sr_probe_unsigned(const void *address, size_t size);

/* ---- record.c ---- */

#define SR_PROBE_MAX_LEGS 32

/* A stretch of input that its numbers give again. */
typedef struct sr_probe_leg {
    uint32_t dice, ticks;
    int32_t hint; /* a number that the game is looking for */
} sr_probe_leg;

/* Starts a live run of that seed, as the settings describe it. */
sr_run *sr_probe_live_run(const sr_game *game, uint64_t seed, bool varies_params);

/* Works the inputs for a live run's next tick. Returns false once the run is long enough. */
bool sr_probe_live_next(sr_run *run);

/* Works the inputs for a leg's tick, counted from 0. */
void sr_probe_leg_next(sr_run *run, sr_probe_leg leg, uint32_t tick);

/* The work that has been done since the last call, with that of the run's last tick. */
uint64_t sr_probe_take_work(sr_run *run);

/* ---- shims/match.c, which a build with SR_PROBE_PORTABLE lacks ---- */

void sr_probe_play_match(const sr_game *game, const sr_header *header);

/* ---- play.c ---- */

/* Does what the arguments ask with the game, and returns the program's exit status. */
int sr_probe_main(const sr_game *game, char **argv);

/* Takes the place of playing, where shims/steer.c is linked and asked for. */
extern void (*sr_probe_instead)(const sr_game *game);

#endif
