#include "loader/loader.h"

#include "common/file.h"
#include "common/words.h"
#include "loader/build.h"
#include "loader/crash_guard.h"
#include "loader/wasm_cache.h"
#include "loader/wasm_door.h"
#include "module/native.h"
#include "run/fail.h"

#include <samerun/attach.h>

#include <dlfcn.h>
#include <elf.h>
#include <sys/stat.h>

#define MAX_GAME_BYTES ((size_t)1 << 30)

/* A shared library, or a wasm module. */
struct loaded_game {
    wasm_purpose purpose;
    void *library;
    const sr_game *attached;
    crash_guard guard;
    __typeof__(sr_module_set_sink) *set_sink; /* NULL but in a development build */
    wasm_door wasm;
    sr_description *wasm_description;
};

static bool load_native(loaded_game *loaded, const char *path, sr_error *error) {
    /* Without a slash dlopen would search the system's folders. */
    char *located = word_format("%s%s", path[0] == '/' ? "" : "./", path);
    loaded->library = dlopen(located, RTLD_NOW | RTLD_LOCAL);
    free(located);
    if (!loaded->library) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "cannot load %s; build it again on this machine with `samerun build`",
                       dlerror());
    }
    sr_module_exports exports = {.abi_version = dlsym(loaded->library, "sr_module_abi_version"),
                                 .open = dlsym(loaded->library, "sr_module_open"),
                                 .close = dlsym(loaded->library, "sr_module_close"),
                                 .call = dlsym(loaded->library, "sr_module_call")};
    loaded->set_sink = dlsym(loaded->library, "sr_module_set_sink");
    loaded->attached = sr_game_attach(&exports, error);
    if (loaded->attached) {
        crash_guard_init(&loaded->guard, loaded->attached);
    }
    return loaded->attached ||
           (error && sr_fail(error, error->status, "%s: %s", path, error->message));
}

static bool load_wasm(loaded_game *loaded, sr_bytes module, sr_error *error) {
    char *library = wasm_cache_compile(module, loaded->purpose, error);
    bool ok = library && wasm_door_load(&loaded->wasm, library, error) &&
              (loaded->wasm_description = sr_door_describe(&loaded->wasm.door, error)) != NULL;
    free(library);
    return ok;
}

/* dlopen maps a file without looking at its size, and faults on one that was cut short. Linkers
 * put the section headers last. */
static bool is_whole_elf(sr_bytes file) {
    Elf64_Ehdr header;
    memcpy(&header, file.data, sizeof header);
    return header.e_ident[EI_CLASS] != ELFCLASS64 ||
           header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize <= file.size;
}

static bool load_file(loaded_game *loaded, const char *path, sr_error *error) {
    sr_bytes file;
    if (!file_read(path, MAX_GAME_BYTES, &file, error)) {
        return false;
    }
    bool ok = false;
    if (wasm_file_is(file)) {
        ok = load_wasm(loaded, file, error);
    } else if (file.size < sizeof(Elf64_Ehdr) || memcmp(file.data, ELFMAG, SELFMAG) != 0) {
        sr_error_set(error, SR_ERROR_BAD_GAME,
                     "%s is not a game; give a game's folder, or its NAME.wasm, NAME.so or "
                     "NAME-dev.so",
                     path);
    } else if (!is_whole_elf(file)) {
        sr_error_set(error, SR_ERROR_BAD_GAME, "%s is cut short; build or copy it again", path);
    } else {
        ok = load_native(loaded, path, error);
    }
    file_free(file);
    return ok;
}

static bool load_folder(loaded_game *loaded, const char *folder, sr_error *error) {
    build_result built;
    bool ok =
        build_game(&(build_desc){.folder = folder, .kinds = 1U << BUILD_DEV}, &built, error) &&
        load_file(loaded, built.paths[BUILD_DEV], error);
    build_result_free(&built);
    return ok;
}

static loaded_game *open_for(wasm_purpose purpose, const char *path, sr_error *error) {
    loaded_game *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    loaded->purpose = purpose;
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (!(is_folder ? load_folder(loaded, path, error) : load_file(loaded, path, error))) {
        loader_close(loaded);
        return NULL;
    }
    return loaded;
}

loaded_game *loader_open(const char *path, sr_error *error) {
    return open_for(WASM_TO_KEEP, path, error);
}

loaded_game *loader_try(const char *path, sr_error *error) {
    return open_for(WASM_TO_TRY, path, error);
}

void loader_close(loaded_game *loaded) {
    if (!loaded) {
        return;
    }
    sr_game_detach(loaded->attached);
    if (loaded->library) {
        dlclose(loaded->library);
    }
    sr_description_destroy(loaded->wasm_description);
    wasm_door_unload(&loaded->wasm);
    free(loaded);
}

const sr_game *loader_game(const loaded_game *loaded) {
    return &loader_description(loaded)->game;
}

const sr_description *loader_description(const loaded_game *loaded) {
    return loaded->attached ? &loaded->guard.description : loaded->wasm_description;
}

bool loader_set_sink(loaded_game *loaded, sr_dev_sink sink, void *user) {
    if (loaded->set_sink) {
        loaded->set_sink(sink, user);
    }
    return loaded->set_sink != NULL;
}
