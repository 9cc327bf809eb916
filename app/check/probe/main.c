/* The probe: plays the game that it is linked with, once. See protocol.h. */
#include "probe.h"

extern const sr_game *const sr_module_game;

int main(int argc, char **argv) {
    (void)argc;
    return sr_probe_main(sr_module_game, argv);
}
