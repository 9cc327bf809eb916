#include "desktop/devices.h"

#include "internal.h"

#define TRIGGER_DOWN (SDL_JOYSTICK_AXIS_MAX / 2)

/* The bits of sr_pad.buttons. */
enum {
    PAD_L2 = 6,
    PAD_R2 = 7
};
static const SDL_GameControllerButton pad_buttons[] = {
    SDL_CONTROLLER_BUTTON_A,
    SDL_CONTROLLER_BUTTON_B,
    SDL_CONTROLLER_BUTTON_X,
    SDL_CONTROLLER_BUTTON_Y,
    SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_BACK,
    SDL_CONTROLLER_BUTTON_START,
    SDL_CONTROLLER_BUTTON_LEFTSTICK,
    SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    SDL_CONTROLLER_BUTTON_DPAD_UP,
    SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
};

/* SDL's scancodes are USB usages. */
static const char *code_of(SDL_Scancode key) {
    const char *name = sr_raw_buttons[sr_raw_find_index(SR_RAW_KEY, (int32_t)key)].name;
    return name ? name : "";
}

const char *devices_pressed(const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        return event->key.repeat ? "" : code_of(event->key.keysym.scancode);
    case SDL_MOUSEBUTTONDOWN:
        return event->button.button == SDL_BUTTON_LEFT ? "Pointer" : "";
    case SDL_FINGERDOWN:
        return "Pointer";
    case SDL_CONTROLLERBUTTONDOWN:
        return event->cbutton.button == SDL_CONTROLLER_BUTTON_A       ? "PadA"
               : event->cbutton.button == SDL_CONTROLLER_BUTTON_START ? "PadStart"
                                                                      : "";
    default:
        return "";
    }
}

/* The player whose gamepad has that id, or with -1 the first who has none. */
static int player_of(const devices *all, SDL_JoystickID id) {
    for (int i = 0; i < SR_MAX_PLAYERS; i++) {
        SDL_GameController *held = all->controllers[i];
        if (held ? SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(held)) == id : id < 0) {
            return i;
        }
    }
    return -1;
}

static void set_button(sr_pad *pad, size_t bit, bool down) {
    pad->buttons = (pad->buttons & ~(1u << bit)) | (uint32_t)down << bit;
}

/* From the event alone: the gamepad's present state would be that of a later time. */
static void change_pad(sr_pad *pad, const SDL_Event *event) {
    if (event->type != SDL_CONTROLLERAXISMOTION) {
        for (size_t bit = 0; bit < SDL_arraysize(pad_buttons); bit++) {
            if (pad_buttons[bit] == event->cbutton.button) {
                set_button(pad, bit, event->type == SDL_CONTROLLERBUTTONDOWN);
            }
        }
    } else if (event->caxis.axis <= SDL_CONTROLLER_AXIS_RIGHTY) {
        pad->axes[event->caxis.axis] =
            SDL_max(-1.0f, (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX);
    } else {
        set_button(pad, event->caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? PAD_L2 : PAD_R2,
                   event->caxis.value > TRIGGER_DOWN);
    }
}

static void handle_pad(devices *all, const SDL_Event *event, int64_t time_ns,
                       sr_controls *controls) {
    /* Every gamepad event has `which` in the same place. */
    bool added = event->type == SDL_CONTROLLERDEVICEADDED;
    int player = player_of(all, added ? -1 : event->cdevice.which);
    if (player < 0) {
        return;
    }
    if (added) {
        all->controllers[player] = SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(all->controllers[player]);
        all->controllers[player] = NULL;
        all->pads[player] = (sr_pad){0};
    } else {
        change_pad(&all->pads[player], event);
    }
    sr_controls_pad(controls, time_ns, player, &all->pads[player]);
}

static bool touch_of(const SDL_Event *event, const pointer_space *space, sr_touch *touch) {
    uint32_t type = event->type;
    float scale = space->pixels_per_unit;
    touch->id = SR_MOUSE_ID;
    touch->phase = type == SDL_MOUSEBUTTONDOWN || type == SDL_FINGERDOWN ? SR_TOUCH_DOWN
                   : type == SDL_MOUSEBUTTONUP || type == SDL_FINGERUP   ? SR_TOUCH_UP
                                                                         : SR_TOUCH_MOVE;
    if (type == SDL_MOUSEMOTION) {
        touch->at_px = (sr_point){(float)event->motion.x * scale, (float)event->motion.y * scale};
        return true;
    }
    if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP) {
        touch->at_px = (sr_point){(float)event->button.x * scale, (float)event->button.y * scale};
        return event->button.button == SDL_BUTTON_LEFT;
    }
    if (type == SDL_FINGERDOWN || type == SDL_FINGERUP || type == SDL_FINGERMOTION) {
        touch->id = (int32_t)(event->tfinger.fingerId & INT32_MAX);
        touch->at_px =
            (sr_point){event->tfinger.x * space->width_px, event->tfinger.y * space->height_px};
        return true;
    }
    return false;
}

