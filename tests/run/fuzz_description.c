/* A module may say anything of its game, and hold anything in its state. */
#include "toy.h"

#include "game/guest.h"
#include "state/layout.h"
#include "state/values.h"

#include <stdlib.h>

enum {
    MAX_STATE_BYTES = 1 << 16
};

static bool accept_value(void *user, const sr_value *value) {
    (void)user;
    return value->path[0] != '\0';
}

static void walk_state(const sr_schema *schema, uint8_t filling) {
    uint8_t *state = malloc(schema->size);
    sr_layout layout = {0};
    sr_writer saved = {0};
    memset(state, filling, schema->size);
    if (!sr_layout_build(&layout, schema, NULL)) {
        abort();
    }
    sr_layout_save(&layout, state, &saved, NULL);
    sr_schema_visit(schema, state, accept_value, NULL);
    sr_writer_free(&saved);
    sr_layout_free(&layout);
    free(state);
}

/* The input is a list of differences from a true description, so that the empty one is valid. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sr_guest *instance;
    instance = instance ? instance : sr_guest_create(&toy_game, NULL, NULL);
    sr_bytes reply = copy_of(sr_guest_call(instance, SR_OP_DESCRIBE, (sr_bytes){0}));
    for (size_t i = 0; i + 2 < size; i += 3) {
        ((uint8_t *)reply.data)[(data[i] << 8 | data[i + 1]) % reply.size] = data[i + 2];
    }
    const sr_bytes replies[] = {reply, {data, size}};
    for (size_t i = 0; i < 2; i++) {
        sr_description *description = sr_description_read(replies[i], NULL);
        const sr_schema *schema = description ? description->game.schema : NULL;
        if (schema && schema->size <= MAX_STATE_BYTES) {
            walk_state(schema, size % 4);
        }
        sr_description_destroy(description);
    }
    free((void *)reply.data);
    return 0;
}
