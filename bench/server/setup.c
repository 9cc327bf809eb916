#include "setup.h"

#include "common/file.h"
#include "common/words.h"
#include "loader/loader.h"
#include "server/boards/install.h"
#include "server/postgres.h"

#include <stdlib.h>

static char folder[] = BUILD_DIR "/bench-XXXXXX";
static int files_made;

static void remove_folder(void) {
    file_remove_tree(folder);
}

static char *new_file(void) {
    if (files_made == 0 && mkdtemp(folder)) {
        atexit(remove_folder);
    }
    return word_format("%s/%d.db", folder, files_made++);
}

char *new_cave_database(bool on_postgres) {
    char *address = on_postgres ? postgres_ask("new") : new_file();
    install_desc desc = {
        .name = "cave",
        .settings = json_pack("{s:s, s:s}", "period", "all", "timing", "off"),
        .wasm_path = BUILD_DIR "/games/cave.wasm",
        .clock_ms = wall_clock_ms,
    };
    sr_error error;
    install_report report;
    /* The server then finds the optimised library in the cache. */
    loader_close(loader_open_plain(desc.wasm_path, NULL));
    store *db = store_open(address, true, &error);
    insist(db && board_install(db, &desc, &report, &error), &error);
    store_close(db);
    json_decref(desc.settings);
    return address;
}