/* SDL sends what a key types as an event of its own, straight after the key's. */
static void press_key(const SDL_KeyboardEvent *key, int64_t time_ns, sr_controls *controls) {
    SDL_Event next;
    const char *text = "";
    if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
        next.type == SDL_TEXTINPUT) {
        SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
        text = next.text.text;
    }
    uint32_t character = sr_utf8_next(&text);
    /* With Ctrl there is no text, but the key still stands for its letter. */
    bool is_letter = key->keysym.sym >= ' ' && key->keysym.sym < SDLK_DELETE;
    character = character == 0 && is_letter ? (uint32_t)key->keysym.sym : character;
    sr_controls_type(controls, time_ns, code_of(key->keysym.scancode), character);
}

static void turn_wheel(int notches, const char *less, const char *more, int64_t time_ns,
                       sr_controls *controls) {
    for (int i = 0; i < abs(notches); i++) {
        sr_controls_key(controls, time_ns, notches < 0 ? less : more, true);
    }
}

/* What only a game with raw input has use for. Returns whether the event is such. */
static bool handle_raw(const SDL_Event *event, int64_t time_ns, sr_controls *controls) {
    bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (event->type == SDL_TEXTINPUT) {
        for (const char *text = event->text.text; *text;) {
            sr_controls_type(controls, time_ns, "", sr_utf8_next(&text));
        }
    } else if (event->type == SDL_MOUSEWHEEL) {
        turn_wheel(event->wheel.x, "WheelLeft", "WheelRight", time_ns, controls);
        turn_wheel(event->wheel.y, "WheelDown", "WheelUp", time_ns, controls);
    } else if (event->type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode()) {
        sr_controls_motion(controls, time_ns, (float)event->motion.xrel, (float)event->motion.yrel);
    } else if (is_button &&
               (event->button.button != SDL_BUTTON_LEFT || SDL_GetRelativeMouseMode())) {
        uint32_t button = sr_raw_find_index(SR_RAW_MOUSE_BUTTON, event->button.button - 1);
        sr_controls_key(controls, time_ns, button ? sr_raw_buttons[button].name : "",
                        event->type == SDL_MOUSEBUTTONDOWN);
    } else {
        return false;
    }
    return true;
}

void devices_handle(devices *all, const SDL_Event *event, int64_t time_ns, sr_controls *controls,
                    const pointer_space *space) {
    sr_touch touch;
    if (event->type == SDL_KEYDOWN) {
        press_key(&event->key, time_ns, controls);
    } else if (event->type == SDL_KEYUP) {
        sr_controls_key(controls, time_ns, code_of(event->key.keysym.scancode), false);
    } else if (event->type >= SDL_CONTROLLERAXISMOTION &&
               event->type <= SDL_CONTROLLERDEVICEREMOVED) {
        handle_pad(all, event, time_ns, controls);
    } else if (!handle_raw(event, time_ns, controls) && touch_of(event, space, &touch)) {
        sr_controls_touch(controls, time_ns, &touch, space->list);
    }
}

void devices_set_mouse(sr_mouse_mode mode) {
    SDL_SetRelativeMouseMode(mode == SR_MOUSE_CAPTURED);
    SDL_ShowCursor(mode == SR_MOUSE_SHOWN);
}

void devices_close(devices *all) {
    for (int i = 0; i < SR_MAX_PLAYERS; i++) {
        if (all->controllers[i]) {
            SDL_GameControllerClose(all->controllers[i]);
        }
    }
}
