#include "common/file.h"

#include "common/words.h"
#include "internal.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_BYTES (64u << 10)
#define OPEN_FOLDERS 16

static bool failed(const char *verb, const char *path, sr_error *error) {
    return sr_fail(error, SR_ERROR_SYSTEM, "cannot %s %s: %s", verb, path, strerror(errno));
}

static bool read_all(int fd, const char *path, size_t max_bytes, sr_writer *out, sr_error *error) {
    struct stat status;
    bool too_large =
        fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size > max_bytes;
    while (!too_large) {
        if (!sr_writer_reserve(out, READ_BYTES)) {
            return sr_fail_memory(error);
        }
        ssize_t count = read(fd, out->data + out->size, READ_BYTES);
        if (count == 0) {
            out->data[out->size] = '\0';
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return failed("read", path, error);
        }
        out->size += count > 0 ? (size_t)count : 0;
        too_large = out->size > max_bytes;
    }
    return sr_fail(error, SR_ERROR_TOO_LARGE, "%s is larger than the limit of %zu bytes", path,
                   max_bytes);
}

bool file_read(const char *path, size_t max_bytes, sr_bytes *bytes, sr_error *error) {
    *bytes = (sr_bytes){0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return failed("read", path, error);
    }
    sr_writer out = {0};
    bool ok = read_all(fd, path, max_bytes, &out, error);
    close(fd);
    if (ok) {
        *bytes = sr_writer_bytes(&out);
    } else {
        sr_writer_free(&out);
    }
    return ok;
}

void file_free(sr_bytes bytes) {
    free((void *)bytes.data);
}

static bool write_to(const char *path, sr_bytes bytes) {
    FILE *file = fopen(path, "we");
    if (!file) {
        return false;
    }
    bool written = bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, sr_bytes bytes, sr_error *error) {
    /* Renaming would replace a link, a pipe or a device such as /dev/null, not write to it. */
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_to(path, bytes) || failed("write", path, error);
    }
    char *draft = word_format("%s.%d.part", path, (int)gettid());
    bool ok = (write_to(draft, bytes) && rename(draft, path) == 0) || failed("write", path, error);
    if (!ok) {
        unlink(draft);
    }
    free(draft);
    return ok;
}

bool file_write_in(const char *folder, const char *name, sr_bytes bytes, sr_error *error) {
    char *path = word_format("%s/%s", folder, name);
    bool written = file_write(path, bytes, error);
    free(path);
    return written;
}

bool file_is_within(const char *path, const char *folder) {
    char *inner = realpath(path, NULL);
    char *outer = realpath(folder, NULL);
    size_t length = outer && strcmp(outer, "/") != 0 ? strlen(outer) : 0;
    bool within = inner && outer && strncmp(inner, outer, length) == 0 &&
                  (inner[length] == '/' || inner[length] == '\0');
    free(inner);
    free(outer);
    return within;
}

bool file_draft_open(file_draft *draft, sr_error *error) {
    draft->stream = open_memstream(&draft->text, &draft->size);
    return draft->stream || sr_fail_memory(error);
}

bool file_draft_write(file_draft *draft, const char *path, sr_error *error) {
    bool whole = !ferror(draft->stream);
    whole = fclose(draft->stream) == 0 && whole;
    bool ok = whole ? file_write(path, (sr_bytes){(uint8_t *)draft->text, draft->size}, error)
                    : sr_fail_memory(error);
    free(draft->text);
    return ok;
}

void file_draft_drop(file_draft *draft) {
    fclose(draft->stream);
    free(draft->text);
}

bool file_make_folders(const char *path, sr_error *error) {
    char *partial = word_format("%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = mkdir(partial, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!made) {
            break;
        }
    }
    int cause = errno == EEXIST ? ENOTDIR : errno;
    bool ok = access(partial, F_OK) == 0;
    free(partial);
    errno = cause;
    return ok || failed("make the folder", path, error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    (void)remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *file_temporary_root(void) {
    const char *set = getenv("TMPDIR");
    return set && *set ? set : "/tmp";
}

char *file_make_temporary_folder(const char *purpose, sr_error *error) {
    char *folder = word_format("%s/samerun-%s-XXXXXX", file_temporary_root(), purpose);
    if (!mkdtemp(folder)) {
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot make %s: %s", folder, strerror(errno));
        free(folder);
        return NULL;
    }
    return folder;
}
