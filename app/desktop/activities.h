/* The things that the player does. Each returns when the window is closed. */
#ifndef APP_DESKTOP_ACTIVITIES_H
#define APP_DESKTOP_ACTIVITIES_H

#include "desktop/stage.h"

bool play_game(stage *s, sr_error *error);
bool play_matches(stage *s, sr_error *error);
bool view_replay(stage *s, const char *path, sr_error *error);

#endif
