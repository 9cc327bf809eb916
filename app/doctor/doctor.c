#include "doctor/doctor.h"

#include "build/build.h"
#include "build/toolchain.h"
#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "sandbox/sandbox.h"
#include "wasm/file.h"

#include <errno.h>
#include <stdlib.h>

#define OLDEST_WABT_PATCH 32

static const char c_source[] = "#include <stdlib.h>\n"
                               "void *make(long double size) { return malloc(size * size); }\n";

static const char cxx_source[] = "#include <vector>\n"
                                 "std::vector<int> list(3);\n";

static const char game_source[] = "#include <samerun/game.h>\n"
                                  "static void step(void *state, sr_ctx *ctx) {}\n"
                                  "SR_GAME(game, .name = \"doctor\", .step = step);\n";

typedef struct examination {
    const char *sdk;
    char *work;
    bool can_build_and_run; /* so far as the required tools have shown */
} examination;

/* Runs and frees a command. `detail` gets the first line of what it said, or of its error. */
static bool try_command(const examination *exam, words *argv, doctor_finding *finding) {
    process_desc desc = {.argv = words_array(argv), .folder = exam->work, .merge_errors = true};
    process_result result;
    sr_error error;
    bool ran = process_run(&desc, &result, &error);
    bool ok = ran && process_succeeded(&result);
    const char *said = ran ? result.output : error.message;
    const char *complaint = ran && !ok ? strstr(said, "error") : NULL;
    said = complaint ? complaint : said;
    snprintf(finding->detail, sizeof finding->detail, "%.*s", (int)strcspn(said, "\n"), said);
    process_result_free(&result);
    words_free(argv);
    return ok;
}

static bool try_version(const examination *exam, const char *program, doctor_finding *finding) {
    words argv = {0};
    words_add_each(&argv, program, "--version");
    return try_command(exam, &argv, finding);
}

static void add_compiler(const examination *exam, bool is_wasm, bool cxx, words *argv) {
    if (is_wasm) {
        toolchain_add_wasm(exam->sdk, cxx, argv);
    } else {
        toolchain_add_native(cxx, argv);
    }
}

static bool try_compiler(const examination *exam, bool is_wasm, bool cxx, doctor_finding *finding) {
    words argv = {0};
    add_compiler(exam, is_wasm, cxx, &argv);
    words_add_each(&argv, cxx ? "sample.cpp" : "sample.c", "-fno-exceptions", "-o", "sample.out");
    if (is_wasm) {
        words_add(&argv, "@%s/lib/wasm/link.flags", exam->sdk);
    } else {
        words_add_each(&argv, "-shared", "-fPIC");
    }
    if (!try_command(exam, &argv, finding)) {
        return false;
    }
    add_compiler(exam, is_wasm, cxx, &argv);
    words_add(&argv, "--version");
    return try_command(exam, &argv, finding);
}

static bool try_native_c(const examination *exam, doctor_finding *finding) {
    return try_compiler(exam, false, false, finding);
}

static bool try_wasm_c(const examination *exam, doctor_finding *finding) {
    return try_compiler(exam, true, false, finding);
}

static bool try_cxx(const examination *exam, doctor_finding *finding) {
    return try_compiler(exam, false, true, finding) && try_compiler(exam, true, true, finding);
}

static bool try_gcc(const examination *exam, doctor_finding *finding) {
    return try_version(exam, "gcc", finding);
}

static bool try_wabt(const examination *exam, doctor_finding *finding) {
    if (!try_version(exam, "wasm-validate", finding) || !try_version(exam, "wasm2c", finding)) {
        return false;
    }
    long patch = strncmp(finding->detail, "1.0.", 4) == 0 ? strtol(finding->detail + 4, NULL, 10)
                                                          : OLDEST_WABT_PATCH;
    if (patch < OLDEST_WABT_PATCH) {
        snprintf(finding->detail, sizeof finding->detail, "1.0.%ld is older than 1.0.%d", patch,
                 OLDEST_WABT_PATCH);
    }
    return patch >= OLDEST_WABT_PATCH;
}

