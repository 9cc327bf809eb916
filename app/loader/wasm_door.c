#include "loader/wasm_door.h"

#include "common/words.h"

#include <dlfcn.h>
#include <stddef.h>

#define DEFAULT_MEMORY_MIB 2048
#define REPLY_RECORD_BYTES 8

typedef struct wasm_instance {
    const wasm_door *door;
    wasm_store store;
    sr_error failure; /* once it has trapped, its memory may be in any state */
    uint32_t request_address, request_capacity;

    /* The call that is being made. */
    uint32_t (*function)(void *instance, uint32_t size);
    uint32_t argument, returned;

    max_align_t generated[]; /* wasm2c's struct */
} wasm_instance;

static const void *reach(void *handle, uint64_t address, size_t size) {
    const wasm_rt_memory_t *memory = ((wasm_instance *)handle)->store.memory;
    return address <= memory->size && size <= memory->size - address ? memory->data + address
                                                                     : NULL;
}

static void enter_instantiate(void *user) {
    wasm_instance *instance = user;
    instance->door->instantiate(instance->generated);
    instance->returned = instance->door->abi_version(instance->generated);
}

static void enter_function(void *user) {
    wasm_instance *instance = user;
    instance->returned = instance->function(instance->generated, instance->argument);
}

static bool call_function(wasm_instance *instance, int index, uint32_t argument) {
    instance->function = instance->door->functions[index];
    instance->argument = argument;
    return wasm_guard(&instance->store, enter_function, instance, &instance->failure);
}

static void close_instance(void *handle) {
    wasm_instance *instance = handle;
    wasm_store_free(&instance->store);
    free(instance);
}

static void *open_instance(const sr_game *game, sr_error *error) {
    const wasm_door *door = (const wasm_door *)game->door;
    wasm_instance *instance = calloc(1, sizeof *instance + door->instance_bytes);
    if (!instance) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    instance->door = door;
    instance->store.max_memory_mib = door->max_memory_mib;
    if (!wasm_guard(&instance->store, enter_instantiate, instance, error) ||
        !sr_door_accepts_abi(instance->returned, error)) {
        close_instance(instance);
        return NULL;
    }
    return instance;
}

/* Memory never shrinks, so a buffer that was checked once stays good. */
static bool send_request(wasm_instance *instance, sr_bytes request) {
    if (request.size > instance->request_capacity) {
        if (request.size > UINT32_MAX) {
            return sr_fail(&instance->failure, SR_ERROR_TOO_LARGE,
                           "a request is too large for wasm");
        }
        if (!call_function(instance, WASM_REQUEST, (uint32_t)request.size)) {
            return false;
        }
        if (instance->returned == 0 || !reach(instance, instance->returned, request.size)) {
            return sr_fail(&instance->failure, SR_ERROR_TRAP,
                           "the game has no room in its memory for a request of %zu bytes",
                           request.size);
        }
        instance->request_address = instance->returned;
        instance->request_capacity = (uint32_t)request.size;
    }
    if (request.size > 0) {
        memmove(instance->store.memory->data + instance->request_address, request.data,
                request.size);
    }
    return true;
}

static bool find_reply(wasm_instance *instance, sr_bytes *reply) {
    const uint8_t *record = reach(instance, instance->returned, REPLY_RECORD_BYTES);
    reply->size = record ? sr_load_le(record + 4, 4) : 0;
    reply->data = record ? reach(instance, sr_load_le(record, 4), reply->size) : NULL;
    return reply->data ||
           sr_fail(&instance->failure, SR_ERROR_TRAP, "the game's reply is outside its memory");
}

static bool call(void *handle, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    wasm_instance *instance = handle;
    if ((unsigned)op >= WASM_OP_COUNT) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED,
                       "a .wasm has no pilots; use the game's folder or its NAME-dev.so");
    }
    if (instance->failure.status == SR_OK && send_request(instance, request) &&
        call_function(instance, (int)op, (uint32_t)request.size) && find_reply(instance, reply)) {
        return true;
    }
    if (error) {
        *error = instance->failure;
    }
    return false;
}

static void enter_init_module(void *function) {
    ((void (*)(void))function)();
}

static void *find_export(void *library, int index) {
    char *symbol = word_format("Z_gameZ_%s", wasm_function_names[index]);
    void *found = dlsym(library, symbol);
    free(symbol);
    return found;
}

bool wasm_door_load(wasm_door *door, const char *library_path, sr_error *error) {
    *door = (wasm_door){
        .door = {.open = open_instance, .close = close_instance, .call = call, .memory = reach},
        .max_memory_mib = DEFAULT_MEMORY_MIB,
        .library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL)};
    if (!door->library) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot load the compiled game: %s", dlerror());
    }
    const size_t *instance_bytes = dlsym(door->library, "game_instance_bytes");
    void *init_module = dlsym(door->library, "Z_game_init_module");
    door->instantiate = dlsym(door->library, "Z_game_instantiate");
    door->abi_version = find_export(door->library, WASM_ABI_VERSION);
    bool whole = instance_bytes && init_module && door->instantiate && door->abi_version;
    for (int i = 0; i < WASM_ABI_VERSION; i++) {
        door->functions[i] = find_export(door->library, i);
        whole = whole && door->functions[i];
    }
    if (!whole) {
        return sr_fail(error, SR_ERROR_SYSTEM, "%s was not made by the wasm2c of wabt 1.0.32",
                       library_path);
    }
    door->instance_bytes = *instance_bytes;
    return wasm_guard(&(wasm_store){0}, enter_init_module, init_module, error);
}

void wasm_door_unload(wasm_door *door) {
    if (door->library) {
        dlclose(door->library);
    }
}
