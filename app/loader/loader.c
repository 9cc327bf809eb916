#include "loader/loader.h"

#include "common/file.h"
#include "loader/build.h"
#include "loader/native_door.h"
#include "loader/wasm_cache.h"
#include "loader/wasm_door.h"
#include "run/fail.h"

#include <elf.h>
#include <sys/stat.h>

#define MAX_GAME_BYTES ((size_t)1 << 30)

/* One of the two doors is loaded. */
struct loaded_game {
    native_door native;
    wasm_door wasm;
    sr_description *description;
};

static bool describe(loaded_game *loaded, const sr_door *door, sr_error *error) {
    void *instance = door->open(&(sr_game){.door = door}, error);
    if (!instance) {
        return false;
    }
    sr_bytes reply;
    if (door->call(instance, SR_OP_DESCRIBE, (sr_bytes){0}, &reply, error)) {
        loaded->description = sr_description_read(reply, error);
    }
    door->close(instance);
    if (loaded->description) {
        loaded->description->game.door = door;
    }
    return loaded->description != NULL;
}

static bool load_wasm(loaded_game *loaded, sr_bytes module, sr_error *error) {
    char *library = wasm_cache_compile(module, error);
    bool ok = library && wasm_door_load(&loaded->wasm, library, error) &&
              describe(loaded, &loaded->wasm.door, error);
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
        ok = native_door_load(&loaded->native, path, error) &&
             describe(loaded, &loaded->native.door, error);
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

loaded_game *loader_open(const char *path, sr_error *error) {
    loaded_game *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (!(is_folder ? load_folder(loaded, path, error) : load_file(loaded, path, error))) {
        loader_close(loaded);
        return NULL;
    }
    return loaded;
}

void loader_close(loaded_game *loaded) {
    if (!loaded) {
        return;
    }
    sr_description_destroy(loaded->description);
    native_door_unload(&loaded->native);
    wasm_door_unload(&loaded->wasm);
    free(loaded);
}

const sr_game *loader_game(const loaded_game *loaded) {
    return &loaded->description->game;
}

const sr_description *loader_description(const loaded_game *loaded) {
    return loaded->description;
}

bool loader_set_sink(loaded_game *loaded, sr_dev_sink sink, void *user) {
    if (loaded->native.set_sink) {
        loaded->native.set_sink(sink, user);
    }
    return loaded->native.set_sink != NULL;
}
