#ifdef __wasm__

#include "events.h"

#include "input/raw.h"

/* Holds a tick in which every button is let go, several times over. */
#define TEXT_BYTES 32768

static const struct {
    const char *name;
    int32_t steps;
    const char *controls, *negative_controls;
} raw_inputs[] = {SR_RAW_INPUTS(NULL)};

static sr_raw_state state;
static char text[TEXT_BYTES];
static size_t length;

/* Not printf, which would double the size of browser.wasm. */
static void put(const char *piece) {
    for (; *piece && length + 1 < sizeof text; piece++) {
        text[length++] = *piece;
    }
    text[length] = '\0';
}

static void put_digits(uint32_t number) {
    if (number >= 10) {
        put_digits(number / 10);
    }
    put((char[]){(char)('0' + number % 10), '\0'});
}

static void put_number(int32_t number) {
    put(number < 0 ? ",-" : ",");
    put_digits(number < 0 ? 0u - (uint32_t)number : (uint32_t)number);
}

static void put_name(const char *before, const char *name) {
    put(before);
    put("\"");
    put(name ? name : "");
    put("\"");
}

static void put_event(void *user, const sr_raw_event *event) {
    (void)user;
    put(length == 0 ? "[[" : ",[");
    put_digits(event->kind);
    put_name(",", event->name);
    const int32_t numbers[] = {event->index, event->down, event->repeat, (int32_t)event->character,
                               event->x,     event->y};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        put_number(numbers[i]);
    }
    put("]");
}

void events_reset(void) {
    state = (sr_raw_state){0};
}

const char *events_of_step(const uint8_t *request, size_t size, uint32_t rate) {
    static sr_inputs inputs = {.players = 1, .input_count = SR_RAW_INPUT_COUNT, .raw = true};
    sr_reader in = sr_reader_over((sr_bytes){request, size});
    sr_get_u8(&in);
    sr_inputs_read(&inputs, &in);
    length = 0;
    sr_raw_read(&state, &inputs, rate, put_event, NULL);
    put(length > 0 ? "]" : "");
    return text;
}

const char *events_describe(void) {
    length = 0;
    put("{\"inputs\":");
    for (size_t i = 0; i < SR_RAW_INPUT_COUNT; i++) {
        put_name(i == 0 ? "[[" : ",[", raw_inputs[i].name);
        put_number(raw_inputs[i].steps);
        put("]");
    }
    put("],\"buttons\":");
    for (size_t i = 0; i < SR_RAW_BUTTONS; i++) {
        put_name(i == 0 ? "[" : ",", sr_raw_buttons[i].name);
    }
    put("]}");
    return text;
}

#endif
