#include "loader/wasm_cache.h"

#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "common/words.h"
#include "loader/wasm_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#define TOOL_CPU_SECONDS 300
#define TOOL_MEMORY_MIB 4096
#define KEY_BYTES 20

/* wasm2c cannot translate SIMD, and without reference types a table cannot grow. */
static const char *const validate[] = {"wasm-validate", "--disable-simd",
                                       "--disable-reference-types", "game.wasm", NULL};

static const char *const translate[] = {"wasm2c", "--module-name=game", "--output=game.c",
                                        "game.wasm", NULL};

/* Endless recursion must overflow the stack, and onto its guard page; floats must stay exact. */
#define COMPILE_FLAGS                                                                              \
    "-w", "-s", "-shared", "-fPIC", "-pipe", "-DNDEBUG", "-fno-semantic-interposition",            \
        "-fno-optimize-sibling-calls", "-fstack-clash-protection", "-frounding-math",              \
        "-fsignaling-nans", "-ffp-contract=off", "-fno-math-errno", "-o", "game.so", "library.c",  \
        "-lm", NULL

/* Unoptimised, clang takes half of gcc's time. */
static const char *const *const compilers[] = {
    [WASM_TO_KEEP] = (const char *const[]){"gcc", "-O2", COMPILE_FLAGS},
    [WASM_TO_TRY] = (const char *const[]){"clang", "-O0", COMPILE_FLAGS},
};

static const char library_source[] =
    "#include \"game.c\"\n"
    "const size_t game_instance_bytes = sizeof(Z_game_instance_t);\n";

/* Whether a tool met a limit or crashed, which a module brings about, and the host does not. gcc
 * passes on in words how its cc1 ended. */
static bool overwhelmed(const process_result *result) {
    static const char *const signs[] = {"CPU time limit exceeded", "Segmentation fault",
                                        "out of memory", "memory exhausted"};
    bool found = result->end == PROCESS_TOO_MUCH_OUTPUT ||
                 (result->end == PROCESS_SIGNALLED &&
                  (result->code == SIGXCPU || result->code == SIGSEGV || result->code == SIGABRT));
    for (size_t i = 0; i < sizeof signs / sizeof signs[0]; i++) {
        found = found || strstr(result->errors, signs[i]);
    }
    return found;
}

static bool run_tool(const char *const *argv, const char *folder, sr_error *error) {
    process_desc desc = {.argv = argv,
                         .environment = (const char *const[]){"LC_ALL=C", NULL},
                         .folder = folder,
                         .cpu_seconds = TOOL_CPU_SECONDS,
                         .memory_mib = TOOL_MEMORY_MIB};
    process_result result;
    bool ok = process_run(&desc, &result, error);
    if (!ok) {
        sr_error_append(error, ". Running a .wasm needs wabt, gcc and clang");
    } else if (overwhelmed(&result)) {
        ok = sr_fail(error, SR_ERROR_BAD_GAME,
                     "the wasm module is too large or too deeply nested for %s", argv[0]);
    } else if (argv == validate && result.end == PROCESS_EXITED && result.code == 1) {
        ok = sr_fail(error, SR_ERROR_BAD_GAME, "the wasm module is not valid: %.*s",
                     (int)strcspn(result.errors, "\n"), result.errors);
    } else if (!process_succeeded(&result)) {
        ok = process_fail(&result, argv[0], SR_ERROR_SYSTEM, error);
    }
    process_result_free(&result);
    return ok;
}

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

static bool make_library(sr_bytes clean, const char *const *compile, const char *entry,
                         const char *library, sr_error *error) {
    char *work = word_format("%s/work", entry);
    char *made = word_format("%s/game.so", work);

    bool ok = file_make_folders(work, error) && file_write_in(work, "game.wasm", clean, error) &&
              file_write_in(work, "library.c", bytes_of_text(library_source), error) &&
              run_tool(validate, work, error) && run_tool(translate, work, error) &&
              run_tool(compile, work, error) && put_in_place(made, library, error);
    file_remove_tree(work);
    free(made);
    free(work);
    return ok;
}

static void hash_text(crypto_generichash_state *state, const char *text) {
    crypto_generichash_update(state, (const uint8_t *)text, strlen(text) + 1);
}

/* A cryptographic hash, so that no module can be made to take another's place. */
static char *entry_name(sr_bytes clean, const char *const *compile) {
    struct utsname system = {0};
    uname(&system);
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, KEY_BYTES);
    hash_text(&state, SR_VERSION);
    hash_text(&state, system.machine);
    hash_text(&state, library_source);
    for (const char *const *word = compile; *word; word++) {
        hash_text(&state, *word);
    }
    crypto_generichash_update(&state, clean.data, clean.size);
    uint8_t key[KEY_BYTES];
    crypto_generichash_final(&state, key, sizeof key);
    char hex[2 * KEY_BYTES + 1];
    return word_format("wasm/%s", sodium_bin2hex(hex, sizeof hex, key, sizeof key));
}

static char *find_or_make(sr_bytes clean, const char *const *compile, const char *entry,
                          sr_error *error) {
    char *library = word_format("%s/game.so", entry);
    if (access(library, R_OK) == 0) {
        return library;
    }
    int lock = folder_lock(entry, error);
    bool ok = lock >= 0 &&
              (access(library, R_OK) == 0 || make_library(clean, compile, entry, library, error));
    if (lock >= 0) {
        close(lock);
    }
    if (!ok) {
        free(library);
        return NULL;
    }
    return library;
}

char *wasm_cache_compile(sr_bytes module, wasm_purpose purpose, sr_error *error) {
    const char *const *compile =
        compilers[process_setting("SAMERUN_QUICK_WASM") ? WASM_TO_TRY : purpose];
    sr_writer clean = {0};
    char *library = NULL;
    if (sodium_init() < 0) {
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot start libsodium");
    } else if (wasm_file_clean(module, &clean, error)) {
        char *name = entry_name(sr_writer_bytes(&clean), compile);
        char *entry = cache_folder(name, error);
        library = entry ? find_or_make(sr_writer_bytes(&clean), compile, entry, error) : NULL;
        free(entry);
        free(name);
    }
    sr_writer_free(&clean);
    return library;
}
