/* Versions of a memory that share the pages in which they agree. A version is the root of a radix
 * tree that is copied on write, so keeping one is counting a reference, and comparing two skips
 * whatever they share. NULL is a tree with no pages. */
#ifndef SR_RUN_PAGE_TREE_H
#define SR_RUN_PAGE_TREE_H

#include "rewrite/track.h"

typedef struct sr_page_node sr_page_node;

/* Where nodes come from. It starts as zeros, and uses released ones again. */
typedef struct sr_page_pool {
    sr_page_node *spare_pages, *spare_branches;
    size_t used_bytes;
} sr_page_pool;

/* Every tree must have been released. */
void sr_page_pool_free(sr_page_pool *pool);

sr_page_node *sr_page_tree_retain(sr_page_node *root);
void sr_page_tree_release(sr_page_pool *pool, sr_page_node *root);

/* A page's bytes, aligned for 64-bit words, or NULL if the tree does not have it. */
const uint8_t *sr_page_tree_get(const sr_page_node *root, uint32_t index);

/* Room for the bytes of the next page to be put, or NULL for lack of memory. */
uint8_t *sr_page_pool_next(sr_page_pool *pool);

/* Puts those bytes into `*root`, and into no other version. False for lack of memory. */
bool sr_page_tree_put(sr_page_pool *pool, sr_page_node **root, uint32_t index);

/* Visits, in order, each page that two versions do not share. */
typedef void sr_page_visitor(void *user, uint32_t index);
void sr_page_tree_compare(const sr_page_node *a, const sr_page_node *b, sr_page_visitor *visit,
                          void *user);

#endif
