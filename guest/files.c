/* The system calls behind fopen, opendir, stat and their kin, over tree.h. Folders list in the
 * order of their names' bytes, and every file has the date at which runs begin. */
#ifdef __wasm__

#include "system.h"
#include "tree.h"
#include "wasi.h"

#include <string.h>

#define MAX_OPEN 256
#define ROOT_FD 3   /* after standard input, output and error */
#define DOT_COUNT 2 /* . and .. */
#define OK __WASI_ERRNO_SUCCESS
#define ALL_RIGHTS (~(__wasi_rights_t)0)

typedef struct descriptor {
    sr_node *node; /* NULL if it is not open */
    uint64_t offset;
    __wasi_rights_t rights;
    __wasi_fdflags_t flags;
} descriptor;

static descriptor descriptors[MAX_OPEN];

static bool is_standard(int32_t fd) {
    return fd >= 0 && fd < ROOT_FD;
}

static descriptor *descriptor_of(int32_t fd, __wasi_rights_t right) {
    if (fd == ROOT_FD && !descriptors[fd].node) {
        descriptors[fd] = (descriptor){.node = sr_tree_root(), .rights = ALL_RIGHTS};
    }
    descriptor *open = fd >= ROOT_FD && fd < MAX_OPEN ? &descriptors[fd] : NULL;
    return open && open->node && (open->rights & right) == right ? open : NULL;
}

static __wasi_filetype_t type_of(const sr_node *node) {
    return node->is_folder ? __WASI_FILETYPE_DIRECTORY : __WASI_FILETYPE_REGULAR_FILE;
}

/* ---- The root, which wasi-libc asks for as the module starts ---- */

SYSTEM_CALL(fd_prestat_get, int32_t fd, __wasi_prestat_t *root) {
    *root = (__wasi_prestat_t){.tag = __WASI_PREOPENTYPE_DIR, .u.dir.pr_name_len = 1};
    return fd == ROOT_FD ? OK : __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_prestat_dir_name, int32_t fd, char *name, size_t size) {
    if (size > 0) {
        name[0] = '/';
    }
    return fd == ROOT_FD ? OK : __WASI_ERRNO_BADF;
}

/* ---- Paths ---- */

static int32_t find(int32_t fd, const char *path, size_t size, sr_place *place) {
    (void)size; /* wasi-libc passes C strings */
    const descriptor *from = descriptor_of(fd, 0);
    return from ? sr_tree_find(from->node, path, place) : __WASI_ERRNO_BADF;
}

static int32_t find_existing(int32_t fd, const char *path, size_t size, sr_place *place) {
    int32_t failure = find(fd, path, size, place);
    return failure ? failure : place->node ? OK : __WASI_ERRNO_NOENT;
}

static int32_t open_place(sr_place *place, int32_t how, __wasi_rights_t rights) {
    if (!place->node) {
        return how & __WASI_OFLAGS_CREAT ? sr_tree_create(place, false) : __WASI_ERRNO_NOENT;
    }
    if ((how & __WASI_OFLAGS_CREAT) && (how & __WASI_OFLAGS_EXCL)) {
        return __WASI_ERRNO_EXIST;
    }
    if (place->node->is_folder) {
        return rights & __WASI_RIGHTS_FD_WRITE ? __WASI_ERRNO_ISDIR : OK;
    }
    if (how & __WASI_OFLAGS_DIRECTORY) {
        return __WASI_ERRNO_NOTDIR;
    }
    return how & __WASI_OFLAGS_TRUNC ? sr_tree_resize(place->node, 0) : OK;
}

static char missing_path[96];

const char *sr_system_missing_path(void) {
    return missing_path;
}

