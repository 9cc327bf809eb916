/* A small physics library of circles, with floats and a heap. It knows nothing of Samerun. */
#ifndef PHYSICS_H
#define PHYSICS_H

#include <stdint.h>

typedef struct body {
    int32_t id;
    int32_t moves;
    int32_t touched; /* set by a collision */
    float x, y, vx, vy, radius;
} body;

/* Walls stand at x = 0 and x = width. */
typedef struct world {
    float width, gravity;
    int32_t next_id, count, capacity;
    body *bodies;
} world;

world *world_create(float width, float gravity);
void world_destroy(world *space);

/* Gives the body its id. Adding, removing and stepping all move bodies about in `bodies`. */
body *world_add(world *space, body added);
void world_remove(world *space, int32_t index);
void world_step(world *space, float seconds);

#endif
