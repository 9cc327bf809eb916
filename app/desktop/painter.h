/* Paints draw lists with cairo, whose model is Canvas 2D's: the picture is the browser's. */
#ifndef APP_DESKTOP_PAINTER_H
#define APP_DESKTOP_PAINTER_H

#include "desktop/sprites.h"

/* Covers the whole surface. `ghost` is the list of a ghost, or empty. */
void paint_list(cairo_surface_t *surface, sr_bytes list, sr_bytes ghost, sprites *images);

void set_color(cairo_t *pen, sr_color color, double alpha);

/* Adds a box with round corners to the path. */
void trace_box(cairo_t *pen, sr_rect box, double radius);

#endif
