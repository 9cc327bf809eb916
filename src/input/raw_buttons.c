/* The keys and buttons of raw input. Replays hold their numbers, so the table only grows at its
 * end. The first 64, which are those that games use most, take one byte. */
#include "input/raw.h"

// clang-format off
#define KEY(name, usage, typed) {name, SR_RAW_KEY, usage, typed}
#define MOUSE(name, index) {name, SR_RAW_MOUSE_BUTTON, index, ""}
#define WHEEL(name, direction) {name, SR_RAW_WHEEL, direction, ""}
#define TOUCH(name, pointer) {name, SR_RAW_TOUCH, pointer, ""}
#define PAD(name, index) {name, SR_RAW_PAD_BUTTON, index, ""}

const sr_raw_button sr_raw_buttons[SR_RAW_BUTTONS] = {
    {NULL, SR_RAW_KEY, 0, ""}, KEY("KeyA", 4, "aA"), KEY("KeyB", 5, "bB"), KEY("KeyC", 6, "cC"),
    KEY("KeyD", 7, "dD"), KEY("KeyE", 8, "eE"), KEY("KeyF", 9, "fF"), KEY("KeyG", 10, "gG"),
    KEY("KeyH", 11, "hH"), KEY("KeyI", 12, "iI"), KEY("KeyJ", 13, "jJ"), KEY("KeyK", 14, "kK"),
    KEY("KeyL", 15, "lL"), KEY("KeyM", 16, "mM"), KEY("KeyN", 17, "nN"), KEY("KeyO", 18, "oO"),
    KEY("KeyP", 19, "pP"), KEY("KeyQ", 20, "qQ"), KEY("KeyR", 21, "rR"), KEY("KeyS", 22, "sS"),
    KEY("KeyT", 23, "tT"), KEY("KeyU", 24, "uU"), KEY("KeyV", 25, "vV"), KEY("KeyW", 26, "wW"),
    KEY("KeyX", 27, "xX"), KEY("KeyY", 28, "yY"), KEY("KeyZ", 29, "zZ"), KEY("Digit1", 30, "1!"),
    KEY("Digit2", 31, "2@"), KEY("Digit3", 32, "3#"), KEY("Digit4", 33, "4$"),
    KEY("Digit5", 34, "5%"), KEY("Digit6", 35, "6^"), KEY("Digit7", 36, "7&"),
    KEY("Digit8", 37, "8*"), KEY("Digit9", 38, "9("), KEY("Digit0", 39, "0)"),
    KEY("ArrowRight", 79, ""), KEY("ArrowLeft", 80, ""), KEY("ArrowDown", 81, ""),
    KEY("ArrowUp", 82, ""), KEY("Space", 44, "  "), KEY("Enter", 40, ""), KEY("Escape", 41, ""),
    KEY("Tab", 43, ""), KEY("ControlLeft", 224, ""), KEY("ShiftLeft", 225, ""),
    KEY("AltLeft", 226, ""), KEY("ControlRight", 228, ""), KEY("ShiftRight", 229, ""),
    KEY("Comma", 54, ",<"), KEY("Period", 55, ".>"), KEY("Slash", 56, "/?"), MOUSE("MouseLeft", 0),
    MOUSE("MouseRight", 2), TOUCH("Touch1", 1), TOUCH("Touch2", 2), TOUCH("Touch3", 3),
    TOUCH("Touch4", 4), TOUCH("Touch5", 5), PAD("PadA", 0), PAD("PadB", 1), PAD("PadX", 2),
    PAD("PadY", 3), PAD("PadL1", 4), PAD("PadR1", 5), PAD("PadL2", 6), PAD("PadR2", 7),
    PAD("PadBack", 8), PAD("PadStart", 9), PAD("PadL3", 10), PAD("PadR3", 11), PAD("PadUp", 12),
    PAD("PadDown", 13), PAD("PadLeft", 14), PAD("PadRight", 15), MOUSE("MouseMiddle", 1),
    MOUSE("MouseBack", 3), MOUSE("MouseForward", 4), WHEEL("WheelLeft", 0), WHEEL("WheelRight", 1),
    WHEEL("WheelUp", 2), WHEEL("WheelDown", 3), KEY("Backspace", 42, ""), KEY("Minus", 45, "-_"),
    KEY("Equal", 46, "=+"), KEY("BracketLeft", 47, "[{"), KEY("BracketRight", 48, "]}"),
    KEY("Backslash", 49, "\\|"), KEY("Semicolon", 51, ";:"), KEY("Quote", 52, "'\""),
    KEY("Backquote", 53, "`~"), KEY("CapsLock", 57, ""), KEY("F1", 58, ""), KEY("F2", 59, ""),
    KEY("F3", 60, ""), KEY("F4", 61, ""), KEY("F5", 62, ""), KEY("F6", 63, ""), KEY("F7", 64, ""),
    KEY("F8", 65, ""), KEY("F9", 66, ""), KEY("F10", 67, ""), KEY("F11", 68, ""),
    KEY("F12", 69, ""), KEY("PrintScreen", 70, ""), KEY("ScrollLock", 71, ""), KEY("Pause", 72, ""),
    KEY("Insert", 73, ""), KEY("Home", 74, ""), KEY("PageUp", 75, ""), KEY("Delete", 76, ""),
    KEY("End", 77, ""), KEY("PageDown", 78, ""), KEY("NumLock", 83, ""),
    KEY("NumpadDivide", 84, "//"), KEY("NumpadMultiply", 85, "**"), KEY("NumpadSubtract", 86, "--"),
    KEY("NumpadAdd", 87, "++"), KEY("NumpadEnter", 88, ""), KEY("Numpad1", 89, "1"),
    KEY("Numpad2", 90, "2"), KEY("Numpad3", 91, "3"), KEY("Numpad4", 92, "4"),
    KEY("Numpad5", 93, "5"), KEY("Numpad6", 94, "6"), KEY("Numpad7", 95, "7"),
    KEY("Numpad8", 96, "8"), KEY("Numpad9", 97, "9"), KEY("Numpad0", 98, "0"),
    KEY("NumpadDecimal", 99, "."), KEY("IntlBackslash", 100, "\\|"), KEY("ContextMenu", 101, ""),
    KEY("NumpadEqual", 103, "=="), KEY("IntlRo", 135, ""), KEY("IntlYen", 137, ""),
    KEY("MetaLeft", 227, ""), KEY("AltRight", 230, ""), KEY("MetaRight", 231, ""),
};
// clang-format on

uint32_t sr_raw_find(const char *name) {
    for (uint32_t i = 1; i < SR_RAW_BUTTONS && sr_raw_buttons[i].name; i++) {
        if (strcmp(sr_raw_buttons[i].name, name) == 0) {
            return i;
        }
    }
    return 0;
}

uint32_t sr_raw_find_index(sr_raw_kind kind, int32_t index) {
    for (uint32_t i = 1; i < SR_RAW_BUTTONS && sr_raw_buttons[i].name; i++) {
        if (sr_raw_buttons[i].kind == kind && sr_raw_buttons[i].index == index) {
            return i;
        }
    }
    return 0;
}

int sr_raw_pointer_of(uint32_t button) {
    sr_raw_kind kind = button < SR_RAW_BUTTONS ? sr_raw_buttons[button].kind : SR_RAW_KEY;
    if (kind == SR_RAW_TOUCH) {
        return sr_raw_buttons[button].index;
    }
    return kind == SR_RAW_MOUSE_BUTTON || kind == SR_RAW_WHEEL ? 0 : -1;
}

bool sr_raw_is_shifted(const bool held[SR_RAW_BUTTONS]) {
    return held[sr_raw_find("ShiftLeft")] || held[sr_raw_find("ShiftRight")];
}
