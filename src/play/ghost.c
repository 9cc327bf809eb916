#include "play/ghost.h"

#include "run/seek.h"

#include <samerun/picture.h>

void sr_ghost_set(sr_ghost *ghost, sr_bytes replay) {
    sr_ghost_free(ghost);
    if (replay.size > 0) {
        sr_put_raw(&ghost->replay, replay.data, replay.size);
    }
}

void sr_ghost_free(sr_ghost *ghost) {
    sr_run_destroy(ghost->run);
    sr_frame_destroy(ghost->frame);
    sr_writer_free(&ghost->replay);
    *ghost = (sr_ghost){0};
}

static bool has_place_for_ghost(sr_bytes list) {
    sr_picture picture;
    sr_shape shape;
    for (bool open = sr_picture_open(&picture, list); open && sr_picture_next(&picture, &shape);) {
        if (shape.kind == SR_SHAPE_GHOST) {
            return true;
        }
    }
    return false;
}

sr_bytes sr_ghost_draw(sr_ghost *ghost, const sr_game *game, sr_bytes list, uint32_t tick,
                       sr_screen screen) {
    /* A second instance of a large game is dear, so one that never shows a ghost gets none. */
    if (ghost->replay.size > 0 && has_place_for_ghost(list)) {
        ghost->run = sr_run_open(game, ghost->replay.data, ghost->replay.size, NULL);
        if (ghost->run) {
            sr_run_forgo_keyframes(ghost->run);
        }
        ghost->frame = sr_frame_create();
        sr_writer_clear(&ghost->replay);
    }
    if (!ghost->run || !ghost->frame) {
        return (sr_bytes){0};
    }
    while (sr_run_tick(ghost->run) < tick && sr_run_step(ghost->run)) {
    }
    uint32_t own_tick = sr_run_tick(ghost->run);
    if (own_tick < tick) {
        screen.after_seconds += ((float)(tick - own_tick - 1) + screen.blend) / (float)game->rate;
        screen.blend = 1;
    } else if (own_tick > tick) {
        screen.blend = 0; /* the live run was ahead, and is now shown at its present */
    }
    screen.ghost = true;
    return sr_frame_draw(ghost->frame, ghost->run, &screen, NULL);
}
