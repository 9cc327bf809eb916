#include "view/bindings.h"

#include "base/fail.h"
#include "game/game.h"

#include <string.h>

#define DEFAULT_CONTROLS "Space Pointer PadA"

/* The names of each family, in the order of their indices. Each is followed by a space. */
static const char *const family_names[SR_CONTROL_FAMILIES] = {
    [SR_CONTROL_KEY] =
        "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR "
        "KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 "
        "Digit7 Digit8 Digit9 Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 "
        "Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal "
        "NumpadEnter ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Backspace Insert "
        "Delete Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft "
        "AltRight Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma "
        "Period Slash ",
    [SR_CONTROL_POINTER] = "Pointer PointerLeft PointerRight ",
    [SR_CONTROL_POSITION] = "PointerX PointerY ",
    [SR_CONTROL_DRAG] = "DragLeft DragRight DragUp DragDown ",
    [SR_CONTROL_PAD_BUTTON] = ("PadA PadB PadX PadY PadL1 PadR1 PadL2 PadR2 PadBack PadStart PadL3 "
                               "PadR3 PadUp PadDown PadLeft PadRight "),
    [SR_CONTROL_LEFT_STICK] = "StickLeft StickRight StickUp StickDown ",
    [SR_CONTROL_RIGHT_STICK] = "RightStickLeft RightStickRight RightStickUp RightStickDown ",
};

static bool identify(const char *name, size_t length, sr_binding *binding) {
    for (int family = 0; family < SR_CONTROL_FAMILIES; family++) {
        const char *known = family_names[family];
        for (int index = 0; *known; index++) {
            size_t known_length = strcspn(known, " ");
            if (known_length == length && memcmp(known, name, length) == 0) {
                binding->family = (sr_control_family)family;
                binding->index = index;
                memcpy(binding->name, name, length);
                binding->name[length] = '\0';
                return true;
            }
            known += known_length + 1;
        }
    }
    return false;
}

static bool fail_unknown(const char *input, const char *name, size_t length, sr_error *error) {
    sr_error_set(error, SR_ERROR_BAD_GAME,
                 "input \"%s\": \"%.*s\" is no control. Use a key code such as KeyW, Digit1, Space "
                 "or ArrowUp, or one of: ",
                 input, (int)(length < SR_CONTROL_NAME_SIZE ? length : SR_CONTROL_NAME_SIZE), name);
    for (int family = SR_CONTROL_POINTER; family < SR_CONTROL_FAMILIES; family++) {
        sr_error_append(error, "%s", family_names[family]);
    }
    return false;
}

typedef struct parser {
    const sr_game *game;
    int players;
    sr_binding *bindings;
    size_t count;
    sr_error *error;
} parser;

/* Without `|`, each player has the gamepad's controls, on a gamepad of their own. */
static void add_binding(parser *p, sr_binding binding, bool by_player) {
    bool for_all = !by_player && binding.family >= SR_CONTROL_PAD_BUTTON;
    int end = for_all ? p->players : binding.player + 1;
    for (; binding.player < end; binding.player++) {
        if (p->bindings) {
            p->bindings[p->count] = binding;
        }
        p->count++;
    }
}

static bool parse_names(parser *p, const char *text, int input, bool negative) {
    const char *input_name = p->game->inputs[input].name;
    bool by_player = text && strchr(text, '|');
    sr_binding binding = {.input = input, .negative = negative};
    while (text && *text) {
        size_t length = strcspn(text, " |");
        if (length == 0) {
            binding.player += *text == '|';
            text++;
            continue;
        }
        if (binding.player >= p->players) {
            return sr_fail(p->error, SR_ERROR_BAD_GAME,
                           "input \"%s\" has controls for player %d, but the game has only %d",
                           input_name, binding.player + 1, p->players);
        }
        if (!identify(text, length, &binding)) {
            return fail_unknown(input_name, text, length, p->error);
        }
        add_binding(p, binding, by_player);
        text += length;
    }
    return true;
}

bool sr_bindings_parse(const sr_game *game, sr_binding *bindings, size_t *count, sr_error *error) {
    if (game->players > SR_MAX_PLAYERS) {
        return sr_fail(error, SR_ERROR_BAD_GAME, "a game has at most %d players", SR_MAX_PLAYERS);
    }
    parser p = {game, game->players ? (int)game->players : 1, bindings, 0, error};
    for (int i = 0; !sr_game_is_raw(game) && i < SR_MAX_INPUTS && game->inputs[i].name; i++) {
        const sr_input_desc *input = &game->inputs[i];
        bool by_default = i == 0 && input->steps == 0 && !(input->controls && *input->controls);
        if (!parse_names(&p, by_default ? DEFAULT_CONTROLS : input->controls, i, false) ||
            !parse_names(&p, input->negative_controls, i, true)) {
            return false;
        }
    }
    *count = p.count;
    return true;
}
