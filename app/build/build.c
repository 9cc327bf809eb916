#include "build/build.h"

#include "build/javascript.h"
#include "build/pack.h"
#include "build/plan.h"
#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "loader/loader.h"
#include "wasm/file.h"
#include "wasm/settle.h"
#include "wasm/spins.h"

#include <samerun/controls.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_MODULE_BYTES ((size_t)1 << 30)

typedef struct builder {
    const build_desc *desc;
    project game;
    survey sources;
    kind_plan kind;
    char *out;
    char *work;     /* absolute: objects, and modules until they have been checked */
    char *embedded; /* the C file of assets and data, or NULL */

    /* Whether it is a memory game: a guess, until the game has described itself. */
    bool is_memory_game;
} builder;

char *build_file_name(const char *name, build_kind kind, bool is_wasm) {
    return word_format("%s%s.%s", name, kind == BUILD_DEV ? "-dev" : "", is_wasm ? "wasm" : "so");
}

/* Natively, fopen would reach the player's disk. */
static bool is_wasm_only(const builder *build) {
    return build->is_memory_game || build->game.embedded.counts[EMBEDDED_FILES] > 0;
}

static bool is_wanted(const builder *build, build_kind kind) {
    if (build->game.kind) {
        return kind == BUILD_WASM;
    }
    if (kind == BUILD_NATIVE && is_wasm_only(build)) {
        return false;
    }
    /* The development build is the one that describes the game, unless the .wasm can as well. */
    unsigned kinds = build->desc->kinds;
    return kinds == 0 || (kinds & 1U << kind) ||
           (kind == BUILD_DEV && !is_wasm_only(build) && !build->desc->only_those);
}

static bool find_tools(const build_plan *plan, sr_error *error) {
    for (plan_stage stage = 0; stage < PLAN_STAGE_COUNT; stage++) {
        for (size_t i = 0; i < plan->rule_counts[stage]; i++) {
            const rule *step = &plan->rules[stage][i];
            if (!process_exists(step->argv.items[0])) {
                return sr_fail(error, SR_ERROR_SYSTEM,
                               "building %s needs the %s %s, which is not in PATH. `samerun "
                               "doctor` says how to get it",
                               step->purpose, stage == PLAN_TOOL ? "program" : "compiler",
                               step->argv.items[0]);
            }
        }
    }
    return true;
}

static void explain_failure(const build_plan *plan, const char *said, sr_error *error) {
    const game_kind *kind = plan->game->kind;
    /* Where SR_GAME is missing or repeated, linkers name only a symbol that it defines. */
    if (strstr(said, "sr_module_game")) {
        sr_error_append(error,
                        kind ? ": with a \"kind\", the sources of %s take no SR_GAME(…)"
                             : ": the sources of %s must hold exactly one SR_GAME(…)",
                        plan->game->folder);
    } else if (kind) {
        game_kind_explain(kind, said, error);
    } else if (error && strstr(said, "SDL")) {
        sr_error_append(
            error, ". If this is an SDL2 program, put \"kind\": \"sdl2\" in its " PROJECT_MANIFEST);
    } else if (error && error->status == SR_ERROR_BAD_GAME &&
               word_ends_with(error->message, ".wasm")) {
        /* Failures are told in the order of the modules, so any native ones have built. */
        sr_error_append(error,
                        "%s. A .wasm has no threads, signals, setjmp or system libraries. If a "
                        "standard header or library is missing, run `samerun doctor`",
                        plan->is_wasm_only ? "" : ", though it builds natively");
    }
}

static bool run_stage(const build_plan *plan, plan_stage stage, size_t *ran, sr_error *error) {
    char *said = NULL;
    size_t size = 0;
    FILE *log = open_memstream(&said, &size);
    if (!log) {
        return sr_fail_memory(error);
    }
    bool ok = rules_run(plan->rules[stage], plan->rule_counts[stage], log, ran, error);
    fclose(log);
    if (!ok) {
        explain_failure(plan, said ? said : "", error);
    }
    fputs(said ? said : "", plan->kind->log);
    free(said);
    return ok;
}