SYSTEM_CALL(path_open, int32_t from, int32_t lookup, const char *path, size_t size, int32_t how,
            __wasi_rights_t rights, __wasi_rights_t inherited, int32_t flags, int32_t *opened) {
    (void)lookup;
    (void)inherited;
    int32_t fd = ROOT_FD + 1;
    while (fd < MAX_OPEN && descriptors[fd].node) {
        fd++;
    }
    sr_place place;
    int32_t failure = fd < MAX_OPEN ? find(from, path, size, &place) : __WASI_ERRNO_MFILE;
    if (failure || (failure = open_place(&place, how, rights))) {
        if (failure == __WASI_ERRNO_NOENT) {
            size_t kept = size < sizeof missing_path ? size : sizeof missing_path - 1;
            memcpy(missing_path, path, kept);
            missing_path[kept] = '\0';
        }
        return failure;
    }
    place.node->open_count++;
    /* As in glibc, where ftell then tells whether a file for appending is new. */
    bool at_end = (flags & __WASI_FDFLAGS_APPEND) && !(rights & __WASI_RIGHTS_FD_READ);
    descriptors[fd] =
        (descriptor){place.node, at_end ? place.node->size : 0, rights, (__wasi_fdflags_t)flags};
    *opened = fd;
    return OK;
}

static __wasi_filestat_t status_of(const sr_node *node) {
    const uint64_t date_ns = SR_SYSTEM_EPOCH_SECONDS * UINT64_C(1000000000);
    return (__wasi_filestat_t){.dev = 1,
                               .ino = node->number,
                               .filetype = type_of(node),
                               .nlink = node->parent != NULL,
                               .size = node->size,
                               .atim = date_ns,
                               .mtim = date_ns,
                               .ctim = date_ns};
}

SYSTEM_CALL(path_filestat_get, int32_t fd, int32_t lookup, const char *path, size_t size,
            __wasi_filestat_t *status) {
    (void)lookup;
    sr_place place;
    int32_t failure = find_existing(fd, path, size, &place);
    if (!failure) {
        *status = status_of(place.node);
    }
    return failure;
}

/* There is one link, by which Linux programs find their own folder. */
SYSTEM_CALL(path_readlink, int32_t fd, const char *path, size_t size, char *target, size_t room,
            size_t *used) {
    static const char link[] = "proc/self/exe";
    static const char program[] = "/./game"; /* cut at its last slash, it is still a path */
    *used = 0;
    if (size == strlen(link) && memcmp(path, link, size) == 0) {
        *used = room < strlen(program) ? room : strlen(program);
        memcpy(target, program, *used);
        return __WASI_ERRNO_SUCCESS;
    }
    sr_place place;
    int32_t failure = find_existing(fd, path, size, &place);
    return failure ? failure : __WASI_ERRNO_INVAL;
}

SYSTEM_CALL(path_create_directory, int32_t fd, const char *path, size_t size) {
    sr_place place;
    int32_t failure = find(fd, path, size, &place);
    return failure ? failure : place.node ? __WASI_ERRNO_EXIST : sr_tree_create(&place, true);
}

static int32_t remove_path(int32_t fd, const char *path, size_t size, bool is_folder) {
    sr_place place;
    int32_t failure = find_existing(fd, path, size, &place);
    if (failure) {
        return failure;
    }
    if (place.node->is_folder != is_folder) {
        return is_folder ? __WASI_ERRNO_NOTDIR : __WASI_ERRNO_ISDIR;
    }
    if (place.node->child_count > 0 || place.node == place.folder) {
        return __WASI_ERRNO_NOTEMPTY;
    }
    sr_tree_remove(place.node);
    return OK;
}

SYSTEM_CALL(path_unlink_file, int32_t fd, const char *path, size_t size) {
    return remove_path(fd, path, size, false);
}

SYSTEM_CALL(path_remove_directory, int32_t fd, const char *path, size_t size) {
    return remove_path(fd, path, size, true);
}

SYSTEM_CALL(path_rename, int32_t fd, const char *path, size_t size, int32_t to_fd,
            const char *to_path, size_t to_size) {
    sr_place from;
    sr_place to;
    int32_t failure = find_existing(fd, path, size, &from);
    if (failure || (failure = find(to_fd, to_path, to_size, &to))) {
        return failure;
    }
    return sr_tree_move(from.node, &to);
}

/* ---- Open files ---- */

