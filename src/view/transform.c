#include <samerun/transform.h>

#include "view/finite.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define DEGREES_A_RADIAN 57.29577951308232

/* A node and its ancestors, the root first. */
typedef struct chain {
    const sr_node *nodes[SR_MAX_NODE_DEPTH];
    int count;
} chain;

static chain chain_to(const sr_node *node) {
    chain found = {.count = 0};
    for (const sr_node *at = node; at != NULL && found.count < SR_MAX_NODE_DEPTH; at = at->parent) {
        found.count++;
    }
    for (int i = found.count - 1; i >= 0; i--) {
        found.nodes[i] = node;
        node = node->parent;
    }
    return found;
}

static sr_affine local_transform(const sr_node *node) {
    float cosine = cosf(sr_finite(node->rotation));
    float sine = sinf(sr_finite(node->rotation));
    sr_point scale = sr_finite_point(node->scale);
    sr_point at = sr_finite_point(node->position);
    return (sr_affine){cosine * scale.x, sine * scale.x, -sine * scale.y,
                       cosine * scale.y, at.x,           at.y};
}

static sr_affine descend(sr_affine parent, const sr_node *child) {
    return sr_finite_affine(sr_affine_mul(parent, local_transform(child)));
}

sr_node sr_node_make(const char *name, const sr_node *parent, sr_point position) {
    return (sr_node){.name = name, .parent = parent, .position = position, .scale = {1, 1}};
}

sr_node sr_node_sprite(const char *sprite, const sr_node *parent, sr_point size, sr_point anchor) {
    sr_node node = sr_node_make(sprite, parent, (sr_point){0, 0});
    node.sprite = sprite;
    node.size = size;
    node.anchor = anchor;
    return node;
}

sr_affine sr_node_transform(const sr_node *node) {
    chain path = chain_to(node);
    sr_affine transform = sr_affine_identity();
    for (int i = 0; i < path.count; i++) {
        transform = descend(transform, path.nodes[i]);
    }
    return transform;
}

sr_rect sr_node_box(const sr_node *node) {
    sr_point size = sr_finite_point(node->size);
    return (sr_rect){sr_finite(-(double)node->anchor.x * size.x),
                     sr_finite(-(double)node->anchor.y * size.y), size.x, size.y};
}

/* By the even-odd rule, as hosts fill polygons. */
static bool mask_holds(const sr_node *node, sr_affine to_view, sr_point point) {
    bool inside = false;
    for (int i = 0; i < node->mask_count; i++) {
        sr_point a = sr_affine_apply(to_view, node->mask[i]);
        sr_point b = sr_affine_apply(to_view, node->mask[(i + 1) % node->mask_count]);
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside;
}

bool sr_node_shows(const sr_node *node, sr_point point) {
    chain path = chain_to(node);
    sr_affine transform = sr_affine_identity();
    for (int i = 0; i < path.count; i++) {
        const sr_node *at = path.nodes[i];
        transform = descend(transform, at);
        if (at->mask != NULL && mask_holds(at, transform, point) == at->mask_out) {
            return false;
        }
    }
    return true;
}

void sr_node_enter(sr_frame *frame, const sr_node *node) {
    chain path = chain_to(node);
    sr_draw_push(frame);
    for (int i = 0; i < path.count; i++) {
        const sr_node *at = path.nodes[i];
        sr_draw_transform(frame, local_transform(at));
        if (at->mask != NULL && at->mask_out) {
            sr_draw_mask_out(frame, at->mask, at->mask_count);
        } else if (at->mask != NULL) {
            sr_draw_mask(frame, at->mask, at->mask_count);
        }
    }
}

void sr_node_draw(sr_frame *frame, const sr_node *node) {
    if (node->sprite != NULL) {
        sr_node_enter(frame, node);
        sr_draw_sprite_part(frame, node->sprite, node->source, sr_node_box(node), 0xffffff);
        sr_draw_pop(frame);
    }
}

SR_PRINTF(3) static void append(char *text, size_t size, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static void describe_own(const sr_node *node, char *text, size_t size) {
    sr_point at = sr_finite_point(node->position);
    sr_point scale = sr_finite_point(node->scale);
    sr_point anchor = sr_finite_point(node->anchor);
    append(text, size, "%s at %.1f, %.1f", node->name != NULL ? node->name : "node", at.x, at.y);
    if (scale.x != 1 || scale.y != 1) {
        append(text, size, " scale %.2f, %.2f", scale.x, scale.y);
    }
    if (node->rotation != 0) {
        append(text, size, " turn %.1f deg", sr_finite(node->rotation) * DEGREES_A_RADIAN);
    }
    if (anchor.x != 0 || anchor.y != 0) {
        append(text, size, " anchor %.2f, %.2f", anchor.x, anchor.y);
    }
    if (node->mask != NULL) {
        append(text, size, " %s", node->mask_out ? "masked out" : "masked");
    }
}

const char *sr_node_describe(const sr_node *node, char *text, size_t size) {
    if (size == 0) {
        return text;
    }
    chain path = chain_to(node);
    sr_affine transform = sr_affine_identity();
    text[0] = '\0';
    for (int i = 0; i < path.count; i++) {
        transform = descend(transform, path.nodes[i]);
        append(text, size, "%*s", 2 * i, "");
        describe_own(path.nodes[i], text, size);
        append(text, size, " -> %.1f, %.1f\n", transform.x, transform.y);
    }
    return text;
}