static bool write_tool_input(const build_plan *plan, const planned_module *module,
                             sr_error *error) {
    sr_bytes linked = {0};
    sr_writer input = {0};
    bool ok = file_read(module->linked, MAX_MODULE_BYTES, &linked, error) &&
              wasm_spins_add_calls(linked, plan->kind->spin_export, &input, error) &&
              file_write(module->tool_input, sr_writer_bytes(&input), error);
    sr_writer_free(&input);
    file_free(linked);
    return ok;
}

static bool run_plan(const build_plan *plan, size_t *ran, sr_error *error) {
    bool ok = find_tools(plan, error) && run_stage(plan, PLAN_COMPILE, ran, error) &&
              run_stage(plan, PLAN_LINK, ran, error);
    for (size_t i = 0; ok && i < plan->module_count; i++) {
        ok = !plan->modules[i].tool_input || write_tool_input(plan, &plan->modules[i], error);
    }
    return ok && run_stage(plan, PLAN_TOOL, ran, error);
}

/* All that is done to a .wasm after the linker. */
static bool finish_wasm(const builder *build, sr_bytes linked, sr_writer *out, sr_error *error) {
    sr_writer settled = {0};
    bool ok = wasm_file_check(linked, error) && wasm_settle(linked, &settled, error) &&
              pack_append(&build->game, sr_writer_bytes(&settled), out, error) &&
              wasm_file_check(sr_writer_bytes(out), error);
    sr_writer_free(&settled);
    return ok;
}

static bool read_module(const builder *build, const planned_module *module, sr_bytes *bytes,
                        sr_error *error) {
    bool ok = file_read(module->made, MAX_MODULE_BYTES, bytes, error);
    if (ok && module->is_wasm) {
        sr_writer finished = {0};
        ok = finish_wasm(build, *bytes, &finished, error);
        file_free(*bytes);
        *bytes = sr_writer_bytes(&finished);
    }
    return ok;
}

/* Has a module describe itself, so that a wrong descriptor shows now and not on first use. */
static bool check_descriptor(builder *build, const planned_module *module, sr_bytes bytes,
                             sr_error *error) {
    loaded_game *loaded = module->is_wasm
                              ? loader_try_module(bytes, build->desc->is_to_be_tracked, error)
                              : loader_open(module->made, error);
    if (!loaded) {
        return false;
    }
    build->is_memory_game = loader_description(loaded)->memory;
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

static bool file_holds(const char *path, sr_bytes bytes) {
    sr_bytes old;
    bool same = file_read(path, bytes.size, &old, NULL) && old.size == bytes.size &&
                memcmp(old.data, bytes.data, bytes.size) == 0;
    file_free(old);
    return same;
}

/* Files from before the game became a memory game, or stopped being one, would mislead. */
static void remove_other_form(const builder *build) {
    for (build_kind kind = BUILD_DEV; kind <= (is_wasm_only(build) ? BUILD_NATIVE : BUILD_DEV);
         kind++) {
        char *name = build_file_name(build->game.name, kind, !is_wasm_only(build));
        char *path = word_format("%s/%s", build->out, name);
        unlink(path);
        free(path);
        free(name);
    }
}

/* Writes nothing if the game turns out not to be of the form that was planned. A file that is left
 * alone keeps its date, so that whatever watches it has nothing to do. */
static bool publish(builder *build, const build_plan *plan, build_result *result, sr_error *error) {
    sr_bytes modules[BUILD_KIND_COUNT] = {{0}};
    char *paths[BUILD_KIND_COUNT] = {0};
    bool is_fresh[BUILD_KIND_COUNT] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < plan->module_count; i++) {
        paths[i] = word_format("%s/%s", build->out, plan->modules[i].file_name);
        ok = read_module(build, &plan->modules[i], &modules[i], error);
        is_fresh[i] = ok && file_holds(paths[i], modules[i]);
    }
    /* A kind's descriptor is our own, and a .wasm that is in place has been checked. */
    bool is_known = build->game.kind || (plan->is_wasm_only && is_fresh[0]);
    ok = ok && (is_known || check_descriptor(build, &plan->modules[0], modules[0], error));
    bool is_as_planned = ok && plan->is_wasm_only == is_wasm_only(build);
    for (size_t i = 0; i < plan->module_count; i++) {
        if (is_as_planned) {
            ok = ok && (is_fresh[i] || file_write(paths[i], modules[i], error));
            result->changed |= !is_fresh[i];
            result->paths[plan->modules[i].kind] = paths[i];
        } else {
            free(paths[i]);
        }
        file_free(modules[i]);
    }
    if (ok && is_as_planned) {
        remove_other_form(build);
    }
    return ok;
}

