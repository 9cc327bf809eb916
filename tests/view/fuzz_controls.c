/* Any text as the names of controls: it is refused, or works only its own input. */
#include <samerun/controls.h>

#include <stdlib.h>
#include <string.h>

enum {
    PLAYERS = 3,
    STEPS = 5
};

static void check_change(void *user, int64_t time_ns, int channel, int value) {
    (void)user;
    (void)time_ns;
    if (channel % SR_MAX_INPUTS != 0 || channel >= SR_PLAYER(PLAYERS, 0) || abs(value) > STEPS) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *names = calloc(size + 1, 1);
    if (!names) {
        return 0;
    }
    memcpy(names, data, size);
    sr_game game = {.players = PLAYERS, .inputs = {{"move", STEPS, names, names + size / 2}}};
    sr_error error;
    sr_controls *controls = sr_controls_create(&game, check_change, NULL, &error);
    if (controls) {
        sr_controls_key(controls, 0, names, true);
        sr_controls_pad(controls, 0, (int)(size % 4), &(sr_pad){UINT32_MAX, {1, -1, 0.5f, 0}});
        sr_controls_release(controls, 0);
    }
    sr_controls_destroy(controls);
    free(names);
    return 0;
}
