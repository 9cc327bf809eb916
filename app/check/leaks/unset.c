/* A trace shows where an unset local's value lands. The compiler can often say which local it is.
 */
#include "check/leaks/session.h"
#include "common/process.h"

#include <stdlib.h>
#include <string.h>

/* From "FILE:LINE:COLUMN: warning: variable 'x' may be uninitialized when used here [-W…]". */
static void note_warning(session *check, char *line, check_leak *leak) {
    char *text = strstr(line, ": warning: ");
    bool is_ours = strncmp(line, check->shop.sdk, strlen(check->shop.sdk)) == 0;
    if (!text || is_ours || !strstr(text, "uninitialized")) {
        return;
    }
    *text = '\0';
    text += strlen(": warning: ");
    char *column = strrchr(line, ':');
    char *number = column ? memrchr(line, ':', (size_t)(column - line)) : NULL;
    if (number) {
        *number = '\0';
        check_place place = {line, "", (int)strtol(number + 1, NULL, 10), 0};
        leak_note(check, leak, place, session_text(check, "%s", text));
    }
}

void unset_locals_note(session *check, check_leak *leak) {
    const workshop *shop = &check->shop;
    words argv = {0};
    words_add_split(&argv, "clang -fsyntax-only -DSR_DEV=1 -Wno-everything -Wuninitialized "
                           "-Wconditional-uninitialized -fno-caret-diagnostics "
                           "-fno-diagnostics-show-option");
    words_add(&argv, "-I%s/include", shop->sdk);
    project_add_flags(&shop->game, shop->game.folder, &argv);
    for (size_t i = 0; i < shop->game.sources.count; i++) {
        words_add(&argv, "%s/%s", shop->game.folder, shop->game.sources.items[i]);
    }
    process_result result;
    if (process_run(&(process_desc){.argv = words_array(&argv)}, &result, NULL)) {
        for (char *rest = result.errors; rest;) {
            note_warning(check, strsep(&rest, "\n"), leak);
        }
    }
    process_result_free(&result);
    words_free(&argv);
}
