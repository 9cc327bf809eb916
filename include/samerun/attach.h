/* Runs a game whose code is in a shared library (NAME.so) that the host has opened: an engine that
 * reloads its game, or a binding for another language. */
#ifndef SAMERUN_ATTACH_H
#define SAMERUN_ATTACH_H

#include <samerun/game.h>

SR_BEGIN_DECLS

/* What the library exports, each as sr_module_ and the member's name. */
typedef struct sr_module_exports {
    uint32_t size; /* sizeof(sr_module_exports); 0 is taken as its size in release 1.0 */
    uint32_t (*abi_version)(void);
    void *(*open)(void);
    void (*close)(void *instance);
    const uint8_t *(*call)(void *instance, uint32_t op, const uint8_t *request, size_t request_size,
                           size_t *reply_size);
} sr_module_exports;

/* Returns the library's game, for sr_run_create and the like. Its code is trusted, as any of the
 * program's is. Destroy its runs, then detach it, then close the library. */
SR_API const sr_game *sr_game_attach(const sr_module_exports *exports, sr_error *error);
SR_API void sr_game_detach(const sr_game *game);

SR_END_DECLS

#endif
