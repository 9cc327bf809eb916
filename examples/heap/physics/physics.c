#include "physics.h"

#include <math.h>
#include <stdlib.h>

#ifndef PHYSICS_SUBSTEPS
#define PHYSICS_SUBSTEPS 1
#endif
#define BOUNCE 0.8f

world *world_create(float width, float gravity) {
    world *space = malloc(sizeof *space);
    if (!space) {
        abort();
    }
    *space = (world){.width = width, .gravity = gravity};
    return space;
}

void world_destroy(world *space) {
    if (space) {
        free(space->bodies);
        free(space);
    }
}

body *world_add(world *space, body added) {
    if (space->count == space->capacity) {
        space->capacity = 2 * space->capacity + 8;
        body *grown = realloc(space->bodies, (size_t)space->capacity * sizeof *grown);
        if (!grown) {
            abort();
        }
        space->bodies = grown;
    }
    added.id = space->next_id++;
    space->bodies[space->count] = added;
    return &space->bodies[space->count++];
}

void world_remove(world *space, int32_t index) {
    space->bodies[index] = space->bodies[--space->count];
}

static void move(const world *space, body *ball, float seconds) {
    ball->vy += space->gravity * seconds;
    ball->x += ball->vx * seconds;
    ball->y += ball->vy * seconds;
    if (ball->x < ball->radius) {
        ball->vx = fabsf(ball->vx);
    } else if (ball->x > space->width - ball->radius) {
        ball->vx = -fabsf(ball->vx);
    }
}

/* Ties go by id: C libraries leave equal elements in different orders. */
static int by_top(const void *left, const void *right) {
    const body *a = left;
    const body *b = right;
    float top_a = a->y - a->radius;
    float top_b = b->y - b->radius;
    if (top_a != top_b) {
        return top_a < top_b ? -1 : 1;
    }
    return a->id - b->id;
}

/* sqrtf, unlike sinf or hypotf, gives the same bits everywhere. */
static void collide(body *a, body *b) {
    float dx = b->x - a->x;
    float dy = b->y - a->y;
    float distance = sqrtf(dx * dx + dy * dy);
    float closing = (a->vx - b->vx) * dx + (a->vy - b->vy) * dy;
    if (distance >= a->radius + b->radius || closing <= 0) {
        return;
    }
    float push = (1 + BOUNCE) * closing / (distance * distance * (float)(a->moves + b->moves));
    a->vx -= push * dx * (float)a->moves;
    a->vy -= push * dy * (float)a->moves;
    b->vx += push * dx * (float)b->moves;
    b->vy += push * dy * (float)b->moves;
    a->touched = b->touched = 1;
}

/* Sorted from the top down, each body need only meet those that start above its bottom. */
static void collide_all(world *space) {
    qsort(space->bodies, (size_t)space->count, sizeof *space->bodies, by_top);
    body *end = space->bodies + space->count;
    for (body *a = space->bodies; a < end; a++) {
        for (body *b = a + 1; b < end && b->y - b->radius < a->y + a->radius; b++) {
            if (a->moves || b->moves) {
                collide(a, b);
            }
        }
    }
}

void world_step(world *space, float seconds) {
    for (int substep = 0; substep < PHYSICS_SUBSTEPS && space->count > 0; substep++) {
        for (int32_t i = 0; i < space->count; i++) {
            if (space->bodies[i].moves) {
                move(space, &space->bodies[i], seconds / PHYSICS_SUBSTEPS);
            }
        }
        collide_all(space);
    }
}
