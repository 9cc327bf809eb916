/* The joystick driver: one gamepad, laid out like the Xbox pad on Linux that most programs expect.
 * It is always plugged in, since programs look only once and a run can't depend on the player's. */
#include "drivers.h"
#include "joystick/SDL_joystick_c.h"
#include "joystick/SDL_sysjoystick.h"

#define NAME "Samerun gamepad"
#define AXES 6
#define BUTTONS 11

#define BUTTON(index)                                                                              \
    { EMappingKind_Button, index }
#define AXIS(index)                                                                                \
    { EMappingKind_Axis, index }
#define HAT(direction)                                                                             \
    { EMappingKind_Hat, SDL_HAT_##direction }

static const SDL_GamepadMapping mapping = {.a = BUTTON(0),
                                           .b = BUTTON(1),
                                           .x = BUTTON(2),
                                           .y = BUTTON(3),
                                           .leftshoulder = BUTTON(4),
                                           .rightshoulder = BUTTON(5),
                                           .back = BUTTON(6),
                                           .start = BUTTON(7),
                                           .guide = BUTTON(8),
                                           .leftstick = BUTTON(9),
                                           .rightstick = BUTTON(10),
                                           .leftx = AXIS(0),
                                           .lefty = AXIS(1),
                                           .lefttrigger = AXIS(2),
                                           .rightx = AXIS(3),
                                           .righty = AXIS(4),
                                           .righttrigger = AXIS(5),
                                           .dpup = HAT(UP),
                                           .dpdown = HAT(DOWN),
                                           .dpleft = HAT(LEFT),
                                           .dpright = HAT(RIGHT)};

/* By their indices in raw input. */
static const SDL_InputMapping *const pad_buttons[SR_RAW_PAD_BUTTONS] = {&mapping.a,
                                                                        &mapping.b,
                                                                        &mapping.x,
                                                                        &mapping.y,
                                                                        &mapping.leftshoulder,
                                                                        &mapping.rightshoulder,
                                                                        &mapping.lefttrigger,
                                                                        &mapping.righttrigger,
                                                                        &mapping.back,
                                                                        &mapping.start,
                                                                        &mapping.leftstick,
                                                                        &mapping.rightstick,
                                                                        &mapping.dpup,
                                                                        &mapping.dpdown,
                                                                        &mapping.dpleft,
                                                                        &mapping.dpright};
static const SDL_InputMapping *const sticks[] = {&mapping.leftx, &mapping.lefty, &mapping.rightx,
                                                 &mapping.righty};

static sr_sdl_queue waiting;
static SDL_JoystickID instance;
static bool is_open;

/* Filled in by sr_sdl_prepare_joystick. */
SDL_JoystickDriver SDL_DUMMY_JoystickDriver;
extern SDL_JoystickDriver SDL_DUMMY_JoystickDriver_unwrapped;

void sr_sdl_queue_pad_event(const sr_raw_event *event) {
    if (is_open) {
        sr_sdl_queue_add(&waiting, event);
    }
}

static int init(void) {
    instance = SDL_GetNextJoystickInstanceID();
    SDL_PrivateJoystickAdded(instance);
    return 0;
}

static int get_count(void) {
    return 1;
}

static const char *get_name(int index) {
    (void)index;
    return NAME;
}

static SDL_JoystickGUID get_guid(int index) {
    return SDL_CreateJoystickGUIDForName(get_name(index));
}

static SDL_JoystickID get_instance(int index) {
    (void)index;
    return instance;
}

static int open_pad(SDL_Joystick *pad, int index) {
    pad->instance_id = get_instance(index);
    pad->naxes = AXES;
    pad->nbuttons = BUTTONS;
    pad->nhats = 1;
    is_open = true;
    return 0;
}

static void close_pad(SDL_Joystick *pad) {
    (void)pad;
    is_open = false;
    waiting.taken = waiting.added;
}

static void send(SDL_Joystick *pad, const sr_raw_event *event) {
    if (event->kind == SR_RAW_STICK) {
        int value = event->x * -SDL_JOYSTICK_AXIS_MIN / SR_RAW_STICK_STEPS;
        SDL_PrivateJoystickAxis(pad, sticks[event->index]->target,
                                (Sint16)SDL_min(value, SDL_JOYSTICK_AXIS_MAX));
        return;
    }
    const SDL_InputMapping *input = pad_buttons[event->index];
    if (input->kind == EMappingKind_Button) {
        SDL_PrivateJoystickButton(pad, input->target, event->down ? SDL_PRESSED : SDL_RELEASED);
    } else if (input->kind == EMappingKind_Axis) {
        SDL_PrivateJoystickAxis(pad, input->target,
                                event->down ? SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN);
    } else {
        Uint8 others = pad->hats[0] & (Uint8)~input->target;
        SDL_PrivateJoystickHat(pad, 0, event->down ? others | input->target : others);
    }
}

static void update(SDL_Joystick *pad) {
    /* SDL takes an axis's first value for its resting place. */
    for (Uint8 axis = 0; axis < AXES && !pad->axes[axis].has_initial_value; axis++) {
        bool is_trigger = axis == mapping.lefttrigger.target || axis == mapping.righttrigger.target;
        SDL_PrivateJoystickAxis(pad, axis, is_trigger ? SDL_JOYSTICK_AXIS_MIN : 0);
    }
    for (sr_raw_event event; sr_sdl_queue_take(&waiting, &event);) {
        send(pad, &event);
    }
}

static SDL_bool get_mapping(int index, SDL_GamepadMapping *out) {
    (void)index;
    *out = mapping;
    return SDL_TRUE;
}

void sr_sdl_prepare_joystick(void) {
    SDL_JoystickDriver *driver = &SDL_DUMMY_JoystickDriver;
    *driver = SDL_DUMMY_JoystickDriver_unwrapped;
    driver->Init = init;
    driver->GetCount = get_count;
    driver->GetDeviceName = get_name;
    driver->GetDeviceGUID = get_guid;
    driver->GetDeviceInstanceID = get_instance;
    driver->Open = open_pad;
    driver->Close = close_pad;
    driver->Update = update;
    driver->GetGamepadMapping = get_mapping;
}
