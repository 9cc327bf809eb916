#include "build/javascript.h"

#include "build/project.h"
#include "common/json.h"
#include "common/process.h"
#include "common/sdk.h"
#include "internal.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define MAX_MANIFEST_BYTES (1u << 20)
/* The name of the custom section with which such a module begins (web/src/package.js). */
#define MARKER "samerun.javascript"
#define MARKER_OFFSET 11

static bool is_module(const char *path) {
    char start[MARKER_OFFSET + sizeof MARKER] = {0};
    FILE *file = fopen(path, "rbe");
    bool read = file && fread(start, sizeof start - 1, 1, file) == 1;
    if (file) {
        fclose(file);
    }
    return read && strcmp(start + MARKER_OFFSET, MARKER) == 0;
}

static bool holds(const char *folder, const char *pattern) {
    DIR *listing = opendir(folder);
    bool found = false;
    for (struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        found = fnmatch(pattern, entry->d_name, FNM_EXTMATCH) == 0;
    }
    if (listing) {
        closedir(listing);
    }
    return found;
}

static bool is_bare_page(const char *path) {
    return holds(path, "index.html") &&
           !holds(path, "@(*.c|*.cc|*.cpp|*.cxx|" PROJECT_MANIFEST ")");
}

bool javascript_is_game(const char *path) {
    char *manifest_path = word_format("%s/" PROJECT_MANIFEST, path);
    json_t *manifest = json_read_file(manifest_path, MAX_MANIFEST_BYTES, &(sr_error){0});
    const char *kind = json_string_value(json_object_get(manifest, "kind"));
    bool is_folder = kind && strcasecmp(kind, "javascript") == 0;
    json_decref(manifest);
    free(manifest_path);
    return is_folder || is_bare_page(path) || is_module(path);
}

static bool start_command(words *argv, sr_error *error) {
    const char *sdk = sdk_folder(error);
    words_add(argv, "node");
    words_add(argv, "%s/web/cli/samerun.mjs", sdk ? sdk : "");
    return sdk && (process_exists("node") ||
                   sr_fail(error, SR_ERROR_SYSTEM,
                           "a JavaScript game needs Node 18 or later; install the package nodejs"));
}

static char *copy_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return word_format("%s", text ? text : "");
}

static bool read_result(const process_result *ran, build_result *result, sr_error *error) {
    json_t *answer = json_loads(ran->output, 0, NULL);
    const char *message = json_string_value(json_object_get(answer, "message"));
    bool ok = json_is_true(json_object_get(answer, "ok"));
    if (ok) {
        result->name = copy_text(answer, "name");
        result->paths[BUILD_WASM] = copy_text(answer, "wasm");
        result->paths[BUILD_DEV] = copy_text(answer, "dev");
        result->changed = json_is_true(json_object_get(answer, "changed"));
        result->is_wasm_only = true;
    } else if (message) {
        const char *reason = json_string_value(json_object_get(answer, "reason"));
        sr_status status = SR_ERROR_SYSTEM;
        while (status > SR_ERROR_INVALID && strcmp(sr_status_name(status), reason) != 0) {
            status--;
        }
        sr_error_set(error, status, "%s", message);
    } else {
        process_fail(ran, "node", SR_ERROR_SYSTEM, error);
    }
    json_decref(answer);
    return ok;
}

bool javascript_build(const build_desc *desc, build_result *result, sr_error *error) {
    words argv = {0};
    process_result ran = {0};
    bool ok = start_command(&argv, error);
    words_add(&argv, "build");
    words_add(&argv, "--json");
    if (desc->out) {
        words_add(&argv, "--output=%s", desc->out);
    }
    words_add(&argv, "--");
    words_add(&argv, "%s", desc->folder);
    ok = ok && process_run(&(process_desc){.argv = words_array(&argv)}, &ran, error);
    if (ok) {
        fputs(ran.errors, desc->log ? desc->log : stderr);
    }
    ok = ok && read_result(&ran, result, error);
    process_result_free(&ran);
    words_free(&argv);
    return ok;
}

bool javascript_exec(const words *arguments, sr_error *error) {
    words argv = {0};
    if (start_command(&argv, error)) {
        for (size_t i = 0; i < arguments->count; i++) {
            words_add(&argv, "%s", arguments->items[i]);
        }
        execvp("node", (char *const *)words_array(&argv));
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot start node: %s", strerror(errno));
    }
    words_free(&argv);
    return false;
}
