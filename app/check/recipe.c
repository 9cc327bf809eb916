#include "check/recipe.h"

#include "check/probe/shims/wrapped.h"
#include "common/file.h"
#include "common/list.h"

#include <dirent.h>
#include <string.h>

#define COMMON_FLAGS "-w -pipe -ffp-contract=off -U_FORTIFY_SOURCE -fasynchronous-unwind-tables"

/* So that the probe sees _mm_setcsr, which is an instruction and cannot be wrapped. */
#define WATCH_MXCSR                                                                                \
    "-D__builtin_ia32_ldmxcsr(value)=({ extern void sr_probe_set_mxcsr_(unsigned) "                \
    "__asm__(\"sr_probe_set_mxcsr\"); sr_probe_set_mxcsr_(value); })"

static const char *const shim_wraps[] = {SR_PROBE_WRAPPED_SHIMS, SR_PROBE_WRAPPED_CXX, NULL};
static const char *const trace_wraps[] = {SR_PROBE_WRAPPED_TRACE, NULL};

typedef struct writer {
    workshop *shop;
    const variant *way;
    recipe *steps;
    words objects, archives;
    sr_error *error;
} writer;

/* The SDK's sources that are compiled in one way, into one folder of the cache. */
typedef struct kit {
    char *folder;
    words command;
} kit;

/* Takes `output`. */
static void add_compile(writer *out, recipe_stage stage, const words *command, const char *source,
                        char *output) {
    rule step = {.output = output, .purpose = out->way->name};
    words_add_all(&step.argv, command);
    if (stage == RECIPE_INSTRUMENTED) {
        words_add(&step.inputs, "%s", source);
    } else {
        /* A game may bring its libraries' headers by -isystem, which -MMD leaves out. */
        words_add_each(&step.argv, stage == RECIPE_GAME ? "-MD" : "-MMD", "-MT", "object", "-MF");
        words_add(&step.argv, "%s.d", output);
    }
    bool is_object = word_ends_with(output, ".o");
    words_add_each(&step.argv, "-o", output, is_object ? "-c" : "-S", source);
    if (is_object) {
        words_add(&out->objects, "%s", output);
    }
    LIST_ADD(out->steps->rules[stage], out->steps->counts[stage]) = step;
}

static void start_command(words *command, const workshop *shop, const toolchain *tools, bool cxx) {
    words_add_split(command, cxx ? tools->cxx : tools->cc);
    words_add_split(command, tools->flags);
    words_add_split(command, COMMON_FLAGS);
    words_add(command, "-I%s/include", shop->sdk);
}

/* Native variants share one kit. */
static bool kit_open(kit *made, const writer *out) {
    bool is_portable = out->way->style == VARIANT_PORTABLE;
    const variant *maker = is_portable ? out->way : &variant_kit;
    *made = (kit){word_format("%s/%s", out->shop->cache, maker->name), {0}};
    start_command(&made->command, out->shop, maker->tools, false);
    words_add_split(&made->command, maker->flags);
    words_add_split(&made->command, "-std=gnu11 -D_GNU_SOURCE -ffunction-sections");
    words_add_split(&made->command, is_portable ? "-DNDEBUG -DSR_PROBE_PORTABLE" : "-DSR_DEV=1");
    words_add(&made->command, "-I%s/src", out->shop->sdk);
    return file_make_folders(made->folder, out->error);
}

static bool is_left_out(const writer *out, const char *source) {
    bool is_sanitized = out->way->style == VARIANT_SANITIZED;
    return (word_ends_with(source, "/probe/trace.c") && !out->steps->made->is_traced) ||
           word_ends_with(source, is_sanitized ? "/shims/heap.c" : "/shims/sanitizers.c");
}

static int is_c_file(const struct dirent *entry) {
    return word_ends_with(entry->d_name, ".c");
}

