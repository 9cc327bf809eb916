/* Raw input: the whole keyboard, text, a mouse, five fingers and a gamepad as a list of events in
 * each tick. SDL2 programs and JavaScript games get it, and so can any game:
 *
 *     SR_GAME(editor_game, .inputs = {SR_RAW_INPUTS("ArrowLeft ArrowRight Space")}, …);
 *
 *     sr_raw_read(&state->raw, sr_ctx_inputs(ctx), sr_ctx_rate(ctx), on_event, state);
 *
 * The events travel in ordinary inputs and the tick's command, so replays, rollback and seeking
 * need to know nothing of them. docs/replay-format.md gives the encoding. */
#ifndef SAMERUN_RAW_H
#define SAMERUN_RAW_H

#include <samerun/inputs.h>

SR_BEGIN_DECLS

#define SR_RAW_POINTERS 6 /* the mouse, then the fingers */
#define SR_RAW_MAX_POSITION 16383
#define SR_RAW_STICK_STEPS 32
#define SR_RAW_BUTTONS 144
#define SR_RAW_PAD_BUTTONS 16

/* All of a game's inputs. `keys` names the keys that a touch screen shows, or is NULL. */
#define SR_RAW_INPUTS(keys)                                                                        \
    {"sr-raw", 0, keys, NULL}, SR_RAW_PAIR_("Mouse", SR_RAW_MAX_POSITION),                         \
        SR_RAW_PAIR_("Motion", SR_MAX_AXIS_STEPS), SR_RAW_PAIR_("Stick", SR_RAW_STICK_STEPS),      \
        SR_RAW_PAIR_("RightStick", SR_RAW_STICK_STEPS),                                            \
        SR_RAW_PAIR_("Touch1", SR_RAW_MAX_POSITION), SR_RAW_PAIR_("Touch2", SR_RAW_MAX_POSITION),  \
        SR_RAW_PAIR_("Touch3", SR_RAW_MAX_POSITION), SR_RAW_PAIR_("Touch4", SR_RAW_MAX_POSITION),  \
        SR_RAW_PAIR_("Touch5", SR_RAW_MAX_POSITION), SR_RAW_SPILL_("a"), SR_RAW_SPILL_("b"),       \
        SR_RAW_SPILL_("c"), SR_RAW_SPILL_("d"), SR_RAW_SPILL_("e"), SR_RAW_SPILL_("f"),            \
        SR_RAW_SPILL_("g"), SR_RAW_SPILL_("h"), SR_RAW_SPILL_("i"), SR_RAW_SPILL_("j"),            \
        SR_RAW_SPILL_("k")
#define SR_RAW_AXIS_(name, steps)                                                                  \
    { name, steps, NULL, NULL }
#define SR_RAW_PAIR_(name, steps) SR_RAW_AXIS_(name "X", steps), SR_RAW_AXIS_(name "Y", steps)
#define SR_RAW_SPILL_(name) SR_RAW_AXIS_(name, SR_MAX_AXIS_STEPS)

/* Each kind, and the members of sr_raw_event that it sets. */
typedef enum sr_raw_kind {
    SR_RAW_KEY,          /* name, down, repeat, character; index is the key's USB usage */
    SR_RAW_TEXT,         /* character, from an input method or a phone's keyboard */
    SR_RAW_MOUSE_BUTTON, /* name, down, x, y; index: 0 left, 1 middle, 2 right, 3 back, 4 forward */
    SR_RAW_WHEEL,        /* name; x and y are notches to the right and down */
    SR_RAW_TOUCH,        /* name, down, x, y; index is the pointer, from 1 */
    SR_RAW_MOVE,         /* x, y; index is the pointer */
    SR_RAW_MOTION,       /* x and y are how far a captured mouse has moved */
    SR_RAW_PAD_BUTTON,   /* name, down; index is its place in the W3C standard layout */
    SR_RAW_STICK         /* index: left x, left y, right x, right y; x is its value in steps */
} sr_raw_kind;

typedef struct sr_raw_event {
    sr_raw_kind kind;
    const char *name; /* a KeyboardEvent.code, or MouseLeft, WheelUp, Touch1, PadA and so on */
    int32_t index;
    bool down, repeat;
    uint32_t character; /* what the key types on the player's layout, or 0 */
    int32_t x, y;       /* positions are in the view's units */
} sr_raw_event;

/* What the events so far have left. It starts as zeros and belongs in the game's state. */
typedef struct sr_raw_state {
    bool held[SR_RAW_BUTTONS];
    int32_t positions[SR_RAW_POINTERS][2];
    int32_t sticks[4];

    /* The reader's own. */
    int32_t motion[2];
    uint32_t layout[2][SR_RAW_BUTTONS], next_layout;
    uint32_t repeating_key, repeating_ticks;
} sr_raw_state;

typedef void (*sr_raw_handler)(void *user, const sr_raw_event *event);

/* Whether these are the inputs of a game that declares SR_RAW_INPUTS. */
SR_API bool sr_inputs_are_raw(const sr_inputs *inputs);

/* Call once a tick: hands over its events in the order in which they came. A pointer's moves
 * between two of its presses or releases are joined into one. Presses and releases alternate,
 * whatever the inputs hold. With a `rate` of ticks a second, the last key pressed repeats 30 times
 * a second after half a second; with 0, no key repeats. */
SR_API void sr_raw_read(sr_raw_state *state, const sr_inputs *inputs, uint32_t rate,
                        sr_raw_handler handle, void *user);

/* Whether the key or button of that name is down. */
SR_API bool sr_raw_held(const sr_raw_state *state, const char *name);

SR_END_DECLS

#endif
