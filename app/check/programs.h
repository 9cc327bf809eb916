/* Builds a game's sources and the probe into programs, one for each variant. What is the same for
 * every game is kept in the user's cache, and only what is stale is compiled. */
#ifndef APP_CHECK_PROGRAMS_H
#define APP_CHECK_PROGRAMS_H

#include "check/owners.h"
#include "check/toolchain.h"
#include "loader/loader.h"

#include <jansson.h>

typedef struct program {
    const variant *way;
    bool is_traced;
    bool is_tried, is_built;
    sr_error failure; /* why not */
    char *log;        /* the compiler's messages about that */
    char *path;
    words game_objects;
    words maps;          /* see ir/instrument.h */
    loaded_game *loaded; /* for wasm, in place of a path */
    json_t *symbols;     /* see symbols.h */
} program;

typedef struct workshop {
    project game;
    char *module; /* a .wasm that was given in place of a folder, or NULL */
    owners files;
    char *real_folder; /* the game's */
    const char *sdk;
    char *out;  /* where `samerun build` puts its files */
    char *work; /* absolute */
    char *cache;
    char *embedded;
    int lock;
    bool has_main; /* the sources are a program of their own, and the probe is left out */
    program **programs;
    size_t program_count;
} workshop;

/* Reads the game's folder, or takes a .wasm, and waits until no other check uses `out` (NULL:
 * FOLDER/build). Either way, close it. */
bool workshop_open(workshop *shop, const char *folder, const char *out, sr_error *error);
void workshop_close(workshop *shop);

/* The program of that variant, which lasts as long as the workshop. It is not built yet. */
program *workshop_program(workshop *shop, const variant *way, bool is_traced);

/* Builds, side by side, those that have not been tried. Each tells how that went. */
void workshop_build(workshop *shop);

/* Adds the words that start the program, and the settings of the environment that it needs. */
void workshop_add_command(const workshop *shop, const program *built, words *argv,
                          words *environment);

/* Runs the variant's emulator once, if it must set itself up before many can start at once. */
void workshop_wake_runner(const workshop *shop, const variant *way);

#endif
