/* The glue that `samerun build` links into every game: what wasm.c and native.c both export. */
#ifndef SR_GUEST_MODULE_H
#define SR_GUEST_MODULE_H

#include "game/guest.h"

/* Defined by SR_GAME. */
extern const sr_game *const sr_module_game;

/* One run. It starts as zeros. */
typedef struct sr_module {
    sr_guest *guest; /* NULL for a game that breaks a rule */
    sr_frame *frame; /* made on the first draw, so that verifying never pays for it */
    sr_error error;
    uint8_t refusal[sizeof(sr_error)];
} sr_module;

/* `memory` is as for sr_guest_create. A failure becomes the reply to every request. */
void sr_module_start(sr_module *module, const sr_game *game, void *memory);
void sr_module_stop(sr_module *module);

/* The reply lasts until the next. */
sr_bytes sr_module_answer(sr_module *module, sr_op op, sr_bytes request);

#endif
