#include "run/page_tree.h"

#include <assert.h>
#include <stdlib.h>

/* Five levels of 16 reach every page of 4 GiB. A page that changes copies 16 references a level. */
#define FAN_BITS 4
#define FAN (1u << FAN_BITS)
#define ROOT_LEVEL 5

/* A page at level 0, and above it a branch. Its content follows it. */
struct sr_page_node {
    _Alignas(uint64_t) uint32_t references;
    sr_page_node *next_spare;
};

static uint8_t *bytes_of(const sr_page_node *page) {
    return (uint8_t *)(page + 1);
}

static sr_page_node **children_of(const sr_page_node *branch) {
    return (sr_page_node **)(branch + 1);
}

static uint32_t digit(uint32_t index, int level) {
    return index >> (FAN_BITS * (level - 1)) & (FAN - 1);
}

static size_t node_bytes(int level) {
    return sizeof(sr_page_node) + (level == 0 ? SR_PAGE_BYTES : FAN * sizeof(sr_page_node *));
}

static sr_page_node **spares(sr_page_pool *pool, int level) {
    return level == 0 ? &pool->spare_pages : &pool->spare_branches;
}

static sr_page_node *next_spare(sr_page_pool *pool, int level) {
    sr_page_node **first = spares(pool, level);
    if (!*first) {
        *first = malloc(node_bytes(level));
        if (*first) {
            (*first)->next_spare = NULL;
        }
    }
    return *first;
}

static sr_page_node *take(sr_page_pool *pool, int level) {
    sr_page_node *node = next_spare(pool, level);
    if (node) {
        *spares(pool, level) = node->next_spare;
        node->references = 1;
        pool->used_bytes += node_bytes(level);
    }
    return node;
}

static void release(sr_page_pool *pool, sr_page_node *node, int level) {
    if (!node || --node->references > 0) {
        return;
    }
    for (uint32_t i = 0; level > 0 && i < FAN; i++) {
        release(pool, children_of(node)[i], level - 1);
    }
    node->next_spare = *spares(pool, level);
    *spares(pool, level) = node;
    pool->used_bytes -= node_bytes(level);
}

void sr_page_pool_free(sr_page_pool *pool) {
    assert(pool->used_bytes == 0);
    for (int level = 0; level < 2; level++) {
        for (sr_page_node **first = spares(pool, level); *first;) {
            sr_page_node *freed = *first;
            *first = freed->next_spare;
            free(freed);
        }
    }
}

sr_page_node *sr_page_tree_retain(sr_page_node *root) {
    if (root) {
        root->references++;
    }
    return root;
}

void sr_page_tree_release(sr_page_pool *pool, sr_page_node *root) {
    release(pool, root, ROOT_LEVEL);
}

const uint8_t *sr_page_tree_get(const sr_page_node *root, uint32_t index) {
    const sr_page_node *node = root;
    for (int level = ROOT_LEVEL; level > 0 && node; level--) {
        node = children_of(node)[digit(index, level)];
    }
    return node ? bytes_of(node) : NULL;
}

uint8_t *sr_page_pool_next(sr_page_pool *pool) {
    const sr_page_node *page = next_spare(pool, 0);
    return page ? bytes_of(page) : NULL;
}

/* Makes `*place` a branch that no other version has. */
static bool own_branch(sr_page_pool *pool, sr_page_node **place, int level) {
    sr_page_node *shared = *place;
    if (shared && shared->references == 1) {
        return true;
    }
    sr_page_node *own = take(pool, level);
    if (!own) {
        return false;
    }
    for (uint32_t i = 0; i < FAN; i++) {
        children_of(own)[i] = shared ? sr_page_tree_retain(children_of(shared)[i]) : NULL;
    }
    release(pool, shared, level);
    *place = own;
    return true;
}

bool sr_page_tree_put(sr_page_pool *pool, sr_page_node **root, uint32_t index) {
    assert(pool->spare_pages && index >> (FAN_BITS * ROOT_LEVEL) == 0);
    sr_page_node **place = root;
    for (int level = ROOT_LEVEL; level > 0; level--) {
        if (!own_branch(pool, place, level)) {
            return false;
        }
        place = &children_of(*place)[digit(index, level)];
    }
    sr_page_node *replaced = *place;
    *place = take(pool, 0);
    release(pool, replaced, 0);
    return true;
}

static void compare(const sr_page_node *a, const sr_page_node *b, int level, uint32_t index,
                    sr_page_visitor *visit, void *user) {
    if (a == b) {
        return;
    }
    if (level == 0) {
        visit(user, index);
        return;
    }
    for (uint32_t i = 0; i < FAN; i++) {
        compare(a ? children_of(a)[i] : NULL, b ? children_of(b)[i] : NULL, level - 1,
                index << FAN_BITS | i, visit, user);
    }
}

void sr_page_tree_compare(const sr_page_node *a, const sr_page_node *b, sr_page_visitor *visit,
                          void *user) {
    compare(a, b, ROOT_LEVEL, 0, visit, user);
}