static bool add_sdk_folder(writer *out, const kit *from, const char *part) {
    char *folder = word_format("%s/%s", out->shop->sdk, part);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_c_file, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *source = word_format("%s/%s", folder, name);
        if (!is_left_out(out, source)) {
            add_compile(out, RECIPE_SHARED, &from->command, source,
                        word_format("%s/%s-%s.o", from->folder, basename(folder), name));
        }
        free(source);
        free(entries[i]);
    }
    bool ok = count > 0 || sr_fail(out->error, SR_ERROR_SYSTEM,
                                   "%s is missing or empty: install Samerun again", folder);
    free(entries);
    free(folder);
    return ok;
}

static bool add_kit(writer *out, const char *parts) {
    kit made;
    words folders = {0};
    words_add_split(&folders, parts);
    bool ok = kit_open(&made, out);
    for (size_t i = 0; ok && i < folders.count; i++) {
        ok = add_sdk_folder(out, &made, folders.items[i]);
    }
    words_free(&folders);
    words_free(&made.command);
    free(out->steps->shared_folder);
    out->steps->shared_folder = made.folder;
    return ok;
}

/* Without its lines, which a report would take for the game's. */
static void add_library(writer *out) {
    rule step = {.output =
                     word_format("%s/%s/libsamerun-dev.a", out->shop->cache, variant_kit.name),
                 .purpose = out->way->name};
    const char *source = words_add(&step.inputs, "%s/lib/native/libsamerun-dev.a", out->shop->sdk);
    words_add_each(&step.argv, "llvm-objcopy", "--strip-debug", source, step.output);
    words_add(&out->archives, "%s", step.output);
    LIST_ADD(out->steps->rules[RECIPE_SHARED], out->steps->counts[RECIPE_SHARED]) = step;
}

static bool add_shared(writer *out) {
    bool is_portable = out->way->style == VARIANT_PORTABLE;
    if (!is_portable) {
        add_library(out);
    }
    return (out->shop->has_main || add_kit(out, is_portable ? "probe" : "probe probe/shims")) &&
           (!is_portable || add_kit(out, "src/base src/math src/state src/input src/replay "
                                         "src/game src/rewrite src/run src/sim src/view"));
}

static void add_level(words *command, const writer *out, bool is_own) {
    const variant *way = out->way;
    words_add_split(command, way->flags);
    words_add_split(command, way->game_flags);
    words_add_split(command, is_own ? way->own_flags : NULL);
    words_add_split(command, is_own && way->fuses ? toolchain_fusing_flags() : NULL);
    words_add_split(command,
                    is_own && out->steps->made->is_traced && !way->needs_optimiser ? "-O0" : NULL);
}

/* The source goes to IR, through the instrumenter, and on to an object. A traced program shares
 * the IR, and a library's objects, with the untraced one. */
static void add_instrumented(writer *out, words *front, const char *source, const char *stem,
                             bool is_own) {
    bool traces = is_own && out->steps->made->is_traced;
    instrument_job job = {word_format("%s.ll", stem),
                          word_format("%s.%s.ll", stem, traces ? "traced" : "watched"),
                          (uint32_t)out->steps->made->game_objects.count,
                          project_source_is_cxx(source),
                          out->way->watches,
                          traces};
    words_add_split(front, "-emit-llvm -Xclang -disable-llvm-passes -fno-discard-value-names "
                           "-fno-optimize-sibling-calls");
    add_compile(out, RECIPE_GAME, front, source, word_format("%s", job.source));
    words back = {0};
    start_command(&back, out->shop, out->way->tools, false);
    add_level(&back, out, is_own);
    add_compile(out, RECIPE_INSTRUMENTED, &back, job.result, word_format("%s.o", job.result));
    words_free(&back);
    words_add(&out->steps->made->maps, "%s.map", job.result);
    LIST_ADD(out->steps->jobs, out->steps->job_count) = job;
}

