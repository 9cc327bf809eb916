/* A game's sounds as the window's speaker plays them: stereo, at the device's sample rate. */
#ifndef APP_DESKTOP_CLIPS_H
#define APP_DESKTOP_CLIPS_H

#include <samerun/game.h>

typedef struct clip {
    float *samples; /* left and right in turn; free them with SDL_free */
    size_t frames;
} clip;

/* Each has no frames if it is silent or can't be read. */
clip clip_of_asset(const sr_asset *asset, int sample_rate);
clip clip_of_cue(const sr_game *game, int kind, int sample_rate);

#endif
