/* An event sets the levels of its bindings; then every input is worked out again from those. */
#include "base/fail.h"
#include "game/game.h"
#include "input/raw.h"
#include "view/bindings.h"
#include "view/raw_controls.h"

#include <samerun/picture.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TOUCHES 10

/* Of a stick's travel. Worn sticks rest off centre, and few reach their rim all the way round. */
#define DEAD_ZONE 0.2f
#define FULL_ZONE 0.95f
/* How far an analogue control must move past half a step before its axis follows. */
#define SLACK 0.06f
/* A stick that works a button presses it above one level, and lets go below the other. */
#define PRESS_LEVEL 0.5f
#define RELEASE_LEVEL 0.35f
/* The drag stick's radius, as a share of the screen's shorter side. */
#define DRAG_RADIUS 0.13f
#define ROUNDING_PX 2.0f

typedef struct held_touch {
    bool down;
    int32_t id;
    bool on_region, on_right_half, drags;
    int32_t channel, value; /* of its region */
} held_touch;

struct sr_controls {
    sr_controls_sink sink;
    void *user;
    int players, input_count;
    int32_t steps[SR_MAX_INPUTS];
    int values[SR_MAX_PLAYERS][SR_MAX_INPUTS];
    sr_binding *bindings;
    size_t binding_count;
    held_touch touches[MAX_TOUCHES];
    sr_drag_stick stick;
    sr_point stick_screen_px; /* the size of the screen that the stick is measured on */
    sr_raw_controls raw;      /* its sink is NULL unless the game has raw input */
};

sr_controls *sr_controls_create(const sr_game *game, sr_controls_sink sink, void *user,
                                sr_error *error) {
    size_t count;
    if (!sr_bindings_parse(game, NULL, &count, error)) {
        return NULL;
    }
    sr_controls *controls = calloc(1, sizeof *controls);
    sr_binding *bindings = calloc(count + 1, sizeof *bindings);
    if (!controls || !bindings) {
        free(controls);
        free(bindings);
        (void)sr_fail_memory(error);
        return NULL;
    }
    sr_bindings_parse(game, bindings, &controls->binding_count, error);
    controls->bindings = bindings;
    controls->sink = sink;
    controls->user = user;
    if (sr_game_is_raw(game)) {
        controls->raw.sink = sink;
        controls->raw.user = user;
        return controls;
    }
    controls->players = game->players ? (int)game->players : 1;
    for (int i = 0; i < SR_MAX_INPUTS && game->inputs[i].name; i++) {
        controls->steps[controls->input_count++] = game->inputs[i].steps;
    }
    return controls;
}

void sr_controls_destroy(sr_controls *controls) {
    if (controls) {
        free(controls->bindings);
        free(controls);
    }
}

bool sr_controls_are_raw(const sr_controls *controls) {
    return controls->raw.sink != NULL;
}

/* ---- From levels to inputs ---- */

static int quantise(float amount, int32_t steps, int present, float slack) {
    if (steps == 0) {
        return amount > (present ? RELEASE_LEVEL : PRESS_LEVEL);
    }
    float target = amount * (float)steps;
    bool at_stop = amount == 0 || fabsf(amount) == 1;
    if (!at_stop && fabsf(target - (float)present) < 0.5f + slack * (float)steps) {
        return present;
    }
    return (int)lroundf(target);
}

static int input_value(const sr_controls *controls, int player, int input) {
    for (int i = 0; i < MAX_TOUCHES; i++) {
        const held_touch *touch = &controls->touches[i];
        if (touch->down && touch->on_region && touch->channel == SR_PLAYER(player, input)) {
            return touch->value;
        }
    }
    float highest = 0;
    float lowest = 0;
    float slack = 0;
    for (size_t i = 0; i < controls->binding_count; i++) {
        const sr_binding *binding = &controls->bindings[i];
        if (binding->player == player && binding->input == input && binding->level != 0) {
            float push = binding->negative ? -binding->level : binding->level;
            highest = fmaxf(highest, push);
            lowest = fminf(lowest, push);
            slack = binding->family == SR_CONTROL_POSITION ? slack : SLACK;
        }
    }
    return quantise(highest + lowest, controls->steps[input], controls->values[player][input],
                    slack);
}

static void send_changes(sr_controls *controls, int64_t time_ns) {
    for (int player = 0; player < controls->players; player++) {
        for (int input = 0; input < controls->input_count; input++) {
            int value = input_value(controls, player, input);
            if (value != controls->values[player][input]) {
                controls->values[player][input] = value;
                controls->sink(controls->user, time_ns, SR_PLAYER(player, input), value);
            }
        }
    }
}

void sr_controls_resend(sr_controls *controls, int64_t time_ns) {
    if (sr_controls_are_raw(controls)) {
        sr_raw_controls_resend(&controls->raw, time_ns);
        return;
    }
    memset(controls->values, 0, sizeof controls->values);
    send_changes(controls, time_ns);
}

