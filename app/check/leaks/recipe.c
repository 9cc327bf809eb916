#include "check/leaks/recipe.h"

#include "check/list.h"
#include "common/file.h"
#include "probe/shims/wrapped.h"

#include <dirent.h>
#include <string.h>

/* A call before every access, and none of the rest of the sanitizer. gcc leaves out the accesses to
 * statics, and a store to what has just been read, so it is asked for stores alone. */
#define GCC_TRACING                                                                                \
    "-fsanitize=kernel-address --param asan-instrumentation-with-call-threshold=0 "                \
    "--param asan-instrument-reads=0 --param asan-stack=0 --param asan-globals=0 "                 \
    "-fno-optimize-sibling-calls"
#define CLANG_TRACING                                                                              \
    "-fsanitize=kernel-address -mllvm -asan-instrumentation-with-call-threshold=0 "                \
    "-mllvm -asan-opt=0 -mllvm -asan-stack=0 -mllvm -asan-globals=0 -fno-optimize-sibling-calls"
#define CLANG_STORES_ONLY "-mllvm -asan-instrument-reads=0"

#define COMMON_FLAGS "-w -pipe -ffp-contract=off -U_FORTIFY_SOURCE -fasynchronous-unwind-tables"

/* So that the probe sees _mm_setcsr, which is an instruction and cannot be wrapped. */
#define WATCH_MXCSR                                                                                \
    "-D__builtin_ia32_ldmxcsr(value)=({ extern void sr_probe_set_mxcsr_(unsigned) "                \
    "__asm__(\"sr_probe_set_mxcsr\"); sr_probe_set_mxcsr_(value); })"

#define IN_EACH_TYPE(name) #name, #name "f", #name "l",

static const char *const ambient_wraps[] = {
    SR_PROBE_LIBM_OF_ONE(IN_EACH_TYPE) SR_PROBE_LIBM_OF_TWO(IN_EACH_TYPE) SR_PROBE_WRAPPED_AMBIENT,
    NULL};
static const char *const heap_wraps[] = {SR_PROBE_WRAPPED_HEAP, NULL};
static const char *const trace_wraps[] = {SR_PROBE_WRAPPED_TRACE, NULL};

typedef struct writer {
    const workshop *shop;
    const variant *way;
    recipe *steps;
    words objects;
    sr_error *error;
} writer;

/* The SDK's sources that are compiled in one way, into one folder of the cache. */
typedef struct kit {
    char *folder;
    words command;
} kit;

static void add_compile(writer *out, recipe_stage stage, const words *command, const char *source,
                        char *object) {
    rule step = {.output = object, .purpose = out->way->name};
    words_add_all(&step.argv, command);
    words_add_each(&step.argv, "-MMD", "-MT", "object", "-MF");
    words_add(&step.argv, "%s.d", object);
    words_add_each(&step.argv, "-o", object, "-c", source);
    words_add(&out->objects, "%s", object);
    LIST_ADD(out->steps->rules[stage], out->steps->counts[stage]) = step;
}

static void start_command(words *command, const workshop *shop, const toolchain *tools, bool cxx) {
    words_add_split(command, cxx ? tools->cxx : tools->cc);
    words_add_split(command, tools->flags);
    words_add_split(command, COMMON_FLAGS);
    words_add(command, "-I%s/include", shop->sdk);
}

static void add_tracing(words *command, const variant *way) {
    words_add_split(command, way->needs_optimiser ? "-g" : "-g -O0");
    words_add_split(command, way->tools->is_clang ? CLANG_TRACING : GCC_TRACING);
}

