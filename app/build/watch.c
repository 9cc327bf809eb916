#include "build/watch.h"

#include <fts.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define POLL_US 200000
/* Sources outside the folder, which a manifest may name, are looked at only this often. */
#define POLLS_A_FULL_LOOK 10

struct watch {
    build_desc build;
    watch_callback notify;
    void *user;
    atomic_bool stopping;
    pthread_t thread;
};

/* Changes when any file of the folder does, apart from hidden ones and what builds write. */
static uint64_t stamp_of(const char *folder) {
    uint64_t stamp = 0;
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, NULL);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        const struct stat *status = entry->fts_statp;
        if (entry->fts_level > 0 &&
            (entry->fts_name[0] == '.' || strcmp(entry->fts_name, "build") == 0)) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F) {
            stamp += (uint64_t)status->st_ctim.tv_sec * 1000000000u +
                     (uint64_t)status->st_ctim.tv_nsec + status->st_ino;
        }
    }
    if (tree) {
        fts_close(tree);
    }
    return stamp;
}

/* A build replaces its output, so this changes even if another command has built it. */
static ino_t inode_of_output(const watch *watching, const build_result *result) {
    bool is_wasm = watching->build.kinds == 1u << BUILD_WASM;
    struct stat status;
    const char *path = is_wasm ? result->paths[BUILD_WASM] : build_result_dev(result);
    return path && stat(path, &status) == 0 ? status.st_ino : 0;
}

static void *poll_folder(void *user) {
    watch *watching = user;
    uint64_t built_stamp = 0;
    ino_t built_inode = 0;
    bool broken = false;
    for (unsigned polls = 0; !watching->stopping; polls++, usleep(POLL_US)) {
        uint64_t stamp = stamp_of(watching->build.folder);
        /* Source that failed would only fail, and be reported, again. */
        if (stamp == built_stamp && (broken || polls % POLLS_A_FULL_LOOK != 0)) {
            continue;
        }
        build_result result;
        sr_error error;
        bool was_broken = broken;
        built_stamp = stamp;
        broken = !build_game(&watching->build, &result, &error);
        ino_t inode = broken ? 0 : inode_of_output(watching, &result);
        bool is_replaced = built_inode && inode != built_inode;
        built_inode = inode;
        if (broken || was_broken || result.changed || is_replaced) {
            watching->notify(watching->user, broken ? &error : NULL);
        }
        build_result_free(&result);
    }
    return NULL;
}

watch *watch_start(const char *folder, build_kind kind, watch_callback notify, void *user) {
    watch *watching = malloc(sizeof *watching);
    if (!watching) {
        return NULL;
    }
    *watching = (watch){{.folder = folder, .kinds = 1u << kind}, notify, user, false, 0};
    if (pthread_create(&watching->thread, NULL, poll_folder, watching) != 0) {
        free(watching);
        return NULL;
    }
    return watching;
}

void watch_stop(watch *watching) {
    if (watching) {
        watching->stopping = true;
        pthread_join(watching->thread, NULL);
        free(watching);
    }
}
