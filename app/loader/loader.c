#include "loader/loader.h"

#include "build/build.h"
#include "common/file.h"
#include "common/list.h"
#include "internal.h"
#include "loader/crash_guard.h"
#include "wasm/cache.h"
#include "wasm/door.h"

#include <samerun/attach.h>

#include <dlfcn.h>
#include <elf.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_GAME_BYTES ((size_t)1 << 30)
#define LARGE_CODE_BYTES ((size_t)256 << 10) /* gcc takes over ten seconds for this much */

/* A shared library, or a wasm module. */
struct loaded_game {
    wasm_purpose purpose;
    bool is_tracked;
    void *library;
    const sr_game *attached;
    crash_guard guard;
    __typeof__(sr_module_set_sink) *set_sink; /* NULL but in a development build */
    wasm_module module;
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

static void announce_long_compile(const wasm_module *module) {
    char *library = wasm_cache_best_path(module, NULL);
    if (library && access(library, R_OK) != 0) {
        fputs("Compiling the game for this machine. That takes up to two minutes, once for each "
              "build.\n",
              stderr);
    }
    free(library);
}

static bool load_wasm(loaded_game *loaded, sr_bytes bytes, sr_error *error) {
    bool is_read = loaded->is_tracked ? wasm_module_read_tracked(&loaded->module, bytes, error)
                                      : wasm_module_read(&loaded->module, bytes, error);
    if (is_read && loaded->purpose == WASM_TO_KEEP && loaded->module.code.size > LARGE_CODE_BYTES) {
        announce_long_compile(&loaded->module);
    }
    char *library = is_read ? wasm_cache_compile(&loaded->module, loaded->purpose, error) : NULL;
    bool ok = library && wasm_door_load(&loaded->wasm, library, &loaded->module.image, error);
    free(library);
    loaded->wasm.output = stderr;
    if (loaded->is_tracked) {
        wasm_door_track(&loaded->wasm, &loaded->module);
    }
    return ok && (loaded->wasm_description = sr_door_describe(&loaded->wasm.door, error)) != NULL;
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
    size_t limit = word_ends_with(path, ".wasm") ? WASM_MAX_FILE_BYTES : MAX_GAME_BYTES;
    if (!file_read(path, limit, &file, error)) {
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
        load_file(loaded, build_result_dev(&built), error);
    build_result_free(&built);
    return ok;
}

static loaded_game *create(wasm_purpose purpose) {
    loaded_game *loaded = list_allocate(1, sizeof *loaded);
    loaded->purpose = purpose;
    return loaded;
}

static loaded_game *keep_if(bool is_loaded, loaded_game *loaded) {
    if (!is_loaded) {
        loader_close(loaded);
        return NULL;
    }
    return loaded;
}

static loaded_game *open_for(wasm_purpose purpose, bool is_tracked, const char *path,
                             sr_error *error) {
    loaded_game *loaded = create(purpose);
    loaded->is_tracked = is_tracked;
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    return keep_if(is_folder ? load_folder(loaded, path, error) : load_file(loaded, path, error),
                   loaded);
}

loaded_game *loader_open(const char *path, sr_error *error) {
    return open_for(WASM_TO_KEEP, true, path, error);
}

loaded_game *loader_open_plain(const char *path, sr_error *error) {
    return open_for(WASM_TO_KEEP, false, path, error);
}

loaded_game *loader_try(const char *path, sr_error *error) {
    return open_for(WASM_TO_TRY, true, path, error);
}

loaded_game *loader_try_plain(const char *path, sr_error *error) {
    return open_for(WASM_TO_TRY, false, path, error);
}

loaded_game *loader_try_module(sr_bytes wasm, bool is_tracked, sr_error *error) {
    loaded_game *loaded = create(WASM_TO_TRY);
    loaded->is_tracked = is_tracked;
    return keep_if(load_wasm(loaded, wasm, error), loaded);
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
    wasm_module_free(&loaded->module);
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
