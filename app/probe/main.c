/* The probe: plays the game that it is linked with, once. See protocol.h. */
#include "probe.h"

extern const sr_game *const sr_module_game;

static void describe(const sr_game *game) {
    uint64_t abilities = game->draw ? SR_PROBE_DRAWS : 0;
    if (game->schema) {
        abilities |= SR_PROBE_HAS_SCHEMA | SR_PROBE_SAVES;
    } else if (game->save && game->load) {
        abilities |= SR_PROBE_SAVES;
    }
    sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_GAME, .name = game->name, .bits = abilities});
    for (int i = 0; i < SR_MAX_PILOTS && game->pilots[i].name; i++) {
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_PILOT, .name = game->pilots[i].name});
    }
}

int main(int argc, char **argv) {
    (void)argc;
    sr_probe_settings_take(argv);
    const char *out = sr_probe_setting("out");
    if (!out || !sr_probe_output_open(out)) {
        return 2;
    }
    sr_probe.stack_top = __builtin_frame_address(0);
    if (sr_probe_setting("describe")) {
        describe(sr_module_game);
    } else {
        /* Moves everything below it on the stack. */
        volatile char shift[sr_probe_setting("addresses") ? 4112 : 1];
        shift[0] = 0;
        sr_probe_play(sr_probe_hook(sr_module_game));
        (void)shift[0];
    }
    sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_DONE});
    sr_probe_output_flush();
    return 0;
}
