#ifdef __wasm__

#include "tree.h"

#include "pack.h"

#include <stdlib.h>
#include <string.h>
#include <wasi/api.h>

#define MAX_FILE_BYTES ((size_t)256 << 20)
#define MAX_NAME_BYTES 255

static sr_node root;
static uint32_t last_number;

static int compare(const sr_node *node, sr_bytes name) {
    size_t shared = node->name_size < name.size ? node->name_size : name.size;
    int order = memcmp(node->name, name.data, shared);
    return order != 0 ? order : (node->name_size > name.size) - (node->name_size < name.size);
}

static sr_bytes name_of(const sr_node *node) {
    return (sr_bytes){(const uint8_t *)node->name, node->name_size};
}

/* The index of the folder's first child whose name is not before `name`. */
static size_t position(const sr_node *folder, sr_bytes name) {
    size_t low = 0;
    for (size_t high = folder->child_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare(folder->children[middle], name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static sr_node *child_of(sr_node *folder, sr_bytes name) {
    if (name.size <= 2 && memcmp(name.data, "..", name.size) == 0) {
        return name.size == 2 ? folder->parent : folder;
    }
    size_t index = position(folder, name);
    bool found = index < folder->child_count && compare(folder->children[index], name) == 0;
    return found ? folder->children[index] : NULL;
}

/* The list doubles whenever its length is a power of two. */
static bool make_room(sr_node *folder) {
    size_t count = folder->child_count;
    if ((count & (count - 1)) != 0) {
        return true;
    }
    sr_node **children = realloc(folder->children, (2 * count + 1) * sizeof(sr_node *));
    folder->children = children ? children : folder->children;
    return children != NULL;
}

static void attach(sr_node *folder, sr_node *node) {
    size_t index = position(folder, name_of(node));
    memmove(folder->children + index + 1, folder->children + index,
            (folder->child_count++ - index) * sizeof(sr_node *));
    folder->children[index] = node;
    node->parent = folder;
}

static void detach(sr_node *node) {
    sr_node *folder = node->parent;
    size_t index = position(folder, name_of(node));
    memmove(folder->children + index, folder->children + index + 1,
            (--folder->child_count - index) * sizeof(sr_node *));
    node->parent = NULL;
}

/* `name` must last as long as the node. */
static sr_node *add(sr_node *folder, sr_bytes name, bool is_folder) {
    sr_node *node = make_room(folder) ? malloc(sizeof *node) : NULL;
    if (node) {
        *node = (sr_node){.name = (const char *)name.data,
                          .name_size = name.size,
                          .number = ++last_number,
                          .is_folder = is_folder};
        attach(folder, node);
    }
    return node;
}

static sr_bytes first_name(const char *path) {
    return (sr_bytes){(const uint8_t *)path, strcspn(path, "/")};
}

/* The build has made sure that no path is both a file and a folder. */
static void add_packed(const sr_asset *file) {
    sr_node *node = &root;
    for (const char *rest = file->name; *(rest += strspn(rest, "/"));) {
        sr_bytes name = first_name(rest);
        rest += name.size;
        sr_node *child = child_of(node, name);
        node = child ? child : add(node, name, *rest == '/');
        if (!node) {
            abort();
        }
    }
    node->bytes = file->data;
    node->size = file->size;
}

sr_node *sr_tree_root(void) {
    if (!root.parent) {
        root = (sr_node){.parent = &root, .number = ++last_number, .is_folder = true};
        const sr_pack *pack = sr_pack_get();
        for (const sr_asset *file = pack ? pack->files : NULL; file && file->name; file++) {
            add_packed(file);
        }
    }
    return &root;
}

int32_t sr_tree_find(sr_node *from, const char *path, sr_place *place) {
    *place = (sr_place){.folder = from, .node = from};
    for (const char *rest = path; *(rest += strspn(rest, "/")); rest += place->name.size) {
        if (!place->node || !place->node->parent) {
            return __WASI_ERRNO_NOENT;
        }
        if (!place->node->is_folder) {
            return __WASI_ERRNO_NOTDIR;
        }
        sr_bytes name = first_name(rest);
        if (name.size > MAX_NAME_BYTES) {
            return __WASI_ERRNO_NAMETOOLONG;
        }
        *place = (sr_place){place->node, child_of(place->node, name), name};
    }
    return __WASI_ERRNO_SUCCESS;
}

static char *copy_name(sr_bytes name) {
    char *copy = malloc(name.size);
    return copy ? memcpy(copy, name.data, name.size) : NULL;
}

int32_t sr_tree_create(sr_place *place, bool is_folder) {
    char *name = copy_name(place->name);
    place->node =
        name ? add(place->folder, (sr_bytes){(uint8_t *)name, place->name.size}, is_folder) : NULL;
    if (!place->node) {
        free(name);
        return __WASI_ERRNO_NOSPC;
    }
    place->node->own_name = name;
    return __WASI_ERRNO_SUCCESS;
}

static int32_t check_move(const sr_node *node, const sr_place *to) {
    for (const sr_node *above = to->folder; above != &root; above = above->parent) {
        if (above == node) {
            return __WASI_ERRNO_INVAL;
        }
    }
    if (node == &root || to->node == &root) {
        return __WASI_ERRNO_BUSY;
    }
    if (to->node && to->node->is_folder != node->is_folder) {
        return node->is_folder ? __WASI_ERRNO_NOTDIR : __WASI_ERRNO_ISDIR;
    }
    bool is_in_use = to->node && (to->node->child_count > 0 || to->node == to->folder);
    return is_in_use ? __WASI_ERRNO_NOTEMPTY : __WASI_ERRNO_SUCCESS;
}

int32_t sr_tree_move(sr_node *node, const sr_place *to) {
    int32_t failure = node == to->node ? __WASI_ERRNO_SUCCESS : check_move(node, to);
    if (failure || node == to->node) {
        return failure;
    }
    char *name = make_room(to->folder) ? copy_name(to->name) : NULL;
    if (!name) {
        return __WASI_ERRNO_NOSPC;
    }
    if (to->node) {
        sr_tree_remove(to->node);
    }
    detach(node);
    free(node->own_name);
    node->name = node->own_name = name;
    node->name_size = to->name.size;
    attach(to->folder, node);
    return __WASI_ERRNO_SUCCESS;
}

int32_t sr_tree_resize(sr_node *file, uint64_t size) {
    if (size > MAX_FILE_BYTES) {
        return __WASI_ERRNO_FBIG;
    }
    size_t kept = file->size < size ? file->size : (size_t)size;
    if (!file->own_bytes || size > file->capacity) {
        size_t capacity = (size_t)size + (size_t)size / 2 + 1;
        uint8_t *bytes = realloc(file->own_bytes, capacity);
        if (!bytes) {
            return __WASI_ERRNO_NOSPC;
        }
        if (!file->own_bytes && kept > 0) {
            memcpy(bytes, file->bytes, kept);
        }
        file->bytes = file->own_bytes = bytes;
        file->capacity = capacity;
    }
    memset(file->own_bytes + kept, 0, (size_t)size - kept);
    file->size = (size_t)size;
    return __WASI_ERRNO_SUCCESS;
}

static void free_if_unused(sr_node *node) {
    if (!node->parent && node->open_count == 0) {
        free(node->own_name);
        free(node->own_bytes);
        free(node->children);
        free(node);
    }
}

void sr_tree_remove(sr_node *node) {
    detach(node);
    free_if_unused(node);
}

void sr_tree_close(sr_node *node) {
    node->open_count--;
    free_if_unused(node);
}

#endif