SYSTEM_CALL(fd_close, int32_t fd) {
    descriptor *open = fd != ROOT_FD ? descriptor_of(fd, 0) : NULL;
    if (open) {
        sr_tree_close(open->node);
        open->node = NULL;
    }
    return open || is_standard(fd) ? OK : __WASI_ERRNO_BADF;
}

/* For freopen. A standard stream stays what it is, so a log that is sent to a file goes nowhere. */
SYSTEM_CALL(fd_renumber, int32_t fd, int32_t to) {
    descriptor *open = fd != ROOT_FD ? descriptor_of(fd, 0) : NULL;
    if (!open || fd == to) {
        return open ? OK : __WASI_ERRNO_BADF;
    }
    if (is_standard(to)) {
        return sr_wasi_fd_close(fd);
    }
    int32_t failure = sr_wasi_fd_close(to);
    if (!failure) {
        descriptors[to] = *open;
        open->node = NULL;
    }
    return failure;
}

SYSTEM_CALL(fd_fdstat_get, int32_t fd, __wasi_fdstat_t *status) {
    const descriptor *open = descriptor_of(fd, 0);
    if (open) {
        *status = (__wasi_fdstat_t){type_of(open->node), open->flags, open->rights, ALL_RIGHTS};
    } else {
        /* A terminal, so that output is written line by line. */
        *status = (__wasi_fdstat_t){__WASI_FILETYPE_CHARACTER_DEVICE, 0,
                                    __WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_WRITE, 0};
    }
    return open || is_standard(fd) ? OK : __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_fdstat_set_flags, int32_t fd, int32_t flags) {
    descriptor *open = descriptor_of(fd, 0);
    if (open) {
        open->flags = (__wasi_fdflags_t)flags;
    }
    return open || is_standard(fd) ? OK : __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_filestat_get, int32_t fd, __wasi_filestat_t *status) {
    const descriptor *open = descriptor_of(fd, 0);
    *status = open ? status_of(open->node)
                   : (__wasi_filestat_t){.filetype = __WASI_FILETYPE_CHARACTER_DEVICE};
    return open || is_standard(fd) ? OK : __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_filestat_set_size, int32_t fd, uint64_t size) {
    const descriptor *open = descriptor_of(fd, __WASI_RIGHTS_FD_WRITE);
    return open && !open->node->is_folder ? sr_tree_resize(open->node, size) : __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_sync, int32_t fd) {
    return descriptor_of(fd, 0) ? OK : __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_datasync, int32_t fd) {
    return sr_wasi_fd_sync(fd);
}

SYSTEM_CALL(fd_seek, int32_t fd, int64_t distance, int32_t whence, uint64_t *offset) {
    descriptor *open = descriptor_of(fd, 0);
    if (!open) {
        return is_standard(fd) ? __WASI_ERRNO_SPIPE : __WASI_ERRNO_BADF;
    }
    uint64_t from = whence == __WASI_WHENCE_SET   ? 0
                    : whence == __WASI_WHENCE_CUR ? open->offset
                                                  : open->node->size;
    if (whence > __WASI_WHENCE_END || from + (uint64_t)distance > INT64_MAX) {
        return __WASI_ERRNO_INVAL;
    }
    *offset = open->offset = from + (uint64_t)distance;
    return OK;
}

SYSTEM_CALL(fd_tell, int32_t fd, uint64_t *offset) {
    return sr_wasi_fd_seek(fd, 0, __WASI_WHENCE_CUR, offset);
}

SYSTEM_CALL(fd_pread, int32_t fd, const __wasi_iovec_t *pieces, size_t count, uint64_t offset,
            size_t *done) {
    const descriptor *open = descriptor_of(fd, __WASI_RIGHTS_FD_READ);
    if (!open || open->node->is_folder) {
        return open ? __WASI_ERRNO_ISDIR : __WASI_ERRNO_BADF;
    }
    *done = 0;
    for (size_t i = 0; i < count && offset + *done < open->node->size; i++) {
        size_t start = (size_t)offset + *done;
        size_t left = open->node->size - start;
        size_t size = pieces[i].buf_len < left ? pieces[i].buf_len : left;
        memcpy(pieces[i].buf, open->node->bytes + start, size);
        *done += size;
    }
    return OK;
}

