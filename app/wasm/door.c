#include "wasm/door.h"

#include <dlfcn.h>
#include <stddef.h>
#include <stdlib.h>

#define DEFAULT_MEMORY_MIB 2048
#define REPLY_RECORD_BYTES 8

typedef struct wasm_instance {
    const wasm_door *door;
    wasm_store store;
    sr_error failure; /* once it has trapped, its memory may be in any state */
    uint32_t request_address, request_capacity;
    uint32_t printed_address; /* 0 where nobody reads what the game prints */

    /* The call that is being made. */
    wasm_function function;
    uint32_t argument, returned;

    max_align_t generated[]; /* wasm2c's struct */
} wasm_instance;

static const void *reach(void *handle, uint64_t address, size_t size) {
    const wasm_instance *instance = handle;
    size_t shift = instance->door->door.tracking ? SR_TRACK_SHIFT : 0;
    size_t end = instance->store.memory_bytes - shift;
    return address <= end && size <= end - address ? instance->store.memory + shift + address
                                                   : NULL;
}

static void enter_instantiate(void *user) {
    wasm_instance *instance = user;
    const wasm_library *library = instance->door->library;
    library->instantiate(instance->generated);
    instance->returned =
        ((uint32_t(*)(void *))(void (*)(void))library->functions[WASM_ABI_VERSION])(
            instance->generated);
}

static void enter_function(void *user) {
    wasm_instance *instance = user;
    instance->returned = instance->function(instance->generated, instance->argument);
}

static bool call_function(wasm_instance *instance, int index, uint32_t argument) {
    instance->function = instance->door->library->functions[index];
    instance->argument = argument;
    if (wasm_guard(&instance->store, enter_function, instance, &instance->failure)) {
        return true;
    }
    const uint8_t *first_bytes = reach(instance, 0, sizeof(uint32_t));
    if (first_bytes) {
        sr_door_explain_trap(first_bytes, &instance->failure);
    }
    return false;
}

static void close_instance(void *handle) {
    wasm_instance *instance = handle;
    wasm_store_free(&instance->store);
    free(instance);
}

static void *open_instance(const sr_game *game, sr_error *error) {
    const wasm_door *door = (const wasm_door *)game->door;
    wasm_instance *instance = calloc(1, sizeof *instance + door->library->instance_bytes);
    if (!instance) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    instance->door = door;
    instance->store.image = &door->image;
    instance->store.max_memory_mib = door->max_memory_mib;
    if (!wasm_guard(&instance->store, enter_instantiate, instance, error) ||
        !sr_door_accepts_abi(instance->returned, error)) {
        close_instance(instance);
        return NULL;
    }
    if (door->output && door->library->functions[WASM_PRINTED] &&
        call_function(instance, WASM_PRINTED, 0)) {
        instance->printed_address = instance->returned;
    }
    return instance;
}

/* Memory never shrinks, so a buffer that was checked once stays good unless the runner puts an
 * earlier memory back. */
static bool send_request(wasm_instance *instance, sr_bytes request) {
    if (request.size > (instance->door->door.tracking ? 0 : instance->request_capacity)) {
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
        memmove((void *)reach(instance, instance->request_address, request.size), request.data,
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

/* The module keeps a 32-bit size, and then the text. */
static void pass_on_printed(wasm_instance *instance) {
    uint32_t address = instance->printed_address;
    uint8_t *record = address ? (uint8_t *)reach(instance, address, sizeof(uint32_t)) : NULL;
    size_t size = record ? sr_load_le(record, sizeof(uint32_t)) : 0;
    if (size > 0 && reach(instance, address, sizeof(uint32_t) + size)) {
        fwrite(record + sizeof(uint32_t), 1, size, instance->door->output);
        sr_store_le(record, 0, sizeof(uint32_t));
    }
}

static bool call(void *handle, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    wasm_instance *instance = handle;
    int function = op == SR_OP_PILOT ? WASM_PILOT : (int)op;
    if ((unsigned)op > SR_OP_PILOT || !instance->door->library->functions[function]) {
        return sr_fail(error, SR_ERROR_UNSUPPORTED,
                       "a shipped .wasm has no pilots; use the game's folder or its development "
                       "build");
    }
    if (instance->door->door.tracking) {
        instance->failure.status = SR_OK;
    }
    if (instance->door->calls) {
        ++*instance->door->calls;
    }
    bool ok = instance->failure.status == SR_OK && send_request(instance, request) &&
              call_function(instance, function, (uint32_t)request.size) &&
              find_reply(instance, reply);
    pass_on_printed(instance);
    if (ok) {
        return true;
    }
    if (error) {
        *error = instance->failure;
    }
    return false;
}

static void enter_start(void *library) {
    ((const wasm_library *)library)->start(&wasm_runtime);
}

bool wasm_door_load(wasm_door *door, const char *library_path, const wasm_image *image,
                    sr_error *error) {
    *door = (wasm_door){
        .door = {.open = open_instance, .close = close_instance, .call = call, .memory = reach},
        .max_memory_mib = DEFAULT_MEMORY_MIB,
        .image = *image,
        .handle = dlopen(library_path, RTLD_NOW | RTLD_LOCAL)};
    void *library = door->handle ? dlsym(door->handle, WASM_LIBRARY_SYMBOL) : NULL;
    door->library = library;
    return library
               ? wasm_guard(&(wasm_store){0}, enter_start, library, error)
               : sr_fail(error, SR_ERROR_SYSTEM, "cannot load the compiled game: %s", dlerror());
}

static void read_memory(void *handle, uint32_t place, void *to, size_t size) {
    memcpy(to, ((wasm_instance *)handle)->store.memory + place, size);
}

static void write_memory(void *handle, uint32_t place, const void *from, size_t size) {
    memcpy(((wasm_instance *)handle)->store.memory + place, from, size);
}

static uint32_t grow_memory(void *handle, uint32_t wasm_pages) {
    wasm_instance *instance = handle;
    if (wasm_pages == 0) {
        return (uint32_t)(instance->store.memory_bytes / WASM_PAGE_BYTES);
    }
    return call_function(instance, WASM_GROW, wasm_pages) ? instance->returned : UINT32_MAX;
}

void wasm_door_track(wasm_door *door, const wasm_module *module) {
    door->tracking = module->tracking;
    door->tracking.read = read_memory;
    door->tracking.write = write_memory;
    door->tracking.grow = grow_memory;
    door->door.tracking = &door->tracking;
}

void wasm_door_unload(wasm_door *door) {
    if (door->handle) {
        dlclose(door->handle);
    }
}
