/* A game: one descriptor, and the context that its `init` and `step` get. */
#ifndef SAMERUN_GAME_H
#define SAMERUN_GAME_H

#include <samerun/arena.h>
#include <samerun/digest.h>
#include <samerun/replay.h>
#include <samerun/schema.h>

SR_BEGIN_DECLS

#define SR_MAX_CUES 32
#define SR_MAX_CUES_PER_TICK 64
#define SR_MAX_SAMPLE_RATE 192000
#define SR_MAX_PILOTS 8
#define SR_MAX_CHEATS 8
#define SR_PILOT_MEMORY_BYTES 4096
#define SR_MAX_REPORTS 1024
#define SR_REPORT_NAME_SIZE 64

typedef struct sr_ctx sr_ctx;
typedef struct sr_frame sr_frame; /* frame.h */
typedef struct sr_pilot sr_pilot;
typedef struct sr_saver sr_saver;

/* A button or an axis. Code calls it by its index in sr_game.inputs. */
typedef struct sr_input_desc {
    const char *name;
    int32_t steps;                 /* 0 for a button; an axis goes from -steps to steps */
    const char *controls;          /* what works it, such as "Space KeyW Pointer PadA" */
    const char *negative_controls; /* what pushes an axis towards -steps */
} sr_input_desc;

/* A number that is locked for the run and recorded in its replay. */
typedef struct sr_param_desc {
    const char *name;
    sr_param_kind kind;
    int64_t min, max;
    int64_t preset; /* the default. Replays from before the parameter get it: never change it */
    bool unranked;  /* a board accepts only the default */
} sr_param_desc;

typedef enum sr_wave {
    SR_WAVE_NONE = 0,
    SR_WAVE_SINE = 1,
    SR_WAVE_TRIANGLE = 2,
    SR_WAVE_SQUARE = 3,
    SR_WAVE_SAW = 4,
    SR_WAVE_NOISE = 5
} sr_wave;

/* A kind of cue, and the sound that hosts make for it: a tone that glides and fades. */
typedef struct sr_cue_desc {
    const char *name;
    sr_wave wave;
    uint16_t start_hz, end_hz;
    uint16_t ms;
    uint16_t volume_percent; /* default 50 */
} sr_cue_desc;

/* Something that `step` told the outside. It never feeds back. */
typedef struct sr_cue {
    uint32_t tick;
    int32_t kind; /* index in sr_game.cues */
    sr_vec at;
    int64_t value; /* the game's own: damage done, points won */
} sr_cue;

/* A file embedded at build time, for `draw` and hosts. A table ends with a NULL name. */
typedef struct sr_asset {
    const char *name;
    const uint8_t *data;
    size_t size;
} sr_asset;

