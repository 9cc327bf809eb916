#include "build/plan.h"

#include "build/toolchain.h"
#include "common/list.h"

#include <unistd.h>

static void add_compiler(const build_plan *plan, const planned_module *module, bool cxx,
                         words *argv) {
    if (module->is_wasm) {
        toolchain_add_wasm(plan->kind->sdk, cxx, argv);
    } else {
        toolchain_add_native(cxx, argv);
    }
}

/* Adds a file of the SDK's libraries to the command, after `prefix`, and to its inputs. */
static void add_sdk_file(const build_plan *plan, const planned_module *module, rule *step,
                         const char *prefix, const char *name) {
    const char *path = words_add(&step->inputs, "%s/lib/%s/%s", plan->kind->sdk,
                                 module->is_wasm ? "wasm" : "native", name);
    words_add(&step->argv, "%s%s", prefix, path);
}

static void add_library(const build_plan *plan, const planned_module *module, rule *step,
                        const char *stem) {
    char *name = word_format("lib%s%s.a", stem, module->kind == BUILD_DEV ? "-dev" : "");
    add_sdk_file(plan, module, step, "", name);
    free(name);
}

static void add_target_flags(const build_plan *plan, const planned_module *module, bool cxx,
                             rule *step) {
    words *argv = &step->argv;
    if (module->is_wasm) {
        add_sdk_file(plan, module, step, "@", "compile.flags");
        words_add(argv, "-ffile-prefix-map=%s=samerun", plan->kind->sdk);
    } else {
        words_add_each(argv, "-O2", "-g", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off",
                       "-U_FORTIFY_SOURCE", "-DNDEBUG");
    }
    if (module->kind == BUILD_DEV) {
        words_add_each(argv, "-UNDEBUG", "-DSR_DEV=1");
    }
    if (cxx) {
        /* C++ in wasm has no exceptions, and all builds must agree. */
        words_add_each(argv, "-std=gnu++20", "-fno-exceptions");
    } else {
        words_add_each(argv, "-std=gnu17", "-Werror=implicit-function-declaration");
    }
    words_add(argv, "-DSR_MODULE");
    if (isatty(fileno(plan->kind->log))) {
        words_add(argv, "-fdiagnostics-color");
    }
}

static void add_game_flags(const build_plan *plan, const char *folder, bool cxx, words *argv) {
    words_add(argv, "-I%s/include", plan->kind->sdk);
    words_add_all(argv, &plan->kind->compile_flags);
    project_add_flags(plan->game, folder, cxx, argv);
    /* Compilers do not warn about what they find in a system folder. */
    for (size_t i = 0; i < plan->sources->foreign_includes.count; i++) {
        words_add(argv, "-isystem%s/%s", folder, plan->sources->foreign_includes.items[i]);
    }
    if (plan->flags) {
        words_add_all(argv, plan->flags);
    }
}

/* `source` is relative to the game's folder, or absolute. The wasm compiler runs in that folder, so
 * that __FILE__ says nothing of where it is; the others run here, so that their messages lead to
 * the file. */
static void plan_compile(build_plan *plan, const planned_module *module, const char *source,
                         words *objects) {
    bool cxx = project_source_is_cxx(source);
    bool is_own = survey_is_own_source(plan->sources, source);
    const char *folder = module->is_wasm ? "." : plan->game->folder;
    rule step = {.folder = module->is_wasm ? plan->game->folder : NULL,
                 .purpose = module->file_name,
                 .shows_warnings = is_own && module == plan->modules};

    /* Numbered, since sources in different folders may share a name. */
    step.output = word_format("%s/%s%s-%zu.o", plan->kind->work, basename(source),
                              module->file_name + strlen(plan->game->name), objects->count);
    add_compiler(plan, module, cxx, &step.argv);
    add_target_flags(plan, module, cxx, &step);
    if (is_own) {
        words_add(&step.argv, "-Wall");
    }
    add_game_flags(plan, folder, cxx, &step.argv);
    words_add_each(&step.argv, "-MD", "-MT", "object", "-MF");
    words_add(&step.argv, "%s.d", step.output);
    words_add_each(&step.argv, "-o", step.output, "-c");
    if (source[0] == '/') {
        words_add(&step.argv, "%s", source);
    } else {
        words_add(&step.argv, "%s/%s", folder, source);
    }
    words_add(objects, "%s", step.output);
    LIST_ADD(plan->rules[PLAN_COMPILE], plan->rule_counts[PLAN_COMPILE]) = step;
}

