/* An SDL2 program whose seed chooses one scene. Each reports what it has seen, for the test. */
#ifndef PROBE_SCENES_H
#define PROBE_SCENES_H

#include <samerun/program.h>

#include <SDL.h>

#define WIDTH 64
#define HEIGHT 48

extern SDL_Window *window;

/* Counts a check that has failed, and names its line. */
#define CHECK(condition) check(condition, __LINE__)
void check(int holds, int line);

void compare_renderers(void);
void stretch_a_texture(void);
void draw_on_the_surface(void);
void share_as_on_linux(void);

/* In another file than the loop that waits for them, so that they stay calls. */
int get_count(void);
Uint32 add_to_count(Uint32 interval, void *unused);

#endif
