/* The names of controls, parsed. */
#ifndef SR_VIEW_BINDINGS_H
#define SR_VIEW_BINDINGS_H

#include <samerun/controls.h>

#define SR_CONTROL_NAME_SIZE 24

/* Each family, and what a binding's `index` means in it. */
typedef enum sr_control_family {
    SR_CONTROL_KEY,
    SR_CONTROL_POINTER,     /* 0 anywhere, 1 the left half, 2 the right half */
    SR_CONTROL_POSITION,    /* 0 x, 1 y */
    SR_CONTROL_DRAG,        /* a direction: 0 left, 1 right, 2 up, 3 down */
    SR_CONTROL_PAD_BUTTON,  /* its bit */
    SR_CONTROL_LEFT_STICK,  /* a direction */
    SR_CONTROL_RIGHT_STICK, /* a direction */
    SR_CONTROL_FAMILIES
} sr_control_family;

/* One control on one input of one player. */
typedef struct sr_binding {
    sr_control_family family;
    int index;
    char name[SR_CONTROL_NAME_SIZE];
    int player, input;
    bool negative;
    float level; /* how far it is pushed: 0 to 1, or -1 to 1 for a position */
} sr_binding;

/* Finds the game's bindings and counts them. `bindings` is NULL, or has room for all. */
bool sr_bindings_parse(const sr_game *game, sr_binding *bindings, size_t *count, sr_error *error);

#endif