SYSTEM_CALL(fd_read, int32_t fd, const __wasi_iovec_t *pieces, size_t count, size_t *done) {
    *done = 0;
    descriptor *open = descriptor_of(fd, 0);
    if (!open) {
        return is_standard(fd) ? OK : __WASI_ERRNO_BADF;
    }
    int32_t failure = sr_wasi_fd_pread(fd, pieces, count, open->offset, done);
    open->offset += *done;
    return failure;
}

SYSTEM_CALL(fd_pwrite, int32_t fd, const __wasi_ciovec_t *pieces, size_t count, uint64_t offset,
            size_t *done) {
    const descriptor *open = descriptor_of(fd, __WASI_RIGHTS_FD_WRITE);
    if (!open || open->node->is_folder) {
        return __WASI_ERRNO_BADF;
    }
    sr_node *file = open->node;
    *done = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t end = offset + *done + pieces[i].buf_len;
        if (pieces[i].buf_len == 0) {
            continue;
        }
        int32_t failure = sr_tree_resize(file, end > file->size ? end : file->size);
        if (failure) {
            return *done > 0 ? OK : failure;
        }
        memcpy(file->own_bytes + offset + *done, pieces[i].buf, pieces[i].buf_len);
        *done += pieces[i].buf_len;
    }
    return OK;
}

SYSTEM_CALL(fd_write, int32_t fd, const __wasi_ciovec_t *pieces, size_t count, size_t *done) {
    *done = 0;
    for (size_t i = 0; is_standard(fd) && i < count; i++) {
        sr_system_print((sr_bytes){pieces[i].buf, pieces[i].buf_len});
        *done += pieces[i].buf_len;
    }
    descriptor *open = descriptor_of(fd, 0);
    if (!open) {
        return is_standard(fd) ? OK : __WASI_ERRNO_BADF;
    }
    if (open->flags & __WASI_FDFLAGS_APPEND) {
        open->offset = open->node->size;
    }
    int32_t failure = sr_wasi_fd_pwrite(fd, pieces, count, open->offset, done);
    open->offset += *done;
    return failure;
}

/* ---- Listing ---- */

typedef struct listing {
    uint8_t *bytes;
    size_t room, used;
} listing;

/* The last entry is cut short, which tells the caller that there are more. */
static void append(listing *out, const void *bytes, size_t size) {
    size = size < out->room - out->used ? size : out->room - out->used;
    memcpy(out->bytes + out->used, bytes, size);
    out->used += size;
}

static void list(listing *out, const sr_node *node, const char *name, size_t size, uint64_t next) {
    __wasi_dirent_t entry;
    memset(&entry, 0, sizeof entry);
    entry.d_next = next;
    entry.d_ino = node->number;
    entry.d_namlen = (__wasi_dirnamlen_t)size;
    entry.d_type = type_of(node);
    append(out, &entry, sizeof entry);
    append(out, name, size);
}

/* A cookie counts the entries that are still to come, so it stays right when a game removes those
 * that it has seen, as one that empties a folder does. 0 is the start. */
SYSTEM_CALL(fd_readdir, int32_t fd, uint8_t *bytes, size_t room, uint64_t cookie, size_t *used) {
    const descriptor *open = descriptor_of(fd, 0);
    if (!open || !open->node->is_folder) {
        return open ? __WASI_ERRNO_NOTDIR : __WASI_ERRNO_BADF;
    }
    const sr_node *folder = open->node;
    size_t total = folder->parent ? folder->child_count + DOT_COUNT : 0;
    listing out = {.room = room};
    out.bytes = bytes;
    for (size_t left = cookie == 0 || cookie > total ? total : (size_t)cookie - 1;
         left > 0 && out.used < room; left--) {
        size_t index = total - left;
        if (index < DOT_COUNT) {
            list(&out, index == 0 ? folder : folder->parent, "..", index + 1, left);
        } else {
            const sr_node *child = folder->children[index - DOT_COUNT];
            list(&out, child, child->name, child->name_size, left);
        }
    }
    *used = out.used;
    return OK;
}

#endif
