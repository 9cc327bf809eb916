/* Turns keys, pointers and gamepads into a game's inputs, the same way in every host.
 *
 * sr_input_desc.controls and negative_controls are names with spaces between:
 *
 *     KeyW Digit1 Space ArrowUp Enter …    W3C key codes: places on the keyboard, in any layout
 *     Pointer                              a click or a touch anywhere but on a region
 *     PointerLeft PointerRight             the same, in one half of the screen
 *     PointerX PointerY                    for an axis: where the pointer is in the view
 *     DragLeft DragRight DragUp DragDown   a stick that appears under a finger or a held mouse
 *     PadA PadB PadX PadY PadL1 PadR1 PadL2 PadR2 PadBack PadStart PadL3 PadR3
 *     PadUp PadDown PadLeft PadRight       the direction pad
 *     StickLeft StickRight StickUp StickDown, and RightStickLeft and so on
 *
 * Keys and pointers are the first player's and gamepad n is player n's, unless `|` parts the names
 * by player: "KeyW | ArrowUp". A first input that is a button and names none gets
 * "Space Pointer PadA". Hosts keep Escape for pausing.
 *
 * A game with raw input (raw.h) has no such names: it gets every event of every device. */
#ifndef SAMERUN_CONTROLS_H
#define SAMERUN_CONTROLS_H

#include <samerun/game.h>
#include <samerun/viewport.h>

SR_BEGIN_DECLS

typedef struct sr_controls sr_controls;

/* Gets each change of an input, with its event's time: pass it on to sr_run_input. */
typedef void (*sr_controls_sink)(void *user, int64_t time_ns, int channel, int value);

/* A gamepad in the W3C standard layout. */
typedef struct sr_pad {
    uint32_t buttons; /* bit 0 is PadA, and on in the order above */
    float axes[4];    /* from -1 to 1: the left stick's x and y, then the right one's */
} sr_pad;

typedef enum sr_touch_phase {
    SR_TOUCH_DOWN = 0,
    SR_TOUCH_MOVE = 1, /* also of a mouse with no button held */
    SR_TOUCH_UP = 2
} sr_touch_phase;

#define SR_MOUSE_ID (-1)

/* An event of a finger, a pen or the mouse, which goes down and up with its left button. */
typedef struct sr_touch {
    int32_t id; /* the same from down to up; SR_MOUSE_ID for the mouse */
    sr_touch_phase phase;
    sr_point at_px;
} sr_touch;

/* The stick of the Drag controls, for a host to paint. */
typedef struct sr_drag_stick {
    sr_point centre_px, knob_px;
    float radius_px;
} sr_drag_stick;

/* Reads the game's inputs and players. Fails for a name that is no control. */
SR_API sr_controls *sr_controls_create(const sr_game *game, sr_controls_sink sink, void *user,
                                       sr_error *error);
SR_API void sr_controls_destroy(sr_controls *controls);

/* Whether the game has raw input. Hosts then leave Escape and PadStart to it, and pause on Pause.
 */
SR_API bool sr_controls_are_raw(const sr_controls *controls);

/* Returns whether the game uses the key. Repeats change nothing. Raw input also takes MouseRight,
 * MouseMiddle, MouseBack and MouseForward here, and a notch of WheelUp, WheelDown, WheelLeft or
 * WheelRight as a press. */
SR_API bool sr_controls_key(sr_controls *controls, int64_t time_ns, const char *code, bool down);

/* Presses a key that types `character` (0: nothing) on the player's layout. With an empty `code`
 * it is text that no key stands for. */
SR_API bool sr_controls_type(sr_controls *controls, int64_t time_ns, const char *code,
                             uint32_t character);

/* How far a captured mouse has moved, in its own units. Only raw input has use for it. */
SR_API void sr_controls_motion(sr_controls *controls, int64_t time_ns, float x, float y);

/* Takes the whole state of player `index`'s gamepad, as often as the host likes: a stick at rest,
 * or one that only trembles, changes no input. */
SR_API void sr_controls_pad(sr_controls *controls, int64_t time_ns, int index, const sr_pad *pad);

/* `list` is the draw list that the player sees, for its viewport and regions. */
SR_API void sr_controls_touch(sr_controls *controls, int64_t time_ns, const sr_touch *touch,
                              sr_bytes list);

/* Lets go of everything: for when the window loses focus, and will not hear of releases. */
SR_API void sr_controls_release(sr_controls *controls, int64_t time_ns);

/* Sends every input that is not at rest again: for a run that has just started. */
SR_API void sr_controls_resend(sr_controls *controls, int64_t time_ns);

/* Returns whether a drag stick is in use. */
SR_API bool sr_controls_drag_stick(const sr_controls *controls, sr_drag_stick *stick);

SR_END_DECLS

#endif