/* The whole way from source to a confined process, which also tries the cache and the kernel. */
static bool try_sandbox(const examination *exam, doctor_finding *finding) {
    sr_error error = {.message = "not tried, since it needs what is missing above"};
    char *folder = word_format("%s/doctor", exam->work);
    build_result built = {0};
    sr_bytes wasm = {0};
    bool ok =
        exam->can_build_and_run && file_make_folders(folder, &error) &&
        file_write_in(folder, "game.c", bytes_of_text(game_source), &error) &&
        build_game(&(build_desc){.folder = folder, .kinds = 1U << BUILD_WASM}, &built, &error) &&
        file_read(built.paths[BUILD_WASM], WASM_MAX_FILE_BYTES, &wasm, &error);
    sandbox_module *module = ok ? sandbox_open(wasm, &error) : NULL;
    ok = module != NULL;
    snprintf(finding->detail, sizeof finding->detail, "%s",
             ok ? "a game was built, and ran in it" : error.message);
    sandbox_close(module);
    file_free(wasm);
    build_result_free(&built);
    free(folder);
    return ok;
}

static bool try_check_tools(const examination *exam, doctor_finding *finding) {
    words argv = {0};
    words_add_each(&argv, "clang", "-fsanitize=address,undefined", "main.c", "-o", "main.out");
    return try_command(exam, &argv, finding) && try_version(exam, "llvm-symbolizer", finding) &&
           try_version(exam, "clang", finding);
}

static bool try_binaryen(const examination *exam, doctor_finding *finding) {
    return try_version(exam, "wasm-opt", finding);
}

static const struct {
    doctor_finding about;
    bool (*try)(const examination *exam, doctor_finding *finding);
} parts[] = {
    {{"native C", "build any game", true, .debian = "gcc libc6-dev", .conda = "gcc"}, try_native_c},
    {{"C to wasm", "build any game", true, .debian = "clang lld wasi-libc libclang-rt-dev-wasm32",
      .conda = "zig"},
     try_wasm_c},
    {{"wabt", "run a .wasm", true, .debian = "wabt", .conda = "wabt"}, try_wabt},
    {{"gcc", "run a .wasm", true, .debian = "gcc", .conda = "gcc"}, try_gcc},
    {{"sandbox", "verify a run", .is_required = true}, try_sandbox},
    {{"C++", "build a game in C++", .debian = "g++ libc++-dev-wasm32", .conda = "gxx zig"},
     try_cxx},
    {{"sanitizers", "run `samerun check` on a native game", .debian = "clang libclang-rt-dev llvm",
      .conda = "clang compiler-rt llvm-tools"},
     try_check_tools},
    {{"binaryen", "build an SDL2 program", .debian = "binaryen", .conda = "binaryen"},
     try_binaryen},
};

static bool make_work_folder(examination *exam, sr_error *error) {
    const char *temporary = process_setting("TMPDIR");
    exam->work = word_format("%s/samerun-doctor-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(exam->work)) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot make %s: %s", exam->work, strerror(errno));
    }
    return file_write_in(exam->work, "sample.c", bytes_of_text(c_source), error) &&
           file_write_in(exam->work, "sample.cpp", bytes_of_text(cxx_source), error) &&
           file_write_in(exam->work, "main.c", bytes_of_text("int main(void) {}\n"), error);
}

bool doctor_examine(doctor_callback tell, void *user, sr_error *error) {
    examination exam = {.sdk = sdk_folder(error), .can_build_and_run = true};
    if (!exam.sdk) {
        return false;
    }
    bool ok = make_work_folder(&exam, error);
    for (size_t i = 0; ok && i < sizeof parts / sizeof parts[0]; i++) {
        doctor_finding finding = parts[i].about;
        finding.works = parts[i].try(&exam, &finding);
        exam.can_build_and_run &= finding.works || !finding.is_required;
        tell(user, &finding);
    }
    file_remove_tree(exam.work);
    free(exam.work);
    return ok;
}
