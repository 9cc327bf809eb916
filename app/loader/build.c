#include "loader/build.h"

#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "loader/loader.h"
#include "loader/project.h"
#include "loader/rules.h"
#include "loader/wasm_file.h"

#include <samerun/controls.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_NATIVE_BYTES ((size_t)1 << 30)

static const struct {
    const char *suffix;
    const char *libraries; /* the SDK's folder */
    const char *variant;   /* of their names */
} kinds[BUILD_KIND_COUNT] = {[BUILD_DEV] = {"-dev.so", "lib/native", "-dev"},
                             [BUILD_NATIVE] = {".so", "lib/native", ""},
                             [BUILD_WASM] = {".wasm", "lib/wasm", ""}};

typedef struct builder {
    project game;
    const char *sdk;
    FILE *log;
    char *work;     /* absolute: objects, and modules until they have been checked */
    char *embedded; /* the C file of assets and data, or NULL */
    rule *compiles;
    size_t compile_count;
    rule links[BUILD_KIND_COUNT];
    build_kind link_kinds[BUILD_KIND_COUNT];
    char *file_names[BUILD_KIND_COUNT];
    size_t link_count;
} builder;

/* $CC may be several words, as in "ccache gcc". */
static void add_compiler(build_kind kind, bool cxx, words *argv) {
    const char *chosen = kind == BUILD_WASM ? NULL : process_setting(cxx ? "CXX" : "CC");
    words parts = {0};
    words_split(&parts, chosen ? chosen : "", ' ');
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i][0]) {
            words_add(argv, "%s", parts.items[i]);
        }
    }
    words_free(&parts);
    if (argv->count == 0) {
        const char *native = cxx ? "c++" : "cc";
        const char *wasm = cxx ? "clang++" : "clang";
        words_add(argv, "%s", kind == BUILD_WASM ? wasm : native);
    }
}

/* Adds a file of the SDK's libraries to the command, after `prefix`, and to its inputs. */
static void add_sdk_file(const builder *build, build_kind kind, rule *step, const char *prefix,
                         const char *name) {
    const char *path =
        words_add(&step->inputs, "%s/%s/%s", build->sdk, kinds[kind].libraries, name);
    words_add(&step->argv, "%s%s", prefix, path);
}

static void add_library(const builder *build, build_kind kind, rule *step, const char *stem) {
    char *name = word_format("lib%s%s.a", stem, kinds[kind].variant);
    add_sdk_file(build, kind, step, "", name);
    free(name);
}

static void add_target_flags(const builder *build, build_kind kind, bool cxx, rule *step) {
    words *argv = &step->argv;
    if (kind == BUILD_WASM) {
        add_sdk_file(build, kind, step, "@", "compile.flags");
        words_add(argv, "-ffile-prefix-map=%s=samerun", build->sdk);
    } else {
        words_add_each(argv, "-O2", "-g", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off",
                       "-U_FORTIFY_SOURCE", kind == BUILD_DEV ? "-DSR_DEV=1" : "-DNDEBUG");
    }
    if (cxx) {
        /* C++ in wasm has no exceptions, and the three builds must agree. */
        words_add_each(argv, "-std=gnu++20", "-fno-exceptions");
    } else {
        words_add_each(argv, "-std=gnu17", "-Werror=implicit-function-declaration");
    }
    words_add_each(argv, "-Wall", "-DSR_MODULE");
    if (isatty(fileno(build->log))) {
        words_add(argv, "-fdiagnostics-color");
    }
}

/* `source` is relative to the game's folder, or absolute. The wasm compiler runs in that folder, so
 * that __FILE__ says nothing of where it is; the others run here, so that their messages lead to
 * the file. */
static void plan_compile(builder *build, build_kind kind, const char *source, rule *link) {
    rule *step = &build->compiles[build->compile_count++];
    bool cxx = project_source_is_cxx(source);
    bool inside = kind == BUILD_WASM;
    const char *folder = inside ? "." : build->game.folder;
    *step = (rule){.folder = inside ? build->game.folder : NULL,
                   .purpose = link->purpose,
                   .shows_warnings = link == &build->links[0]};

    /* Numbered, since sources in different folders may share a name. */
    step->output = word_format("%s/%s%s-%zu.o", build->work, basename(source), kinds[kind].suffix,
                               link->inputs.count);
    add_compiler(kind, cxx, &step->argv);
    add_target_flags(build, kind, cxx, step);
    words_add(&step->argv, "-I%s/include", build->sdk);
    project_add_flags(&build->game, folder, &step->argv);
    words_add_each(&step->argv, "-MD", "-MT", "object", "-MF");
    words_add(&step->argv, "%s.d", step->output);
    words_add_each(&step->argv, "-o", step->output, "-c");
    if (source[0] == '/') {
        words_add(&step->argv, "%s", source);
    } else {
        words_add(&step->argv, "%s/%s", folder, source);
    }
    words_add(&link->inputs, "%s", step->output);
}

