/* Three ways to show more of the world, and a check that thin things survive them. */
#ifndef SAMERUN_ZOOM_H
#define SAMERUN_ZOOM_H

#include <samerun/viewport.h>

SR_BEGIN_DECLS

/* How much is shown, and how large. A number that is not positive counts as 1. */
typedef struct sr_scene {
    sr_point size;  /* of the view: pass it to sr_frame_view */
    sr_point scale; /* view units a world unit */
} sr_scene;

typedef enum sr_zoom {
    SR_ZOOM_UNIFORM = 0,    /* the world shrinks both ways; a HUD keeps its size */
    SR_ZOOM_X_ONLY = 1,     /* the world is squeezed sideways; heights stay, circles do not */
    SR_ZOOM_WIDER_SCENE = 2 /* the view widens: into a screen's spare width, then all shrinks */
} sr_zoom;

typedef struct sr_visibility {
    float thickness_px; /* on the screen, in the direction that is scaled down most */
    bool visible;       /* at least one pixel */
    float boost;        /* how many times thicker to draw it so that it is; 1 if it is already */
} sr_visibility;

/* The scene that shows 1 / `amount` times the width of world: 0.5 shows twice as much. */
SR_API sr_scene sr_zoom_scene(sr_scene scene, sr_zoom zoom, float amount);

/* What becomes of a feature that is `feature_px` thick in art that is drawn at `atlas_scale` world
 * units a pixel, once the scene is zoomed and fitted to a screen of `screen_px`. */
SR_API sr_visibility sr_zoom_check(sr_scene scene, sr_point screen_px, float feature_px,
                                   float atlas_scale);

SR_END_DECLS

#endif