static void add_game_source(writer *out, const char *folder, const char *source) {
    const variant *way = out->way;
    program *made = out->steps->made;
    bool cxx = project_source_is_cxx(source);
    bool is_portable = way->style == VARIANT_PORTABLE;
    bool is_own = owners_find(&out->shop->files, source)->owner == OWNER_AUTHOR;
    words command = {0};
    start_command(&command, out->shop, way->tools, cxx);
    words_add_split(&command, cxx ? "-std=gnu++20 -fno-exceptions" : "-std=gnu17");
    words_add_each(&command, "-g1", "-DSR_MODULE",
                   way->is_release || is_portable ? "-DNDEBUG" : "-DSR_DEV=1");
    add_level(&command, out, is_own);
    if (!is_portable) {
        /* With builtins, a call to sinf or malloc may never reach the probe. */
        words_add_each(&command, "-fno-builtin", WATCH_MXCSR);
    }
    if (way->watches) {
        words_add(&command, "-isystem%s/probe/overlay", out->shop->sdk);
    }
    project_add_flags(&out->shop->game, out->shop->real_folder, cxx, &command);
    char *stem = word_format("%s/%zu-%s", folder, made->game_objects.count, basename(source));
    if (source != out->shop->embedded && (way->watches || (is_own && made->is_traced))) {
        add_instrumented(out, &command, source, stem, is_own);
    } else {
        add_compile(out, RECIPE_GAME, &command, source, word_format("%s.o", stem));
    }
    words_add(&made->game_objects, "%s", out->objects.items[out->objects.count - 1]);
    free(stem);
    words_free(&command);
}

static void add_wraps(words *argv, const char *const *functions) {
    for (; *functions; functions++) {
        words_add(argv, "-Wl,--wrap=%s", *functions);
    }
}

static void add_link(writer *out) {
    const variant *way = out->way;
    const program *made = out->steps->made;
    rule step = {.output = word_format("%s", made->path), .purpose = way->name};
    words_add_all(&step.inputs, &out->objects);
    words_add_all(&step.inputs, &out->archives);
    words_add_split(&step.argv,
                    project_has_cxx(&out->shop->game) ? way->tools->cxx : way->tools->cc);
    words_add_split(&step.argv, way->tools->link_flags);
    if (way->style == VARIANT_SANITIZED) {
        words_add_split(&step.argv, way->flags);
    }
    if (way->style != VARIANT_PORTABLE) {
        add_wraps(&step.argv, shim_wraps);
    }
    if (made->is_traced) {
        add_wraps(&step.argv, trace_wraps);
    }
    words_add_each(&step.argv, "-o", made->path);
    words_add_all(&step.argv, &step.inputs);
    words_add(&step.argv, "-lm");
    words_add_all(&step.argv, &out->shop->game.link_flags);
    LIST_ADD(out->steps->rules[RECIPE_LINK], out->steps->counts[RECIPE_LINK]) = step;
}

bool recipe_write(workshop *shop, program *made, recipe *steps, sr_error *error) {
    *steps = (recipe){.made = made};
    writer out = {shop, made->way, steps, .error = error};
    char *folder = word_format("%s/%s", shop->work, made->way->name);
    made->path = word_format("%s/%s%s", folder, made->is_traced ? "traced" : "probe",
                             made->way->tools->suffix);
    bool ok = file_make_folders(folder, error) && add_shared(&out);
    for (size_t i = 0; ok && i < shop->game.sources.count; i++) {
        char *source = word_format("%s/%s", shop->real_folder, shop->game.sources.items[i]);
        add_game_source(&out, folder, source);
        free(source);
    }
    if (ok && shop->embedded) {
        add_game_source(&out, folder, shop->embedded);
    }
    add_link(&out);
    words_free(&out.objects);
    words_free(&out.archives);
    free(folder);
    return ok;
}

void recipe_free(recipe *steps) {
    free(steps->shared_folder);
    for (size_t i = 0; i < steps->job_count; i++) {
        free(steps->jobs[i].source);
        free(steps->jobs[i].result);
    }
    free(steps->jobs);
    for (recipe_stage stage = 0; stage < RECIPE_STAGE_COUNT; stage++) {
        for (size_t i = 0; i < steps->counts[stage]; i++) {
            rule_free(&steps->rules[stage][i]);
        }
        free(steps->rules[stage]);
    }
}
