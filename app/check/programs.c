#include "check/programs.h"

#include "build/build.h"
#include "check/recipe.h"
#include "common/file.h"
#include "common/list.h"
#include "common/process.h"
#include "common/progress.h"
#include "common/sdk.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define RULES_A_CPU 8 /* in one batch, between two reports of progress */

static char *absolute(const char *path, sr_error *error) {
    char *real = realpath(path, NULL);
    if (!real) {
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot open %s: %s", path, strerror(errno));
    }
    return real;
}

/* Each SDK has its own, so that two installed versions do not undo each other's work. */
static char *cache_of(const char *sdk, sr_error *error) {
    char *part = word_format("check/%016" PRIx64, XXH3_64bits(sdk, strlen(sdk)));
    char *folder = cache_folder(part, error);
    char *real = folder ? absolute(folder, error) : NULL;
    free(folder);
    free(part);
    return real;
}

/* A module alone is checked in a folder of the cache, unless one is given. */
static bool take_module(workshop *shop, const char *path, const char *out, sr_error *error) {
    shop->module = absolute(path, error);
    if (!shop->module) {
        return false;
    }
    const char *name = basename(path);
    shop->game.folder = word_format("%s", path);
    shop->game.name = word_format("%.*s", (int)(strlen(name) - strlen(".wasm")), name);
    char *part = word_format("check/%016" PRIx64, XXH3_64bits(shop->module, strlen(shop->module)));
    shop->out = out ? word_format("%s", out) : cache_folder(part, error);
    free(part);
    return shop->out;
}

static bool take_folder(workshop *shop, const char *folder, const char *out, sr_error *error) {
    if (!project_read(folder, &shop->game, error)) {
        return false;
    }
    /* Each variant has a level of optimisation of its own. */
    words flags = {0};
    for (size_t i = 0; i < shop->game.flags.count; i++) {
        if (strncmp(shop->game.flags.items[i], "-O", 2) != 0) {
            words_add(&flags, "%s", shop->game.flags.items[i]);
        }
    }
    words_free(&shop->game.flags);
    shop->game.flags = flags;
    shop->out = out ? word_format("%s", out) : word_format("%s/build", shop->game.folder);
    return true;
}

bool workshop_open(workshop *shop, const char *folder, const char *out, sr_error *error) {
    *shop = (workshop){.sdk = sdk_folder(error), .lock = -1};
    bool is_module = word_ends_with(folder, ".wasm");
    if (!shop->sdk || !(is_module ? take_module : take_folder)(shop, folder, out, error)) {
        return false;
    }
    char *work = word_format("%s/.objects/%s.check", shop->out, shop->game.name);
    bool ok = file_make_folders(work, error) && (shop->work = absolute(work, error)) &&
              (shop->real_folder = absolute(shop->game.folder, error)) &&
              (shop->cache = cache_of(shop->sdk, error)) &&
              (shop->lock = folder_lock(shop->work, error)) >= 0;
    free(work);
    if (ok) {
        owners_open(&shop->files, &shop->game, shop->real_folder, shop->sdk);
    }
    if (ok && !shop->game.kind && project_embeds(&shop->game)) {
        shop->embedded = word_format("%s/embedded.c", shop->work);
        ok = embedded_write_source(&shop->game.embedded, shop->embedded, error);
    }
    return ok;
}

void workshop_close(workshop *shop) {
    for (size_t i = 0; i < shop->program_count; i++) {
        program *each = shop->programs[i];
        if (each->loaded) {
            loader_close(each->loaded);
        }
        json_decref(each->symbols);
        words_free(&each->game_objects);
        words_free(&each->maps);
        free(each->path);
        free(each->log);
        free(each);
    }
    if (shop->lock >= 0) {
        close(shop->lock);
    }
    owners_close(&shop->files);
    free(shop->module);
    free(shop->programs);
    free(shop->embedded);
    free(shop->cache);
    free(shop->work);
    free(shop->out);
    free(shop->real_folder);
    project_free(&shop->game);
}

program *workshop_program(workshop *shop, const variant *way, bool is_traced) {
    for (size_t i = 0; i < shop->program_count; i++) {
        if (shop->programs[i]->way == way && shop->programs[i]->is_traced == is_traced) {
            return shop->programs[i];
        }
    }
    program *added = list_allocate(1, sizeof *added);
    *added = (program){.way = way, .is_traced = is_traced};
    LIST_ADD(shop->programs, shop->program_count) = added;
    return added;
}

static FILE *open_log(char **log) {
    static _Thread_local size_t size;
    free(*log);
    FILE *stream = open_memstream(log, &size);
    if (!stream) {
        abort();
    }
    return stream;
}

/* Adds the compiler's first complaint to the failure. */
static void quote_log(program *failed) {
    const char *line = strstr(failed->log, "error");
    line = line ? line : strstr(failed->log, "undefined");
    while (line && line > failed->log && line[-1] != '\n') {
        line--;
    }
    if (line) {
        sr_error_append(&failed->failure, ": %.*s", (int)strcspn(line, "\n"), line);
    }
}

static void build_module(const workshop *shop, program *module) {
    if (shop->module) {
        module->loaded = loader_try(shop->module, &module->failure);
        module->is_built = module->loaded;
        return;
    }
    build_kind kind = module->way->is_release ? BUILD_WASM : BUILD_DEV;
    build_desc desc = {.folder = shop->game.folder,
                       .out = shop->out,
                       .kinds = 1U << kind,
                       .only_those = true,
                       .is_to_be_tracked = module->way->is_tracked,
                       .log = open_log(&module->log)};
    build_result built;
    if (build_game(&desc, &built, &module->failure)) {
        module->loaded = (module->way->is_tracked ? loader_try : loader_try_plain)(
            built.paths[kind], &module->failure);
    }
    fclose(desc.log);
    build_result_free(&built);
    module->is_built = module->loaded;
    if (!module->is_built) {
        quote_log(module);
    }
}

