/* Writes a game as a folder of static files that any web host can serve. */
#ifndef APP_EXPORT_SITE_H
#define APP_EXPORT_SITE_H

#include <samerun/error.h>

/* What a site's game and replay are called in it. */
#define SITE_GAME_FILE "game.wasm"
#define SITE_REPLAY_FILE "replay.srr"

typedef struct site_desc {
    const char *game;   /* NAME.wasm, or a game's folder, which is built if it is stale */
    const char *folder; /* new, empty, or an earlier site */
    const char *server; /* optional: the address of a leaderboard service */
    const char *board;  /* its board; default: the game's name */
    const char *replay; /* optional: a file that the first page shows, in place of the game */
    bool reload;        /* the page takes up each new SITE_GAME_FILE, with the inputs so far */
} site_desc;

/* Checks everything before it writes anything. Each file is replaced at once, so a site that is
 * being served can be written again. */
bool site_write(const site_desc *desc, sr_error *error);

#endif
