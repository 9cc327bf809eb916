#include "wasm/translate.h"

#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "wasm/file.h"

#include <signal.h>
#include <stdlib.h>

#define TOOL_CPU_SECONDS 300
#define TOOL_MEMORY_MIB 4096
#define MAX_HEADER_BYTES ((size_t)16 << 20)

/* wasm2c cannot translate SIMD, and without reference types a table cannot grow. */
static const char *const validate[] = {"wasm-validate", "--disable-simd",
                                       "--disable-reference-types", "game.wasm", NULL};

static const char *const translate[] = {"wasm2c", "--module-name=game", "--output=game.c",
                                        "game.wasm", NULL};

/* Endless recursion must overflow the stack, and onto its guard page; floats must stay exact. A
 * function of wabt's runtime that the glue does not know must fail here, and not in a run. */
static const char *const compile_flags[] = {"-w",
                                            "-s",
                                            "-shared",
                                            "-fPIC",
                                            "-pipe",
                                            "-DNDEBUG",
                                            "-fvisibility=hidden",
                                            "-Wl,-z,defs",
                                            "-fno-optimize-sibling-calls",
                                            "-fstack-clash-protection",
                                            "-frounding-math",
                                            "-fsignaling-nans",
                                            "-ffp-contract=off",
                                            "-fno-math-errno",
                                            "-o",
                                            "game.so",
                                            "library.c",
                                            "-lm",
                                            NULL};

static const char *const glue_files[] = {"glue.h", "library.h"};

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
        sr_error_append(error, ". Running a .wasm needs wabt and gcc; see `samerun doctor`");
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

static char *glue_folder(sr_error *error) {
    const char *sdk = sdk_folder(error);
    return sdk ? word_format("%s/lib/wasm2c", sdk) : NULL;
}

static bool read_in(const char *folder, const char *name, sr_bytes *bytes, sr_error *error) {
    char *path = word_format("%s/%s", folder, name);
    bool ok = file_read(path, MAX_HEADER_BYTES, bytes, error);
    free(path);
    return ok;
}

bool wasm_translate_recipe(wasm_tier tier, words *recipe, sr_error *error) {
    words_add(recipe, "tier %d", tier);
    words_add_array(recipe, compile_flags);
    for (int i = 0; i < WASM_FUNCTION_COUNT; i++) {
        words_add(recipe, "%s", wasm_function_names[i]);
    }
    char *folder = glue_folder(error);
    bool ok = folder != NULL;
    for (size_t i = 0; ok && i < sizeof glue_files / sizeof glue_files[0]; i++) {
        sr_bytes text;
        ok = read_in(folder, glue_files[i], &text, error) &&
             words_add(recipe, "%s", (const char *)text.data);
        file_free(text);
    }
    free(folder);
    return ok;
}

/* The header that wasm2c has written tells how it names things, and what the module exports. */
static bool write_library_source(const char *work, sr_error *error) {
    sr_bytes bytes;
    file_draft draft;
    if (!read_in(work, "game.h", &bytes, error) || !file_draft_open(&draft, error)) {
        file_free(bytes);
        return false;
    }
    const char *header = (const char *)bytes.data;
    fputs(strstr(header, "Z_game_instantiate") ? "#define GLUE_OLD_NAMES\n" : "", draft.stream);
    fputs("#define GLUE_EXPORTS", draft.stream);
    for (int i = 0; i < WASM_FUNCTION_COUNT; i++) {
        char *declared = word_format("_%s(", wasm_function_names[i]);
        fprintf(draft.stream, strstr(header, declared) ? " GLUE_FUNCTION(%s)," : " 0 /* %s */,",
                wasm_function_names[i]);
        free(declared);
    }
    fputs("\n#include \"glue.h\"\n", draft.stream);
    file_free(bytes);
    char *path = word_format("%s/library.c", work);
    bool ok = file_draft_write(&draft, path, error);
    free(path);
    return ok;
}

/* wasm-rt.h must be that of the wasm2c in use, though the system may have another. */
static void add_wabt_headers(words *argv) {
    char *program = process_find("wasm2c");
    char *real = program ? realpath(program, NULL) : NULL;
    if (real) {
        words_add(argv, "-iquote%.*s/../include", (int)(strrchr(real, '/') - real), real);
    }
    free(real);
    free(program);
}

static bool compile(wasm_tier tier, const char *work, sr_error *error) {
    char *glue = glue_folder(error);
    if (!glue) {
        return false;
    }
    /* Unoptimised, clang takes half of gcc's time. */
    words argv = {0};
    words_add(&argv, "%s", tier == WASM_QUICK && process_exists("clang") ? "clang" : "gcc");
    words_add(&argv, "-O%d", tier == WASM_QUICK ? 0 : 2);
    words_add(&argv, "-iquote.");
    words_add(&argv, "-iquote%s", glue);
    add_wabt_headers(&argv);
    words_add_array(&argv, compile_flags);
    bool ok = run_tool(words_array(&argv), work, error);
    words_free(&argv);
    free(glue);
    return ok;
}

bool wasm_translate(sr_bytes code, wasm_tier tier, const char *work, sr_error *error) {
    return file_write_in(work, "game.wasm", code, error) && run_tool(validate, work, error) &&
           run_tool(translate, work, error) && write_library_source(work, error) &&
           compile(tier, work, error);
}
