/* A game whose one circle moves a pixel a tick while Space is held, and a play around it. */
#ifndef TESTS_PLAY_MOVER_H
#define TESTS_PLAY_MOVER_H

#include <samerun/samerun.h>

#define MS INT64_C(1000000)

enum {
    MOVER_TICKS = 300
};

extern const sr_game mover_game;

typedef struct rig {
    sr_play *play;
    sr_run *run;
    int64_t now_ns;
} rig;

/* At the title. */
rig rig_open(const sr_game *game, sr_run_ahead_mode run_ahead);
void rig_close(rig *r);

/* Presses a key as a host does, and returns what the play said of it. */
sr_press rig_press(rig *r, const char *code);

/* Lets time pass in frames of 10 ms. */
void rig_wait(rig *r, int64_t ms);

/* The circle's x in a draw list. */
float circle_x(sr_bytes list);

/* That of the play's picture. */
float rig_shown_x(rig *r);

/* A whole run in which Space is held. Destroy it. */
sr_run *mover_whole_run(void);

#endif
