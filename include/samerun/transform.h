/* A transform tree. Nodes are plain values that point to their parents, so `draw` builds the few
 * that it needs on the stack, every frame. The root's parent is the view. */
#ifndef SAMERUN_TRANSFORM_H
#define SAMERUN_TRANSFORM_H

#include <samerun/draw.h>

SR_BEGIN_DECLS

/* Ancestors past this many are ignored, which also ends a chain that loops. */
#define SR_MAX_NODE_DEPTH 32

/* Start one with sr_node_make. Its own space has its origin at its anchor; its children and its
 * mask live there. The anchor is both what `position` places and what the node turns about. To
 * place by one point and turn about another, wrap the node in a parent. */
typedef struct sr_node {
    const char *name;
    const struct sr_node *parent;
    sr_point position; /* in the parent's space */
    sr_point scale;
    float rotation;       /* in radians, clockwise; it applies after the scale */
    const char *sprite;   /* a PNG of sr_game.assets; NULL for a mere container */
    sr_rect source;       /* the part of it to draw, in its pixels; all zeros for the whole */
    sr_point size;        /* of the sprite, in the node's own space */
    sr_point anchor;      /* as a share of the size: (0.5, 1) is the middle of the bottom edge */
    const sr_point *mask; /* a polygon that clips the node and its descendants; NULL for none */
    int mask_count;
    bool mask_out; /* the polygon is what is hidden, and not what shows */
} sr_node;

/* A node at `position`, at scale 1. `name` and `parent`, which may be NULL, must outlive it. */
SR_API sr_node sr_node_make(const char *name, const sr_node *parent, sr_point position);

/* A node that shows `sprite`, and is named after it, with its anchor at the parent's origin. */
SR_API sr_node sr_node_sprite(const char *sprite, const sr_node *parent, sr_point size,
                              sr_point anchor);

/* The transform from the node's own space to the view. */
SR_API sr_affine sr_node_transform(const sr_node *node);

/* Where its sprite lies in its own space. */
SR_API sr_rect sr_node_box(const sr_node *node);

/* Whether a point of the view passes the masks of the node and of all its ancestors. */
SR_API bool sr_node_shows(const sr_node *node, sr_point point);

/* Pushes, then makes what follows draw in the node's space and under those masks, until
 * sr_draw_pop. It applies the whole chain, so call it from the view's space: never inside another.
 */
SR_API void sr_node_enter(sr_frame *frame, const sr_node *node);

/* Draws the node's sprite, if it has one. Call it from the view's space too. */
SR_API void sr_node_draw(sr_frame *frame, const sr_node *node);

/* Writes the chain from the root to the node, a line each, with where each lands in the view:
 *
 *     cannon at 100.0, 50.0 -> 100.0, 50.0
 *       barrel at 10.0, 0.0 turn -45.0 deg -> 110.0, 50.0
 *
 * The text is cut to `size` bytes with its NUL. Returns `text`. */
SR_API const char *sr_node_describe(const sr_node *node, char *text, size_t size);

SR_END_DECLS

#endif