void sr_controls_release(sr_controls *controls, int64_t time_ns) {
    if (sr_controls_are_raw(controls)) {
        sr_raw_controls_release(&controls->raw, time_ns);
        return;
    }
    memset(controls->touches, 0, sizeof controls->touches);
    for (size_t i = 0; i < controls->binding_count; i++) {
        if (controls->bindings[i].family != SR_CONTROL_POSITION) {
            controls->bindings[i].level = 0;
        }
    }
    send_changes(controls, time_ns);
}

/* ---- Keys and gamepads ---- */

bool sr_controls_key(sr_controls *controls, int64_t time_ns, const char *code, bool down) {
    if (sr_controls_are_raw(controls)) {
        return sr_raw_controls_press(&controls->raw, time_ns, code, down);
    }
    bool used = false;
    for (size_t i = 0; i < controls->binding_count; i++) {
        sr_binding *binding = &controls->bindings[i];
        if (binding->family == SR_CONTROL_KEY && strcmp(binding->name, code) == 0) {
            binding->level = down;
            used = true;
        }
    }
    send_changes(controls, time_ns);
    return used;
}

bool sr_controls_type(sr_controls *controls, int64_t time_ns, const char *code,
                      uint32_t character) {
    if (sr_controls_are_raw(controls)) {
        sr_raw_controls_type(&controls->raw, time_ns, code, character);
    }
    return sr_controls_key(controls, time_ns, code, true);
}

void sr_controls_motion(sr_controls *controls, int64_t time_ns, float x, float y) {
    if (sr_controls_are_raw(controls)) {
        sr_raw_controls_motion(&controls->raw, time_ns, (sr_point){x, y});
    }
}

/* The dead zone is round, so that it bends no direction. */
static float stick_level(float x, float y, int direction) {
    float length = hypotf(x, y);
    if (!isfinite(length) || length <= DEAD_ZONE) {
        return 0;
    }
    float strength = fminf((length - DEAD_ZONE) / (FULL_ZONE - DEAD_ZONE), 1);
    const float along[] = {-x, x, -y, y};
    return fmaxf(along[direction] / length * strength, 0);
}

static void send_raw_pad(sr_raw_controls *raw, int64_t time_ns, const sr_pad *pad) {
    int sticks[4];
    for (int i = 0; i < 4; i++) {
        const float *stick = &pad->axes[i - i % 2];
        int backwards = 2 * (i % 2);
        float push = stick_level(stick[0], stick[1], backwards + 1) -
                     stick_level(stick[0], stick[1], backwards);
        sticks[i] = quantise(push, SR_RAW_STICK_STEPS, raw->axes[SR_RAW_STICK_X + i], SLACK);
    }
    sr_raw_controls_pad(raw, time_ns, pad->buttons, sticks);
}

void sr_controls_pad(sr_controls *controls, int64_t time_ns, int index, const sr_pad *pad) {
    if (sr_controls_are_raw(controls) && index == 0) {
        send_raw_pad(&controls->raw, time_ns, pad);
    }
    for (size_t i = 0; i < controls->binding_count; i++) {
        sr_binding *binding = &controls->bindings[i];
        if (binding->player != index) {
            continue;
        }
        if (binding->family == SR_CONTROL_PAD_BUTTON) {
            binding->level = (float)((pad->buttons >> binding->index) & 1);
        } else if (binding->family == SR_CONTROL_LEFT_STICK) {
            binding->level = stick_level(pad->axes[0], pad->axes[1], binding->index);
        } else if (binding->family == SR_CONTROL_RIGHT_STICK) {
            binding->level = stick_level(pad->axes[2], pad->axes[3], binding->index);
        }
    }
    send_changes(controls, time_ns);
}

/* ---- Pointers ---- */

static bool region_holds(const sr_shape *region, sr_point in_view) {
    sr_affine inverse;
    if (!sr_affine_invert(region->brush.transform, &inverse)) {
        return false;
    }
    sr_point at = sr_affine_apply(inverse, in_view);
    const sr_rect *box = &region->box;
    return at.x >= box->x && at.x < box->x + box->width && at.y >= box->y &&
           at.y < box->y + box->height;
}

static bool has_drag_bindings(const sr_controls *controls) {
    for (size_t i = 0; i < controls->binding_count; i++) {
        if (controls->bindings[i].family == SR_CONTROL_DRAG) {
            return true;
        }
    }
    return false;
}

bool sr_controls_drag_stick(const sr_controls *controls, sr_drag_stick *stick) {
    *stick = controls->stick;
    for (int i = 0; i < MAX_TOUCHES; i++) {
        if (controls->touches[i].down && controls->touches[i].drags) {
            return true;
        }
    }
    return false;
}

static sr_point screen_size(const sr_picture *picture) {
    return (sr_point){(float)picture->screen_width, (float)picture->screen_height};
}

