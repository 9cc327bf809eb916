/* What the player paints over a game: cards, the viewer's bar, and lists of text. */
#ifndef APP_DESKTOP_PANELS_H
#define APP_DESKTOP_PANELS_H

#include <cairo.h>
#include <samerun/controls.h>
#include <samerun/run.h>

/* Dims the picture, and centres a heading with `text` under it, wrapped and broken at newlines. */
void panel_card(cairo_surface_t *surface, const char *heading, const char *text);

/* Lines of text in the top left corner. */
void panel_note(cairo_surface_t *surface, const char *text);

/* A bar along the bottom, filled to `share`, with a label. */
void panel_bar(cairo_surface_t *surface, double share, const char *label);

/* The share of that bar at a pixel, and whether the pixel is on it. */
bool panel_bar_at(cairo_surface_t *surface, sr_point at_px, double *share);

/* The state's values down the right side, from the `*first`th, which is held within the list. */
void panel_fields(cairo_surface_t *surface, sr_run *run, int *first);

void panel_stick(cairo_surface_t *surface, const sr_drag_stick *stick);

#endif
