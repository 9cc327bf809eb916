/* Builds a game's folder into NAME.wasm, NAME.so and NAME-dev.so. A game that runs only as wasm
 * gets NAME.wasm and NAME-dev.wasm, and one with a "kind" NAME.wasm alone. */
#ifndef APP_BUILD_BUILD_H
#define APP_BUILD_BUILD_H

#include "common/words.h"

#include <stdio.h>

typedef enum build_kind {
    BUILD_DEV,
    BUILD_NATIVE,
    BUILD_WASM,
    BUILD_KIND_COUNT
} build_kind;

typedef struct build_desc {
    const char *folder;
    const char *out; /* default: FOLDER/build */
    unsigned kinds; /* 1 << build_kind for each file wanted, which may bring others; default: all */
    bool only_those;       /* bring none; a .wasm must then be compiled to describe itself */
    bool is_to_be_tracked; /* it is then compiled as loader_try needs it, and not a second time */
    FILE *log;             /* for the compilers' messages; default: standard error */
    const words *flags;    /* for the compiler, after the manifest's */
} build_desc;

typedef struct build_result {
    char *name;
    char *paths[BUILD_KIND_COUNT]; /* NULL for those that were not built */
    bool changed;                  /* whether anything was stale */
    bool is_wasm_only;
} build_result;

/* Builds what is stale; with nothing stale it takes milliseconds. Each file is replaced at once,
 * and none unless all could be built. Source that does not compile, and a descriptor that breaks a
 * rule, are SR_ERROR_BAD_GAME. Either way, free the result. */
bool build_game(const build_desc *desc, build_result *result, sr_error *error);
void build_result_free(build_result *result);

/* The development build or, for a game that has none, the .wasm. */
const char *build_result_dev(const build_result *result);

/* Such as "flap-dev.so", to be freed. */
char *build_file_name(const char *name, build_kind kind, bool is_wasm);

#endif
