/* The pack: all that a game's folder embeds in its .wasm. `samerun build` appends it after the link
 * (app/build/pack.c), above the linker's last page, so no compiler ever reads it and no address in
 * the code depends on it. It is read in place, and never written. */
#ifndef SR_GUEST_PACK_H
#define SR_GUEST_PACK_H

#include <samerun/game.h>

/* Each table ends with a NULL name. Bytes are aligned to 8, and followed by a NUL. */
typedef struct sr_pack {
    const sr_asset *assets;
    const sr_asset *data;   /* in the manifest's order */
    const sr_asset *files;  /* by absolute path, sorted; a folder's ends with a slash */
    const sr_asset *extras; /* whatever the game's kind has added */

    /* From the manifest, for kinds of game that have no descriptor. */
    const char *name;
    const char *entry; /* or NULL */
    uint32_t rules, rate;
    int argc;
    const char *const *argv; /* the name, the manifest's `args`, and NULL */
} sr_pack;

/* NULL in a module with a descriptor and nothing embedded. */
const sr_pack *sr_pack_get(void);

/* Call it once, before anything has grown the memory. */
void sr_pack_locate(void);

/* The entry of that name in one of the pack's tables, or NULL. */
const sr_asset *sr_pack_find(const sr_asset *table, const char *name);

/* Called before the descriptor is first read, and before any constructor. `samerun build` writes
 * the first, which gives the game's own symbols their assets and data. A kind of game defines the
 * second, to fill in the descriptor that its `sr_module_game` points to. */
void sr_module_bind(const sr_asset *assets, const sr_asset *data);
void sr_module_prepare(void);

#endif