/* Native variants share one kit, which the reference's compiler makes. */
static bool kit_open(kit *made, const writer *out, bool is_instrumented) {
    const variant *way = out->way;
    bool is_traced = out->steps->made->is_traced;
    bool is_own = way->style == VARIANT_PORTABLE;
    const variant *maker = is_own ? way : &variant_reference;
    *made = (kit){
        word_format("%s/%s%s", out->shop->cache, maker->name, is_own && is_traced ? "-traced" : ""),
        {0}};
    start_command(&made->command, out->shop, maker->tools, false);
    words_add_split(&made->command, maker->flags);
    words_add_split(&made->command, "-std=gnu11 -D_GNU_SOURCE -ffunction-sections");
    words_add_split(&made->command, !is_own || is_traced ? "-DSR_DEV=1" : "-DNDEBUG");
    words_add(&made->command, "-I%s/src", out->shop->sdk);
    if (is_instrumented) {
        words_add_split(&made->command,
                        maker->tools->is_clang ? CLANG_TRACING " " CLANG_STORES_ONLY : GCC_TRACING);
    }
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

static bool add_kit(writer *out, bool is_instrumented, const char *parts) {
    kit made;
    words folders = {0};
    words_add_split(&folders, parts);
    bool ok = kit_open(&made, out, is_instrumented);
    for (size_t i = 0; ok && i < folders.count; i++) {
        ok = add_sdk_folder(out, &made, folders.items[i]);
    }
    words_free(&folders);
    words_free(&made.command);
    free(out->steps->shared_folder);
    out->steps->shared_folder = made.folder;
    return ok;
}

/* Only src/math and src/sim write to a game's state, so only they are traced. In a native variant
 * their objects take the place of those in the SDK's archive. */
static bool add_shared(writer *out) {
    bool is_portable = out->way->style == VARIANT_PORTABLE;
    bool is_traced = out->steps->made->is_traced;
    return (out->shop->has_main ||
            add_kit(out, false, is_portable ? "probe" : "probe probe/shims")) &&
           (!is_portable || add_kit(out, false, "src/run src/view")) &&
           (!(is_portable || is_traced) || add_kit(out, is_traced, "src/math src/sim"));
}

static void add_game_source(writer *out, const char *folder, const char *source) {
    const variant *way = out->way;
    program *made = out->steps->made;
    bool cxx = project_source_is_cxx(source);
    bool is_portable = way->style == VARIANT_PORTABLE;
    words command = {0};
    start_command(&command, out->shop, way->tools, cxx);
    words_add_split(&command, cxx ? "-std=gnu++20 -fno-exceptions" : "-std=gnu17");
    words_add_split(&command, way->flags);
    words_add_split(&command, way->game_flags);
    bool is_release = way->is_release || (is_portable && !made->is_traced);
    words_add_each(&command, "-g1", "-DSR_MODULE", is_release ? "-DNDEBUG" : "-DSR_DEV=1");
    if (!is_portable) {
        /* With builtins, a call to sinf or malloc may never reach the probe. */
        words_add_each(&command, "-fno-builtin", WATCH_MXCSR);
    }
    if (made->is_traced) {
        add_tracing(&command, way);
    }
    project_add_flags(&out->shop->game, out->shop->real_folder, &command);
    char *object = word_format("%s/%zu-%s.o", folder, made->game_objects.count, basename(source));
    words_add(&made->game_objects, "%s", object);
    add_compile(out, RECIPE_GAME, &command, source, object);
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
    words_add_split(&step.argv,
                    project_has_cxx(&out->shop->game) ? way->tools->cxx : way->tools->cc);
    words_add_split(&step.argv, way->tools->link_flags);
    if (way->style == VARIANT_SANITIZED) {
        words_add_split(&step.argv, way->flags);
    }
    if (way->style != VARIANT_PORTABLE) {
        words_add(&step.inputs, "%s/lib/native/libsamerun-dev.a", out->shop->sdk);
        add_wraps(&step.argv, ambient_wraps);
    }
    if (way->style == VARIANT_SHIMMED) {
        add_wraps(&step.argv, heap_wraps);
    }
    if (made->is_traced) {
        add_wraps(&step.argv, trace_wraps);
    }
    words_add_each(&step.argv, "-o", made->path);
    words_add_all(&step.argv, &step.inputs);
    words_add(&step.argv, "-lm");
    LIST_ADD(out->steps->rules[RECIPE_LINK], out->steps->counts[RECIPE_LINK]) = step;
}

bool recipe_write(const workshop *shop, program *made, recipe *steps, sr_error *error) {
    *steps = (recipe){.made = made};
    writer out = {shop, made->way, steps, {0}, error};
    char *folder =
        word_format("%s/%s%s", shop->work, made->way->name, made->is_traced ? "-traced" : "");
    made->path = word_format("%s/probe%s", folder, made->way->tools->suffix);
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
    free(folder);
    return ok;
}

void recipe_free(recipe *steps) {
    free(steps->shared_folder);
    for (recipe_stage stage = 0; stage < RECIPE_STAGE_COUNT; stage++) {
        for (size_t i = 0; i < steps->counts[stage]; i++) {
            rule_free(&steps->rules[stage][i]);
        }
        free(steps->rules[stage]);
    }
}
