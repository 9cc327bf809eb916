#include "desktop/devices.h"

#include <stdio.h>

#define CODE_SIZE 32
#define MOUSE_ID (-1)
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

/* The W3C codes that are not SDL's name for the key, or a prefix and the end of that name. */
static const char *const codes[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_RETURN] = "Enter",
    [SDL_SCANCODE_MINUS] = "Minus",
    [SDL_SCANCODE_EQUALS] = "Equal",
    [SDL_SCANCODE_LEFTBRACKET] = "BracketLeft",
    [SDL_SCANCODE_RIGHTBRACKET] = "BracketRight",
    [SDL_SCANCODE_BACKSLASH] = "Backslash",
    [SDL_SCANCODE_NONUSBACKSLASH] = "IntlBackslash",
    [SDL_SCANCODE_SEMICOLON] = "Semicolon",
    [SDL_SCANCODE_APOSTROPHE] = "Quote",
    [SDL_SCANCODE_GRAVE] = "Backquote",
    [SDL_SCANCODE_COMMA] = "Comma",
    [SDL_SCANCODE_PERIOD] = "Period",
    [SDL_SCANCODE_SLASH] = "Slash",
    [SDL_SCANCODE_KP_DIVIDE] = "NumpadDivide",
    [SDL_SCANCODE_KP_MULTIPLY] = "NumpadMultiply",
    [SDL_SCANCODE_KP_MINUS] = "NumpadSubtract",
    [SDL_SCANCODE_KP_PLUS] = "NumpadAdd",
    [SDL_SCANCODE_KP_PERIOD] = "NumpadDecimal",
    [SDL_SCANCODE_LCTRL] = "ControlLeft",
    [SDL_SCANCODE_RCTRL] = "ControlRight",
    [SDL_SCANCODE_LSHIFT] = "ShiftLeft",
    [SDL_SCANCODE_RSHIFT] = "ShiftRight",
    [SDL_SCANCODE_LALT] = "AltLeft",
    [SDL_SCANCODE_RALT] = "AltRight",
    [SDL_SCANCODE_LGUI] = "MetaLeft",
    [SDL_SCANCODE_RGUI] = "MetaRight",
};

static const char *code_of(SDL_Scancode key, char text[CODE_SIZE]) {
    const char *name = SDL_GetScancodeName(key);
    const char *prefix = "";
    if (codes[key]) {
        return codes[key];
    }
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_0) {
        prefix = key <= SDL_SCANCODE_Z ? "Key" : "Digit";
    } else if (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP) {
        prefix = "Arrow";
    } else if (key >= SDL_SCANCODE_KP_ENTER && key <= SDL_SCANCODE_KP_0) {
        prefix = "Numpad";
        name += strlen("Keypad ");
    }
    snprintf(text, CODE_SIZE, "%s%s", prefix, name);
    return text;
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
    touch->id = MOUSE_ID;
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

void devices_handle(devices *all, const SDL_Event *event, int64_t time_ns, sr_controls *controls,
                    const pointer_space *space) {
    char code[CODE_SIZE];
    sr_touch touch;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        sr_controls_key(controls, time_ns, code_of(event->key.keysym.scancode, code),
                        event->type == SDL_KEYDOWN);
    } else if (event->type >= SDL_CONTROLLERAXISMOTION &&
               event->type <= SDL_CONTROLLERDEVICEREMOVED) {
        handle_pad(all, event, time_ns, controls);
    } else if (touch_of(event, space, &touch)) {
        sr_controls_touch(controls, time_ns, &touch, space->list);
    }
}

void devices_close(devices *all) {
    for (int i = 0; i < SR_MAX_PLAYERS; i++) {
        if (all->controllers[i]) {
            SDL_GameControllerClose(all->controllers[i]);
        }
    }
}
