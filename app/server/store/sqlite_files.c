/* Telling SQLite's files from others, so that none is ever handed out. */
#include "common/words.h"
#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_SIGNATURE_BYTES 16

/* What SQLite adds to a database's name for the files that it keeps next to it. */
static const char *const companions[] = {"-wal", "-shm", "-journal", NULL};

static bool is_same_file(const struct stat *file, const char *database, const char *suffix) {
    char *path = word_format("%s%s", database, suffix);
    struct stat other;
    bool same =
        stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
    free(path);
    return same;
}

static bool is_in_use(const char *path, const char *address) {
    struct stat file;
    char *database = realpath(address, NULL);
    bool known = database && stat(path, &file) == 0;
    bool in_use = known && is_same_file(&file, database, "");
    for (const char *const *suffix = companions; known && *suffix; suffix++) {
        in_use = in_use || is_same_file(&file, database, *suffix);
    }
    free(database);
    return in_use;
}

/* A journal starts with zeros until it is synced, so only its name tells. */
static bool is_named_as_companion(const char *path) {
    bool named = false;
    for (const char *const *suffix = companions; *suffix && !named; suffix++) {
        if (word_ends_with(path, *suffix)) {
            char *owner = word_format("%.*s", (int)(strlen(path) - strlen(*suffix)), path);
            named = access(owner, F_OK) == 0;
            free(owner);
        }
    }
    return named;
}

static bool has_signature(const char *path) {
    static const struct {
        const char *bytes;
        size_t size;
    } signatures[] = {
        {"SQLite format 3", 16},
        {"\x37\x7F\x06\x82", 4}, /* a write-ahead log, in either byte order */
        {"\x37\x7F\x06\x83", 4},
        {"\x18\xE2\x2D\x00", 4}, /* its index, likewise */
        {"\x00\x2D\xE2\x18", 4},
        {"\xD9\xD5\x05\xF9\x20\xA1\x63\xD7", 8}, /* a rollback journal */
    };
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return true;
    }
    char start[MAX_SIGNATURE_BYTES];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        if (size >= signatures[i].size &&
            memcmp(start, signatures[i].bytes, signatures[i].size) == 0) {
            return true;
        }
    }
    return false;
}

bool store_file_may_be_database(const char *path, const char *address) {
    /* A file in use must not be opened: closing it would drop this process's locks on it. */
    return is_in_use(path, address) || is_named_as_companion(path) || has_signature(path);
}