static held_touch begin_touch(sr_controls *controls, const sr_touch *touch, sr_picture *picture) {
    held_touch held = {.down = true, .id = touch->id};
    held.on_right_half = touch->at_px.x >= (float)picture->screen_width / 2;

    sr_point in_view = sr_viewport_to_view(&picture->viewport, touch->at_px);
    sr_shape shape;
    while (sr_picture_next(picture, &shape)) {
        if (shape.kind == SR_SHAPE_REGION && region_holds(&shape, in_view)) {
            held.on_region = true;
            held.channel = shape.channel;
            held.value = shape.value;
        }
    }

    sr_drag_stick in_use;
    if (!held.on_region && has_drag_bindings(controls) &&
        !sr_controls_drag_stick(controls, &in_use)) {
        controls->stick_screen_px = screen_size(picture);
        float side_px = fminf(controls->stick_screen_px.x, controls->stick_screen_px.y);
        controls->stick = (sr_drag_stick){touch->at_px, touch->at_px, DRAG_RADIUS * side_px};
        held.drags = true;
    }
    return held;
}

/* A host may paint the same window with more or fewer pixels in the middle of a drag. That keeps
 * the screen's shape, but for rounding, and must not move the stick under the finger. */
static void follow_resolution(sr_controls *controls, sr_point screen_px) {
    sr_point before_px = controls->stick_screen_px;
    float scale = screen_px.x / before_px.x;
    if (scale > 0 && fabsf(before_px.y * scale - screen_px.y) <= ROUNDING_PX) {
        controls->stick.centre_px.x *= scale;
        controls->stick.centre_px.y *= scale;
        controls->stick.radius_px *= scale;
    }
    controls->stick_screen_px = screen_px;
}

/* A finger that passes the rim pulls the stick along, so turning round never takes a long way. */
static void drag_to(sr_drag_stick *stick, sr_point at_px) {
    float x = at_px.x - stick->centre_px.x;
    float y = at_px.y - stick->centre_px.y;
    float length = hypotf(x, y);
    if (length > stick->radius_px) {
        stick->centre_px.x = at_px.x - x / length * stick->radius_px;
        stick->centre_px.y = at_px.y - y / length * stick->radius_px;
    }
    stick->knob_px = at_px;
}

/* The touch with this id; failing that, a free slot for one that begins; else NULL. */
static held_touch *find_touch(sr_controls *controls, const sr_touch *touch) {
    held_touch *free_slot = NULL;
    for (int i = 0; i < MAX_TOUCHES; i++) {
        held_touch *held = &controls->touches[i];
        if (held->down && held->id == touch->id) {
            return held;
        }
        free_slot = held->down ? free_slot : held;
    }
    return touch->phase == SR_TOUCH_DOWN ? free_slot : NULL;
}

static float pointer_level(const sr_controls *controls, int index) {
    for (int i = 0; i < MAX_TOUCHES; i++) {
        const held_touch *touch = &controls->touches[i];
        if (touch->down && !touch->on_region && (index == 0 || index == 1 + touch->on_right_half)) {
            return 1;
        }
    }
    return 0;
}

static float drag_level(const sr_controls *controls, int direction) {
    sr_drag_stick stick;
    if (!sr_controls_drag_stick(controls, &stick)) {
        return 0;
    }
    return stick_level((stick.knob_px.x - stick.centre_px.x) / stick.radius_px,
                       (stick.knob_px.y - stick.centre_px.y) / stick.radius_px, direction);
}

static float position_level(const sr_viewport *viewport, sr_point at_px, int index) {
    sr_point at = sr_viewport_to_view(viewport, at_px);
    float share = index == 0 ? at.x / viewport->width : at.y / viewport->height;
    return fminf(fmaxf(2 * share - 1, -1), 1);
}

void sr_controls_touch(sr_controls *controls, int64_t time_ns, const sr_touch *touch,
                       sr_bytes list) {
    sr_picture picture;
    bool placed =
        sr_picture_open(&picture, list) && isfinite(touch->at_px.x) && isfinite(touch->at_px.y);
    if (sr_controls_are_raw(controls)) {
        sr_point at = placed ? sr_viewport_to_view(&picture.viewport, touch->at_px) : touch->at_px;
        sr_raw_controls_touch(&controls->raw, time_ns, touch, placed ? &at : NULL);
        return;
    }
    held_touch *held = find_touch(controls, touch);
    if (held && touch->phase == SR_TOUCH_UP) {
        held->down = false;
    } else if (held && placed && touch->phase == SR_TOUCH_DOWN) {
        held->down = false;
        *held = begin_touch(controls, touch, &picture);
    } else if (held && placed && held->drags) {
        follow_resolution(controls, screen_size(&picture));
        drag_to(&controls->stick, touch->at_px);
    }

    bool points = placed && touch->phase != SR_TOUCH_UP && !(held && held->on_region);
    for (size_t i = 0; i < controls->binding_count; i++) {
        sr_binding *binding = &controls->bindings[i];
        if (binding->family == SR_CONTROL_POINTER) {
            binding->level = pointer_level(controls, binding->index);
        } else if (binding->family == SR_CONTROL_DRAG) {
            binding->level = drag_level(controls, binding->index);
        } else if (binding->family == SR_CONTROL_POSITION && points) {
            binding->level = position_level(&picture.viewport, touch->at_px, binding->index);
        }
    }
    send_changes(controls, time_ns);
}
