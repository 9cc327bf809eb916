/* The files and folders that a game can open: those of its pack, and what it has written since. */
#ifndef SR_GUEST_TREE_H
#define SR_GUEST_TREE_H

#include <samerun/base.h>

typedef struct sr_node {
    const char *name; /* not NUL-terminated */
    size_t name_size;
    char *own_name;         /* `name`, if it is not the pack's */
    struct sr_node *parent; /* the root's is itself; NULL once removed */
    uint32_t number;        /* its inode */
    uint32_t open_count;
    bool is_folder;

    /* A file's bytes stay in the pack until it is first written. */
    const uint8_t *bytes;
    uint8_t *own_bytes;
    size_t size, capacity;

    struct sr_node **children; /* sorted by the bytes of their names */
    size_t child_count;
} sr_node;

/* Where a path leads: `node` is NULL if the folder holds nothing of that name. */
typedef struct sr_place {
    sr_node *folder, *node;
    sr_bytes name;
} sr_place;

sr_node *sr_tree_root(void);

/* Each of these returns a WASI error number. */
int32_t sr_tree_find(sr_node *from, const char *path, sr_place *place);
int32_t sr_tree_create(sr_place *place, bool is_folder);
int32_t sr_tree_move(sr_node *node, const sr_place *to);

/* Makes a file writable, and gives it that size. New bytes are zeros. */
int32_t sr_tree_resize(sr_node *file, uint64_t size);

/* A node is freed once it is both removed and closed. */
void sr_tree_remove(sr_node *node);
void sr_tree_close(sr_node *node);

#endif
