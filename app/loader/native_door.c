#include "loader/native_door.h"

#include "common/words.h"
#include "loader/wasm_door.h"

#include <dlfcn.h>

typedef struct native_instance {
    const native_door *door;
    void *handle;
} native_instance;

static void *open_instance(const sr_game *game, sr_error *error) {
    const native_door *door = (const native_door *)game->door;
    native_instance *instance = malloc(sizeof *instance);
    void *handle = instance ? door->open() : NULL;
    if (!handle) {
        free(instance);
        (void)sr_fail_memory(error);
        return NULL;
    }
    *instance = (native_instance){door, handle};
    return instance;
}

static void close_instance(void *opened) {
    native_instance *instance = opened;
    instance->door->close(instance->handle);
    free(instance);
}

static bool call(void *opened, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    (void)error;
    const native_instance *instance = opened;
    reply->data =
        instance->door->call(instance->handle, op, request.data, request.size, &reply->size);
    return true;
}

static const void *reach(void *opened, uint64_t address, size_t size) {
    (void)opened;
    (void)size;
    return (const void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr): it was one
}

bool native_door_load(native_door *door, const char *path, sr_error *error) {
    /* Without a slash dlopen would search the system's folders. */
    char *located = word_format("%s%s", path[0] == '/' ? "" : "./", path);
    *door = (native_door){
        .door = {.open = open_instance, .close = close_instance, .call = call, .memory = reach},
        .library = dlopen(located, RTLD_NOW | RTLD_LOCAL)};
    free(located);
    if (!door->library) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "cannot load %s; build it again on this machine with `samerun build`",
                       dlerror());
    }
    __typeof__(sr_module_abi_version) *abi_version = dlsym(door->library, "sr_module_abi_version");
    if (abi_version && !door_accepts_abi(abi_version(), error)) {
        return false;
    }
    door->open = dlsym(door->library, "sr_module_open");
    door->close = dlsym(door->library, "sr_module_close");
    door->call = dlsym(door->library, "sr_module_call");
    door->set_sink = dlsym(door->library, "sr_module_set_sink");
    return (abi_version && door->open && door->close && door->call) ||
           sr_fail(error, SR_ERROR_BAD_GAME,
                   "%s is a library, but not a game that `samerun build` made", path);
}

void native_door_unload(native_door *door) {
    if (door->library) {
        dlclose(door->library);
    }
}
