/* Builds a game's folder into NAME.wasm, NAME.so and NAME-dev.so. */
#ifndef APP_LOADER_BUILD_H
#define APP_LOADER_BUILD_H

#include <samerun/error.h>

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
    unsigned kinds;  /* 1 << build_kind for each file wanted besides the dev one; default: all */
    FILE *log;       /* for the compilers' messages; default: standard error */
} build_desc;

typedef struct build_result {
    char *name;
    char *paths[BUILD_KIND_COUNT]; /* NULL for those that were not built */
    bool changed;                  /* whether anything was stale */
} build_result;

/* Builds what is stale; with nothing stale it takes milliseconds. Each file is replaced at once,
 * and none unless all could be built. Source that does not compile, and a descriptor that breaks a
 * rule, are SR_ERROR_BAD_GAME. Either way, free the result. */
bool build_game(const build_desc *desc, build_result *result, sr_error *error);
void build_result_free(build_result *result);

#endif
