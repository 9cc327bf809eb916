#include "wasm/cache.h"

#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "wasm/translate.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#define KEY_BYTES 20
#define WAITING_FILE "waiting.wasm"

/* The library appears whole or not at all, even if the machine stops. */
static bool put_in_place(const char *made, const char *library, sr_error *error) {
    int fd = open(made, O_RDONLY | O_CLOEXEC);
    bool ok = (fd >= 0 && fsync(fd) == 0 && rename(made, library) == 0) ||
              sr_fail(error, SR_ERROR_SYSTEM, "cannot write %s: %s", library, strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return ok;
}

static char *library_in(const char *entry) {
    return word_format("%s/game.so", entry);
}

/* wasm_cache_prune goes by this. */
static void note_use(const char *entry) {
    utimensat(AT_FDCWD, entry, NULL, 0);
}

static bool has_library(const char *entry) {
    char *library = library_in(entry);
    bool found = access(library, R_OK) == 0;
    note_use(entry);
    free(library);
    return found;
}

/* The caller holds the entry's lock. */
static bool make_library(sr_bytes code, wasm_tier tier, const char *entry, sr_error *error) {
    char *work = word_format("%s/work", entry);
    char *made = library_in(work);
    char *library = library_in(entry);
    bool ok = has_library(entry) ||
              (file_make_folders(work, error) && wasm_translate(code, tier, work, error) &&
               put_in_place(made, library, error));
    file_remove_tree(work);
    free(library);
    free(made);
    free(work);
    return ok;
}

/* A cryptographic hash, so that no module can be made to take another's place. */
static char *entry_name(sr_bytes code, const words *recipe) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, KEY_BYTES);
    for (size_t i = 0; i < recipe->count; i++) {
        crypto_generichash_update(&state, (const uint8_t *)recipe->items[i],
                                  strlen(recipe->items[i]) + 1);
    }
    crypto_generichash_update(&state, code.data, code.size);
    uint8_t key[KEY_BYTES];
    crypto_generichash_final(&state, key, sizeof key);
    char hex[2 * KEY_BYTES + 1];
    return word_format("%s", sodium_bin2hex(hex, sizeof hex, key, sizeof key));
}

/* The path of the code's folder in the cache, which may not exist yet. */
static char *entry_of(const wasm_module *module, wasm_tier tier, sr_error *error) {
    struct utsname system = {0};
    uname(&system);
    words recipe = {0};
    words_add_each(&recipe, SR_VERSION, system.machine);
    bool ok = (sodium_init() >= 0 || sr_fail(error, SR_ERROR_SYSTEM, "cannot start libsodium")) &&
              wasm_translate_recipe(tier, &recipe, error);
    char *cache = ok ? cache_folder("wasm", error) : NULL;
    char *name = cache ? entry_name(sr_writer_bytes(&module->code), &recipe) : NULL;
    char *entry = cache ? word_format("%s/%s", cache, name) : NULL;
    free(name);
    free(cache);
    words_free(&recipe);
    return entry;
}

static char *find_or_make(const wasm_module *module, wasm_tier tier, sr_error *error) {
    char *entry = entry_of(module, tier, error);
    bool ok = entry && has_library(entry);
    if (entry && !ok) {
        int lock = file_make_folders(entry, error) ? folder_lock(entry, error) : -1;
        ok = lock >= 0 && make_library(sr_writer_bytes(&module->code), tier, entry, error);
        if (lock >= 0) {
            close(lock);
        }
    }
    char *library = ok ? library_in(entry) : NULL;
    free(entry);
    return library;
}

static bool never_optimises(void) {
    return process_setting("SAMERUN_QUICK_WASM") != NULL;
}

static wasm_tier best_tier(void) {
    return never_optimises() ? WASM_QUICK : WASM_OPTIMISED;
}

char *wasm_cache_best_path(const wasm_module *module, sr_error *error) {
    char *entry = entry_of(module, best_tier(), error);
    if (!entry) {
        return NULL;
    }
    note_use(entry);
    char *library = library_in(entry);
    free(entry);
    return library;
}

char *wasm_cache_compile(const wasm_module *module, wasm_purpose purpose, sr_error *error) {
    char *best = purpose == WASM_TO_TRY ? wasm_cache_best_path(module, NULL) : NULL;
    if (best && access(best, R_OK) == 0) {
        return best;
    }
    free(best);
    return find_or_make(module, purpose == WASM_TO_KEEP ? best_tier() : WASM_QUICK, error);
}

/* A descriptor that holds the lock, or -1 if another has it. */
static int lock_if_free(const char *entry) {
    int fd = open(entry, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

void wasm_cache_optimise_later(const wasm_module *module) {
    char *entry = never_optimises() ? NULL : entry_of(module, WASM_OPTIMISED, NULL);
    int lock =
        entry && !has_library(entry) && file_make_folders(entry, NULL) ? lock_if_free(entry) : -1;
    bool waits =
        lock >= 0 && file_write_in(entry, WAITING_FILE, sr_writer_bytes(&module->code), NULL);
    if (lock >= 0) {
        close(lock);
    }
    if (waits) {
        char *program = word_format("%s/lib/native/samerun-optimise", sdk_folder(NULL));
        process_result result;
        process_run(&(process_desc){.argv = (const char *const[]){program, entry, NULL}}, &result,
                    NULL);
        process_result_free(&result);
        free(program);
    }
    free(entry);
}

bool wasm_cache_optimise_waiting(const char *entry) {
    char *path = word_format("%s/" WAITING_FILE, entry);
    sr_bytes code = {0};
    int lock = folder_lock(entry, NULL);
    bool ok = lock >= 0 && file_read(path, WASM_MAX_FILE_BYTES, &code, NULL) && unlink(path) == 0 &&
              make_library(code, WASM_OPTIMISED, entry, NULL);
    if (lock >= 0) {
        close(lock);
    }
    file_free(code);
    free(path);
    return ok;
}