static void plan_module(builder *build, build_kind kind) {
    size_t index = build->link_count++;
    rule *link = &build->links[index];
    build->link_kinds[index] = kind;
    build->file_names[index] = word_format("%s%s", build->game.name, kinds[kind].suffix);
    *link = (rule){.output = word_format("%s/%s", build->work, build->file_names[index]),
                   .purpose = build->file_names[index],
                   .shows_warnings = index == 0};
    for (size_t i = 0; i < build->game.sources.count; i++) {
        plan_compile(build, kind, build->game.sources.items[i], link);
    }
    if (build->embedded) {
        plan_compile(build, kind, build->embedded, link);
    }

    add_compiler(kind, project_has_cxx(&build->game), &link->argv);
    words_add_each(&link->argv, "-o", link->output);
    words_add_all(&link->argv, &link->inputs);
    words_add(&link->argv, "-Wl,--whole-archive");
    add_library(build, kind, link, "samerun-module");
    if (kind == BUILD_WASM) {
        add_library(build, kind, link, "no-system");
    }
    words_add(&link->argv, "-Wl,--no-whole-archive");
    add_library(build, kind, link, "samerun");
    if (kind == BUILD_WASM) {
        add_sdk_file(build, kind, link, "@", "link.flags");
    } else {
        words_add_each(&link->argv, "-shared", "-lm", "-Wl,-z,defs,--gc-sections", "-Xlinker");
        add_sdk_file(build, kind, link, "--version-script=", "module.map");
    }
}

static bool plan(builder *build, unsigned wanted, sr_error *error) {
    if (project_embeds(&build->game)) {
        build->embedded = word_format("%s/embedded.c", build->work);
        if (!project_write_embedded(&build->game, build->embedded, error)) {
            return false;
        }
    }
    build->compiles = calloc(BUILD_KIND_COUNT * (build->game.sources.count + 1), sizeof(rule));
    if (!build->compiles) {
        return sr_fail_memory(error);
    }
    for (build_kind kind = 0; kind < BUILD_KIND_COUNT; kind++) {
        if (wanted == 0 || (wanted & 1U << kind) || kind == BUILD_DEV) {
            plan_module(build, kind);
        }
    }
    return true;
}

static bool find_compilers(const builder *build, sr_error *error) {
    for (size_t i = 0; i < build->compile_count; i++) {
        const char *program = build->compiles[i].argv.items[0];
        if (!process_exists(program)) {
            return sr_fail(error, SR_ERROR_SYSTEM,
                           "building %s needs the compiler %s, which is not in PATH. On Debian: "
                           "apt install gcc g++ clang lld wasi-libc libclang-rt-14-dev-wasm32",
                           build->compiles[i].purpose, program);
        }
    }
    return true;
}

/* Where SR_GAME is missing or repeated, linkers name only a symbol that it defines. */
static bool link_modules(builder *build, size_t *ran, sr_error *error) {
    char *said = NULL;
    size_t size = 0;
    FILE *log = open_memstream(&said, &size);
    if (!log) {
        return sr_fail_memory(error);
    }
    bool ok = rules_run(build->links, build->link_count, log, ran, error);
    fclose(log);
    if (!ok && said && strstr(said, "sr_module_game")) {
        sr_error_append(error, ": the sources of %s must hold exactly one SR_GAME(…)",
                        build->game.folder);
    }
    fputs(said ? said : "", build->log);
    free(said);
    return ok;
}

/* Failures are told in the order of the kinds, so the wasm's is told only if the others built. */
static void explain_wasm_failure(const builder *build, sr_error *error) {
    if (!error || error->status != SR_ERROR_BAD_GAME || !word_ends_with(error->message, ".wasm")) {
        return;
    }
    sr_error_append(error,
                    ", though it builds natively. A .wasm has no threads, signals, setjmp or "
                    "system libraries. On Debian it needs lld, wasi-libc and "
                    "libclang-rt-14-dev-wasm32");
    if (project_has_cxx(&build->game)) {
        sr_error_append(error, ", and for C++ libc++-14-dev-wasm32 and libc++abi-14-dev-wasm32");
    }
}