static bool build_modules(builder *build, build_result *result, sr_error *error) {
    build_plan plan = {.game = &build->game,
                       .sources = &build->sources,
                       .kind = &build->kind,
                       .flags = build->desc->flags,
                       .embedded = build->embedded,
                       .is_wasm_only = is_wasm_only(build)};
    for (build_kind kind = 0; kind < BUILD_KIND_COUNT; kind++) {
        if (is_wanted(build, kind)) {
            plan_module(&plan, kind);
        }
    }
    size_t ran = 0;
    bool ok = run_plan(&plan, &ran, error) && publish(build, &plan, result, error);
    result->changed |= ran > 0;
    build_plan_free(&plan);
    return ok;
}

static bool make_work_folder(builder *build, sr_error *error) {
    char *work = word_format("%s/.objects/%s", build->out, build->game.name);
    bool ok = file_make_folders(work, error) &&
              ((build->work = realpath(work, NULL)) ||
               sr_fail(error, SR_ERROR_SYSTEM, "cannot open %s: %s", work, strerror(errno)));
    build->kind.work = build->work;
    free(work);
    return ok;
}

static bool prepare(builder *build, sr_error *error) {
    project *game = &build->game;
    survey_sources(game, &build->sources);
    build->is_memory_game = game->kind || build->sources.looks_like_memory_game;
    if (game->kind && !game->kind->plan(game, &build->kind, error)) {
        return false;
    }
    /* A kind finds its assets in the pack, so that its code is the same for every game. */
    if (game->kind ? game->embedded.counts[EMBEDDED_DATA] == 0 : !project_embeds(game)) {
        return true;
    }
    build->embedded = word_format("%s/embedded.c", build->work);
    return embedded_write_source(&game->embedded, build->embedded, error);
}

static bool build_in_right_form(builder *build, build_result *result, sr_error *error) {
    bool guess = is_wasm_only(build);
    if (!build_modules(build, result, error) ||
        (guess != is_wasm_only(build) && !build_modules(build, result, error))) {
        return false;
    }
    result->is_wasm_only = is_wasm_only(build);
    return result->paths[BUILD_DEV] || result->paths[BUILD_WASM] ||
           sr_fail(error, SR_ERROR_BAD_GAME,
                   "%s has a .schema or a .digest in only one of its native and wasm builds",
                   build->game.name);
}

static void builder_free(builder *build) {
    words_free(&build->kind.compile_flags);
    words_free(&build->kind.sources);
    words_free(&build->kind.libraries);
    words_free(&build->kind.link_flags);
    words_free(&build->kind.tool);
    survey_free(&build->sources);
    free(build->embedded);
    free(build->work);
    free(build->out);
    project_free(&build->game);
}

bool build_game(const build_desc *desc, build_result *result, sr_error *error) {
    *result = (build_result){0};
    if (javascript_is_game(desc->folder)) {
        return javascript_build(desc, result, error);
    }
    builder build = {.desc = desc,
                     .kind = {.sdk = sdk_folder(error), .log = desc->log ? desc->log : stderr}};
    if (!build.kind.sdk || !project_read(desc->folder, &build.game, error)) {
        builder_free(&build);
        return false;
    }
    result->name = word_format("%s", build.game.name);
    build.out =
        desc->out ? word_format("%s", desc->out) : word_format("%s/build", build.game.folder);
    int lock = make_work_folder(&build, error) ? folder_lock(build.work, error) : -1;
    bool ok = lock >= 0 && prepare(&build, error) && build_in_right_form(&build, result, error);
    if (lock >= 0) {
        close(lock);
    }
    builder_free(&build);
    return ok;
}

const char *build_result_dev(const build_result *result) {
    return result->paths[result->paths[BUILD_DEV] ? BUILD_DEV : BUILD_WASM];
}

void build_result_free(build_result *result) {
    free(result->name);
    for (int kind = 0; kind < BUILD_KIND_COUNT; kind++) {
        free(result->paths[kind]);
    }
    *result = (build_result){0};
}