/* A bot. It reads the state and works the inputs as a person would. */
typedef struct sr_pilot_desc {
    const char *name;
    void (*decide)(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
} sr_pilot_desc;

/* Declare one with SR_GAME. Zero means the default, and each list ends at its first NULL name.
 *
 * A game with neither `schema` nor `digest` is a memory game: its state is the whole memory of its
 * .wasm, with its globals, its heap and its C++ objects. It never runs natively. */
typedef struct sr_game {
    uint32_t size;          /* set by SR_GAME */
    const sr_asset *assets; /* set by SR_GAME */

    const char *name;  /* what replays and files call it */
    const char *title; /* what players see; default: the name */
    const char *help;  /* a line on how to play */
    uint32_t rules;    /* raise it with every change of schema or behaviour; default 1 */
    uint32_t rate;     /* ticks a second; default 60 */
    uint32_t players;  /* default 1 */
    bool unranked;     /* boards refuse the game */

    const sr_schema *schema; /* of the state; NULL for a heap game or a memory game */
    uint32_t state_bytes;    /* only without a schema: the size of the state's root struct */
    uint32_t scratch_bytes;  /* of sr_ctx_scratch; default 64 KiB */
    uint32_t view_bytes;     /* of the memory that `draw` keeps between frames */

    sr_input_desc inputs[SR_MAX_INPUTS];
    sr_param_desc params[SR_MAX_PARAMS];
    const char *stats[SR_MAX_STATS]; /* top-level values that a result shows, rounded down */
    sr_cue_desc cues[SR_MAX_CUES];

    void (*init)(void *state, sr_ctx *ctx); /* gets a zeroed state; optional */
    void (*step)(void *state, sr_ctx *ctx);
    void (*draw)(const void *previous, const void *current, sr_frame *frame); /* optional */

    /* A game with a heap has these in place of a schema, and its `draw` gets one state twice. With
     * no `save` and `load` only its .wasm has snapshots, and native code seeks back by starting
     * again. `load` gets a zeroed state; `destroy` follows even if it returns false. */
    void (*digest)(const void *state, sr_digest *digest);
    void (*destroy)(void *state);
    void (*save)(const void *state, sr_saver *saver);
    bool (*load)(void *state, const sr_ctx *ctx, sr_bytes saved);

    sr_pilot_desc pilots[SR_MAX_PILOTS]; /* set with SR_PILOTS */
    const char *cheats[SR_MAX_CHEATS];   /* set with SR_CHEATS */

    const struct sr_door *door; /* set by loaders, for a game whose code is in a module */

    /* One player's score, by which a match places them. Without it, each has the run's score. */
    int64_t (*player_score)(const void *state, int player);
    bool chance; /* `step` calls sr_ctx_chance. The game then has at most 7 players */
} sr_game;

/* Defines `const sr_game symbol`: SR_GAME(flap_game, .name = "flap", .step = step, …); */
#define SR_GAME(symbol, ...)                                                                       \
    SR_ASSETS_DECLARE_                                                                             \
    SR_EXTERN_ const sr_game symbol;                                                               \
    SR_MODULE_DEFINE_(symbol)                                                                      \
    const sr_game symbol = {.size = sizeof(sr_game), .assets = SR_ASSETS_, __VA_ARGS__}

/* Inside SR_GAME: SR_PILOTS({"novice", novice}, {"expert", expert}) and SR_CHEATS("invulnerable").
 * Both name nothing outside development builds; put the pilots' code under `#if SR_DEV`. */
#if SR_DEV
#define SR_PILOTS(...) .pilots = {__VA_ARGS__}
#define SR_CHEATS(...) .cheats = {__VA_ARGS__}
#else
#define SR_PILOTS(...) .pilots = {{NULL, NULL}}
#define SR_CHEATS(...) .cheats = {NULL}
#endif

#ifdef __cplusplus
#define SR_EXTERN_ extern "C"
#else
#define SR_EXTERN_ extern
#endif

/* A build that embeds assets defines SR_ASSETS as the name of their table. */
#ifdef SR_ASSETS
#define SR_ASSETS_DECLARE_ SR_EXTERN_ const sr_asset SR_ASSETS[];
#define SR_ASSETS_ SR_ASSETS
#else
#define SR_ASSETS_DECLARE_
#define SR_ASSETS_ NULL
#endif

/* `samerun build` defines SR_MODULE, so that the module's exports find the game. */
#ifdef SR_MODULE
#define SR_MODULE_DEFINE_(symbol)                                                                  \
    SR_EXTERN_ const sr_game *const sr_module_game;                                                \
    const sr_game *const sr_module_game = &(symbol);
#else
#define SR_MODULE_DEFINE_(symbol)
#endif

/* ---- What `init` and `step` can know ---- */

/* The number of ticks that have run: in `step`, this tick's number, counted from 0. */
SR_API uint32_t sr_ctx_tick(const sr_ctx *ctx);

/* Ticks a second, and the length of a tick in seconds. */
SR_API uint32_t sr_ctx_rate(const sr_ctx *ctx);
SR_API sr_fx sr_ctx_dt(const sr_ctx *ctx);

SR_API uint64_t sr_ctx_seed(const sr_ctx *ctx);

/* The random stream `name` of this run's seed, at its start. Keep it in the state. */
SR_API sr_rng sr_ctx_stream(const sr_ctx *ctx, const char *name);

/* For `step`, with sr_game.chance: random numbers that no player could know before this tick's
 * inputs were final. In a match they are the server's, and a tick that is only predicted has none:
 * this then returns false, and the tick will run again. Elsewhere they come from the seed. */
SR_API bool sr_ctx_chance(const sr_ctx *ctx, sr_rng *rng);

/* The parameter at `index` in sr_game.params: a whole number or an sr_fx, by its kind. */
SR_API int64_t sr_ctx_param(const sr_ctx *ctx, int index);

/* The run's setup: a loadout, a level. Players supply it, so check it as any other input. */
SR_API sr_bytes sr_ctx_setup(const sr_ctx *ctx);

/* This tick's inputs; inputs.h says what each means. */
SR_API bool sr_ctx_held(const sr_ctx *ctx, int channel);
SR_API int sr_ctx_presses(const sr_ctx *ctx, int channel);
SR_API int sr_ctx_releases(const sr_ctx *ctx, int channel);
SR_API int sr_ctx_value(const sr_ctx *ctx, int channel);
SR_API sr_bytes sr_ctx_command(const sr_ctx *ctx, int player);

/* All of them, for sr_raw_read. */
SR_API const sr_inputs *sr_ctx_inputs(const sr_ctx *ctx);

/* An axis as a number from -1 to 1. */
SR_API sr_fx sr_ctx_axis(const sr_ctx *ctx, int channel);

SR_API int64_t sr_ctx_score(const sr_ctx *ctx);
SR_API bool sr_ctx_ended(const sr_ctx *ctx);

/* Whether the cheat at `index` in SR_CHEATS is on. Outside development builds this is the constant
 * false, and the code behind it is not shipped. */
#if SR_DEV
SR_API bool sr_ctx_cheat(const sr_ctx *ctx, int index);
#else
#define sr_ctx_cheat(ctx, index) ((void)(ctx), false)
#endif

/* ---- What they can do ---- */

/* Adding saturates. */
SR_API void sr_ctx_set_score(sr_ctx *ctx, int64_t score);
SR_API void sr_ctx_add_score(sr_ctx *ctx, int64_t points);

/* Makes this tick the run's last. */
SR_API void sr_ctx_end(sr_ctx *ctx);

/* Memory for this tick alone. It is never saved, and starts each tick empty. */
SR_API sr_arena *sr_ctx_scratch(sr_ctx *ctx);

/* Emits the cue at index `kind` in sr_game.cues. Those past SR_MAX_CUES_PER_TICK are left out. */
SR_API void sr_ctx_cue(sr_ctx *ctx, int kind, sr_vec at, int64_t value);

/* Gives this tick sound that the game has computed: up to a second of frames, each a left and a
 * right sample, which hosts play straight after the last tick's. They are read once `step` has
 * returned, so keep them in the state or in scratch memory. Like a cue, sound never feeds back. */
SR_API void sr_ctx_sound(sr_ctx *ctx, const int16_t *stereo, uint32_t frames, uint32_t sample_rate);

/* For a memory game: gives the value `name`, which keeps it until it is reported again. Reported
 * values are part of every tick's hash, and so of the rules. Stats, `diff`, `trace` and `sweep`
 * read them by name. A name may be any short path, such as "boxes[3].x"; it is copied. */
SR_API void sr_ctx_report(sr_ctx *ctx, const char *name, int64_t value);
SR_API void sr_ctx_report_fx(sr_ctx *ctx, const char *name, sr_fx value);
SR_API void sr_ctx_report_f64(sr_ctx *ctx, const char *name, double value);

/* For a game's `save`: appends bytes, which `load` gets back as one piece. */
SR_API void sr_saver_write(sr_saver *saver, const void *bytes, size_t size);

/* ---- What a pilot can do ---- */

#if SR_DEV
/* Moves an input, which stays so until it is set again. */
SR_API void sr_pilot_set(sr_pilot *pilot, int channel, int value);
SR_API void sr_pilot_command(sr_pilot *pilot, int player, const void *bytes, size_t size);

/* The player that the pilot plays in a match; elsewhere 0. */
SR_API int sr_pilot_player(const sr_pilot *pilot);

/* A stream of the run's seed that is the pilot's own. */
SR_API sr_rng *sr_pilot_rng(sr_pilot *pilot);

/* SR_PILOT_MEMORY_BYTES that start as zeros and last for the run. */
SR_API void *sr_pilot_memory(sr_pilot *pilot);
#endif

SR_END_DECLS

#endif