/* Has a module describe itself, so that a wrong descriptor shows now and not on first use. */
static bool check_descriptor(const builder *build, const char *path, sr_error *error) {
    loaded_game *loaded = loader_open(path, error);
    if (!loaded) {
        return false;
    }
    const char *name = loader_game(loaded)->name;
    bool ok = strcmp(name, build->game.name) == 0 ||
              sr_fail(error, SR_ERROR_BAD_GAME,
                      "the game in %s calls itself \"%s\" in SR_GAME, but its files would be named "
                      "\"%s\". Change .name, rename the folder, or put {\"name\": \"%s\"} in "
                      "%s/samerun.json",
                      build->game.folder, name, build->game.name, name, build->game.folder);
    sr_controls *controls = ok ? sr_controls_create(loader_game(loaded), NULL, NULL, error) : NULL;
    ok = controls != NULL;
    sr_controls_destroy(controls);
    loader_close(loaded);
    return ok;
}

/* A file that is left alone keeps its date, so that whatever watches it has nothing to do. */
static bool write_if_other(const char *path, sr_bytes bytes, sr_error *error) {
    sr_bytes old;
    bool same = file_read(path, bytes.size, &old, NULL) && old.size == bytes.size &&
                memcmp(old.data, bytes.data, bytes.size) == 0;
    file_free(old);
    return same || file_write(path, bytes, error);
}

static bool publish(const builder *build, const char *out, build_result *result, sr_error *error) {
    sr_bytes modules[BUILD_KIND_COUNT] = {{0}};
    bool ok = check_descriptor(build, build->links[0].output, error);
    for (size_t i = 0; ok && i < build->link_count; i++) {
        ok = file_read(build->links[i].output, MAX_NATIVE_BYTES, &modules[i], error) &&
             (build->link_kinds[i] != BUILD_WASM || wasm_file_check(modules[i], error));
    }
    for (size_t i = 0; i < build->link_count; i++) {
        char *path = word_format("%s/%s", out, build->file_names[i]);
        result->paths[build->link_kinds[i]] = path;
        ok = ok && write_if_other(path, modules[i], error);
        file_free(modules[i]);
    }
    return ok;
}

static bool make_work_folder(builder *build, const char *out, sr_error *error) {
    char *work = word_format("%s/.objects/%s", out, build->game.name);
    bool ok = file_make_folders(work, error) &&
              ((build->work = realpath(work, NULL)) ||
               sr_fail(error, SR_ERROR_SYSTEM, "cannot open %s: %s", work, strerror(errno)));
    free(work);
    return ok;
}

static void builder_free(builder *build) {
    for (size_t i = 0; i < build->compile_count; i++) {
        rule_free(&build->compiles[i]);
    }
    for (size_t i = 0; i < build->link_count; i++) {
        rule_free(&build->links[i]);
        free(build->file_names[i]);
    }
    free(build->compiles);
    free(build->embedded);
    free(build->work);
    project_free(&build->game);
}

bool build_game(const build_desc *desc, build_result *result, sr_error *error) {
    *result = (build_result){0};
    builder build = {.sdk = sdk_folder(error), .log = desc->log ? desc->log : stderr};
    if (!build.sdk || !project_read(desc->folder, &build.game, error)) {
        builder_free(&build);
        return false;
    }
    result->name = word_format("%s", build.game.name);
    char *out =
        desc->out ? word_format("%s", desc->out) : word_format("%s/build", build.game.folder);
    int lock = make_work_folder(&build, out, error) ? folder_lock(build.work, error) : -1;
    size_t ran = 0;
    bool ok = lock >= 0 && plan(&build, desc->kinds, error) && find_compilers(&build, error) &&
              rules_run(build.compiles, build.compile_count, build.log, &ran, error) &&
              link_modules(&build, &ran, error) && publish(&build, out, result, error);
    if (!ok) {
        explain_wasm_failure(&build, error);
    }
    result->changed = ran > 0;
    if (lock >= 0) {
        close(lock);
    }
    free(out);
    builder_free(&build);
    return ok;
}

void build_result_free(build_result *result) {
    free(result->name);
    for (int kind = 0; kind < BUILD_KIND_COUNT; kind++) {
        free(result->paths[kind]);
    }
    *result = (build_result){0};
}
