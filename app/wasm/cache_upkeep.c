/* Looking after the cache, for a server that runs for months. */
#include "common/file.h"
#include "common/sdk.h"
#include "common/words.h"
#include "wasm/cache.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MIN_HASH_DIGITS 32

bool wasm_cache_check(sr_error *error) {
    char *folder = cache_folder("wasm", error);
    if (!folder) {
        return false;
    }
    char *path = word_format("%s/.probe-%d", folder, (int)getpid());
    bool written = file_write(path, bytes_of_text("probe"), error);
    unlink(path);
    free(path);
    free(folder);
    return written;
}

/* The cache may have been put in a folder that holds other things too. */
static bool is_named_by_hash(const char *name) {
    return strspn(name, "0123456789abcdef") >= MIN_HASH_DIGITS;
}

void wasm_cache_prune(int64_t unused_seconds) {
    char *folder = cache_folder("wasm", NULL);
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = word_format("%s/%s", folder, entry->d_name);
        struct stat about;
        if (is_named_by_hash(entry->d_name) && lstat(path, &about) == 0 &&
            about.st_mtime < time(NULL) - unused_seconds) {
            file_remove_tree(path);
        }
        free(path);
    }
    if (listing) {
        closedir(listing);
    }
    free(folder);
}