static void plan_compiles(build_plan *plan, const planned_module *module, words *objects) {
    const words *lists[] = {&plan->game->sources, &plan->kind->sources};
    for (size_t list = 0; list < sizeof lists / sizeof lists[0]; list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            plan_compile(plan, module, lists[list]->items[i], objects);
        }
    }
    if (plan->embedded) {
        plan_compile(plan, module, plan->embedded, objects);
    }
}

static void plan_link(build_plan *plan, planned_module *module) {
    rule link = {.output = word_format("%s/%s", plan->kind->work, module->file_name),
                 .purpose = module->file_name,
                 .shows_warnings = module == plan->modules};
    words objects = {0};
    plan_compiles(plan, module, &objects);
    words_add_all(&objects, &plan->kind->libraries);
    words_add_all(&link.inputs, &objects);

    add_compiler(plan, module, project_has_cxx(plan->game), &link.argv);
    words_add_each(&link.argv, "-o", link.output);
    /* First, since zig puts the C library before all else, and these replace parts of it. */
    words_add(&link.argv, "-Wl,--whole-archive");
    add_library(plan, module, &link, "samerun-module");
    if (plan->is_wasm_only) {
        add_sdk_file(plan, module, &link, "", "libsystem.a");
    }
    if (module->is_wasm) {
        add_sdk_file(plan, module, &link, "", "libno-system.a");
    }
    words_add(&link.argv, "-Wl,--no-whole-archive");
    words_add_all(&link.argv, &objects);
    words_free(&objects);
    add_library(plan, module, &link, "samerun");
    if (module->is_wasm) {
        add_sdk_file(plan, module, &link, "@", "link.flags");
    } else {
        words_add_each(&link.argv, "-shared", "-lm", "-Wl,-z,defs,--gc-sections", "-Xlinker");
        add_sdk_file(plan, module, &link, "--version-script=", "module.map");
    }
    words_add_all(&link.argv, &plan->kind->link_flags);
    words_add_all(&link.argv, &plan->game->link_flags);
    module->made = module->linked = link.output;
    LIST_ADD(plan->rules[PLAN_LINK], plan->rule_counts[PLAN_LINK]) = link;
}

static void plan_tool(build_plan *plan, planned_module *module) {
    rule step = {.output = word_format("%s.processed", module->made), .purpose = module->file_name};
    module->tool_input = words_add(&step.inputs, "%s.unprocessed", module->linked);
    words_add_all(&step.argv, &plan->kind->tool);
    words_add_each(&step.argv, module->tool_input, "-o", step.output);
    module->made = step.output;
    LIST_ADD(plan->rules[PLAN_TOOL], plan->rule_counts[PLAN_TOOL]) = step;
}

void plan_module(build_plan *plan, build_kind kind) {
    planned_module *module = &plan->modules[plan->module_count++];
    *module = (planned_module){.kind = kind, .is_wasm = plan->is_wasm_only || kind == BUILD_WASM};
    module->file_name = build_file_name(plan->game->name, kind, module->is_wasm);
    plan_link(plan, module);
    if (plan->kind->tool.count > 0) {
        plan_tool(plan, module);
    }
}

void build_plan_free(build_plan *plan) {
    for (plan_stage stage = 0; stage < PLAN_STAGE_COUNT; stage++) {
        for (size_t i = 0; i < plan->rule_counts[stage]; i++) {
            rule_free(&plan->rules[stage][i]);
        }
        free(plan->rules[stage]);
    }
    for (size_t i = 0; i < plan->module_count; i++) {
        free(plan->modules[i].file_name);
    }
}