typedef struct module_jobs {
    const workshop *shop;
    program *modules[3]; /* the shipped one, tracked or not, and the development build */
    size_t count;
} module_jobs;

static void *build_modules(void *user) {
    const module_jobs *jobs = user;
    for (size_t i = 0; i < jobs->count; i++) {
        build_module(jobs->shop, jobs->modules[i]);
    }
    return NULL;
}

static bool run_rules(const rule *rules, size_t count, program *blamed) {
    size_t ran = 0;
    FILE *log = open_log(&blamed->log);
    bool ok = rules_run(rules, count, log, &ran, &blamed->failure);
    fclose(log);
    if (!ok) {
        quote_log(blamed);
    }
    return ok;
}

/* Runs a stage of all recipes at once. If that fails, each is run alone to learn whose fault it is;
 * what was made is not made again. */
static void run_stage(recipe *recipes, size_t count, recipe_stage stage) {
    rule *all = NULL;
    size_t total = 0;
    for (const recipe *each = recipes; each < recipes + count; each++) {
        for (size_t i = 0; each->made->is_built && i < each->counts[stage]; i++) {
            LIST_ADD(all, total) = each->rules[stage][i];
        }
    }
    program nobody = {0};
    bool all_made = true;
    size_t batch = (size_t)RULES_A_CPU * process_cpu_count();
    for (size_t done = 0; done < total; done += batch) {
        progress_show(stage == RECIPE_LINK ? "linking" : "compiling the game", done, total);
        all_made &= run_rules(all + done, total - done < batch ? total - done : batch, &nobody);
    }
    for (const recipe *each = recipes; !all_made && each < recipes + count; each++) {
        each->made->is_built =
            each->made->is_built && run_rules(each->rules[stage], each->counts[stage], each->made);
    }
    free(nobody.log);
    free(all);
}

/* Checks of other games share the cache. One folder is locked at a time, so that a first matrix
 * does not hold them up. */
static void run_shared(const recipe *steps) {
    int lock = folder_lock(steps->shared_folder, NULL);
    steps->made->is_built =
        run_rules(steps->rules[RECIPE_SHARED], steps->counts[RECIPE_SHARED], steps->made);
    if (lock >= 0) {
        close(lock);
    }
}

static void run_recipes(workshop *shop, recipe *recipes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        progress_show("compiling the library", i, count);
        if (recipes[i].made->is_built) {
            run_shared(&recipes[i]);
        }
    }
    run_stage(recipes, count, RECIPE_GAME);
    for (const recipe *each = recipes; each < recipes + count; each++) {
        for (size_t i = 0; each->made->is_built && i < each->job_count; i++) {
            each->made->is_built =
                instrument_run(&each->jobs[i], &shop->files, &each->made->failure);
        }
    }
    run_stage(recipes, count, RECIPE_INSTRUMENTED);
    run_stage(recipes, count, RECIPE_LINK);
}

void workshop_build(workshop *shop) {
    recipe *recipes = NULL;
    size_t count = 0;
    module_jobs wasm = {.shop = shop};
    for (size_t i = 0; i < shop->program_count; i++) {
        program *each = shop->programs[i];
        bool is_due =
            !each->is_tried && (shop->module || variant_is_available(each->way, &each->failure));
        each->is_tried = true;
        if (is_due && each->way->style == VARIANT_WASM) {
            wasm.modules[wasm.count++] = each;
        } else if (is_due) {
            each->is_built = recipe_write(shop, each, &LIST_ADD(recipes, count), &each->failure);
        }
    }
    /* Most of the wasm's time is one long compile, which would leave the other CPUs idle. */
    pthread_t thread;
    bool is_beside = wasm.count > 0 && pthread_create(&thread, NULL, build_modules, &wasm) == 0;
    run_recipes(shop, recipes, count);
    if (is_beside) {
        pthread_join(thread, NULL);
    } else {
        build_modules(&wasm);
    }
    for (size_t i = 0; i < count; i++) {
        recipe_free(&recipes[i]);
    }
    free(recipes);
}

static bool runs_in_wine(const variant *way) {
    return way->tools->runner && strcmp(way->tools->runner, "wine") == 0;
}

/* A prefix of our own leaves the user's alone. It needs neither .NET nor a browser. */
static void add_wine_environment(const workshop *shop, words *environment) {
    words_add(environment, "WINEPREFIX=%s/../wine", shop->cache);
    words_add_each(environment, "WINEDEBUG=-all", "DISPLAY=", "LC_ALL=C.UTF-8",
                   "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=");
}

void workshop_add_command(const workshop *shop, const program *built, words *argv,
                          words *environment) {
    words_add_split(argv, built->way->tools->runner);
    words_add(argv, "%s", built->path ? built->path : built->way->name);
    if (runs_in_wine(built->way)) {
        add_wine_environment(shop, environment);
    }
}

void workshop_wake_runner(const workshop *shop, const variant *way) {
    if (!runs_in_wine(way) || !variant_is_available(way, NULL)) {
        return;
    }
    words environment = {0};
    add_wine_environment(shop, &environment);
    process_desc desc = {.argv = (const char *const[]){"wine", "cmd", "/c", "exit", NULL},
                         .environment = words_array(&environment)};
    process_result result;
    process_run(&desc, &result, NULL); /* a failure shows when the program runs */
    process_result_free(&result);
    words_free(&environment);
}
