/* Every pair of shapes comes down to one case. The offsets at which one core touches the other
 * make a convex polygon; the shapes overlap if the origin is within both radii of that polygon, and
 * a sweep is a ray from the origin. */
#include "sim/integer.h"

#include <samerun/collide.h>

enum {
    MAX_SIDES = 3 /* directions: those of a box, and a slanted segment's */
};

/* How far past its ends an edge stops a ray, so that rounding lets none in through a corner. */
#define CORNER_SLOP (SR_FX_ONE >> 24)

typedef struct edge {
    sr_vec start, span;
    sr_vec along, outward; /* of length 1 */
    sr_fx length;
} edge;

typedef struct polygon {
    sr_box bounds;
    edge edges[2 * MAX_SIDES];
    int edge_count; /* 0 for a point */
} polygon;

static bool is_slanted(const sr_collider *shape) {
    return shape->kind == SR_COLLIDER_SEGMENT && shape->a.x != shape->b.x &&
           shape->a.y != shape->b.y;
}

static sr_box polygon_bounds(const sr_collider *first, const sr_collider *second) {
    sr_box moving = box_between(first->a, first->b);
    sr_box fixed = box_between(second->a, second->b);
    return (sr_box){sr_vec_sub(fixed.min, moving.max), sr_vec_sub(fixed.max, moving.min)};
}

/* Adds a side that points towards +y, or along +x, keeping the sides in order of angle. */
static void add_side(polygon *p, sr_vec span) {
    if (span.x == 0 && span.y == 0) {
        return;
    }
    edge side = {.span = span, .along = sr_vec_normalize(span), .length = sr_vec_length(span)};
    int at = p->edge_count++;
    for (; at > 0 && sr_vec_cross(p->edges[at - 1].along, side.along) < 0; at--) {
        p->edges[at] = p->edges[at - 1];
    }
    p->edges[at] = side;
}

/* The sum of two cores has the sides of both: once in order of angle, and once more reversed. */
static void build_polygon(polygon *p, const sr_collider *first, const sr_collider *second) {
    const sr_collider *shapes[] = {first, second};
    p->bounds = polygon_bounds(first, second);
    p->edge_count = 0;
    sr_vec corner = p->bounds.min;
    sr_vec upright = {0, 0};
    for (int i = 0; i < 2; i++) {
        sr_vec span = sr_vec_sub(shapes[i]->b, shapes[i]->a);
        if (is_slanted(shapes[i])) {
            span = span.y < 0 ? sr_vec_neg(span) : span;
            corner.x -= lesser(span.x, 0);
            add_side(p, span);
        } else {
            upright = sr_vec_add(upright, sr_vec_make(sr_fx_abs(span.x), sr_fx_abs(span.y)));
        }
    }
    add_side(p, sr_vec_make(upright.x, 0));
    add_side(p, sr_vec_make(0, upright.y));

    const int sides = p->edge_count;
    p->edge_count = 2 * sides;
    for (int i = 0; i < p->edge_count; i++) {
        edge *e = &p->edges[i];
        if (i >= sides) {
            *e = p->edges[i - sides];
            e->span = sr_vec_neg(e->span);
            e->along = sr_vec_neg(e->along);
        }
        e->start = corner;
        e->outward = sr_vec_neg(sr_vec_perp(e->along));
        corner = sr_vec_add(corner, e->span);
    }
}

/* The origin's distance from a core, negative inside, and the way out, of any length. */
typedef struct nearness {
    sr_fx distance;
    sr_vec away;
} nearness;

static nearness nearness_to_box(sr_box box) {
    sr_vec away = {-held_within(0, box.min.x, box.max.x), -held_within(0, box.min.y, box.max.y)};
    if (away.x != 0 || away.y != 0) {
        return (nearness){sr_vec_length(away), away};
    }
    const nearness sides[] = {{box.min.y, {0, -SR_FX_ONE}},
                              {-box.max.x, {SR_FX_ONE, 0}},
                              {-box.max.y, {0, SR_FX_ONE}},
                              {box.min.x, {-SR_FX_ONE, 0}}};
    nearness best = sides[0];
    for (int i = 1; i < 4; i++) {
        best = sides[i].distance > best.distance ? sides[i] : best;
    }
    return best;
}

static nearness nearness_to_polygon(const polygon *p) {
    nearness inside = {SR_FX_MIN, {0, 0}};
    nearness outside = {SR_FX_MAX, {0, 0}};
    for (int i = 0; i < p->edge_count; i++) {
        const edge *e = &p->edges[i];
        const sr_vec from_start = sr_vec_neg(e->start);
        const sr_fx height = sr_vec_dot(from_start, e->outward);
        const sr_fx along = sr_vec_dot(from_start, e->along);
        if (height > inside.distance) {
            inside = (nearness){height, e->outward};
        }
        /* Past the end of this edge, the next one's start stands for it. */
        nearness near = {sr_fx_abs(height), height < 0 ? sr_vec_neg(e->outward) : e->outward};
        if (along < 0 || along > e->length) {
            near = (nearness){sr_vec_length(from_start), from_start};
        }
        outside = near.distance < outside.distance ? near : outside;
    }
    /* The bounds rule out the line of a flat polygon, beyond its ends. */
    return inside.distance < 0 && sr_box_contains(p->bounds, (sr_vec){0, 0}) ? inside : outside;
}

static nearness nearness_of(const sr_collider *first, const sr_collider *second) {
    if (!is_slanted(first) && !is_slanted(second)) {
        return nearness_to_box(polygon_bounds(first, second));
    }
    polygon p;
    build_polygon(&p, first, second);
    return nearness_to_polygon(&p);
}

/* Whether the bounds of the two shapes meet on the way. */
static bool may_meet(const sr_collider *body, sr_vec motion, const sr_collider *other) {
    const sr_box bounds = polygon_bounds(body, other);
    const sr_fx reach = body->radius + other->radius;
    return bounds.min.x - reach <= greater(motion.x, 0) &&
           bounds.max.x + reach >= lesser(motion.x, 0) &&
           bounds.min.y - reach <= greater(motion.y, 0) &&
           bounds.max.y + reach >= lesser(motion.y, 0);
}

sr_fx sr_collide_gap(const sr_collider *first, const sr_collider *second) {
    return nearness_of(first, second).distance - first->radius - second->radius;
}

bool sr_collide_overlap(const sr_collider *first, const sr_collider *second, sr_contact *contact) {
    if (!may_meet(first, (sr_vec){0, 0}, second)) {
        return false;
    }
    const nearness near = nearness_of(first, second);
    const sr_fx depth = first->radius + second->radius - near.distance;
    if (depth > 0 && contact != NULL) {
        *contact = (sr_contact){sr_vec_normalize(near.away), depth};
    }
    return depth > 0;
}

/* A ray from the origin, which is cut short at each hit. */
typedef struct ray {
    sr_vec direction;
    sr_fx length;
    sr_fx reach; /* how far from the polygon it stops */
    sr_vec away;
    bool has_hit;
} ray;

static void stop_ray(ray *r, sr_fx distance, sr_vec away) {
    if (distance < r->length || (distance == r->length && !r->has_hit)) {
        r->length = distance;
        r->away = away;
        r->has_hit = true;
    }
}

/* The ray starts outside, so here and below a negative distance is rounding, and counts as 0. */
static void cast_at_corner(ray *r, sr_vec corner) {
    const sr_fx along = sr_vec_dot(corner, r->direction);
    const sr_fx aside = sr_fx_abs(sr_vec_cross(corner, r->direction));
    if (along > 0 && aside < r->reach) {
        /* Two roots, since the product would lose the precision of a small radius. */
        sr_fx half_chord = sr_fx_mul(sr_fx_sqrt(r->reach - aside), sr_fx_sqrt(r->reach + aside));
        sr_fx distance = greater(along - half_chord, 0);
        stop_ray(r, distance, sr_vec_sub(sr_vec_scale(r->direction, along - half_chord), corner));
    }
}

static void cast_at_edge(ray *r, const edge *e) {
    const sr_fx approach = -sr_vec_dot(r->direction, e->outward);
    const sr_fx height = -sr_vec_dot(e->start, e->outward);
    if (approach <= 0 || height < 0 || height - r->reach > sr_fx_mul(r->length, approach)) {
        return;
    }
    const sr_fx distance = lesser(sr_fx_div(greater(height - r->reach, 0), approach), r->length);
    const sr_fx along =
        sr_vec_dot(sr_vec_sub(sr_vec_scale(r->direction, distance), e->start), e->along);
    if (along >= -CORNER_SLOP && along <= e->length + CORNER_SLOP) {
        stop_ray(r, distance, e->outward);
    }
}

static bool report_hit(sr_hit *hit, sr_fx time, sr_vec normal) {
    if (hit != NULL) {
        *hit = (sr_hit){time, normal};
    }
    return true;
}

bool sr_collide_sweep(const sr_collider *body, sr_vec motion, const sr_collider *other,
                      sr_hit *hit) {
    if (!may_meet(body, motion, other)) {
        return false;
    }
    sr_contact contact;
    if (sr_collide_overlap(body, other, &contact)) {
        return report_hit(hit, 0, contact.normal);
    }
    const sr_fx length = sr_vec_length(motion);
    ray r = {sr_vec_normalize(motion), length, body->radius + other->radius, {0, 0}, false};
    polygon p;
    build_polygon(&p, body, other);
    if (p.edge_count == 0) {
        cast_at_corner(&r, p.bounds.min);
    }
    for (int i = 0; i < p.edge_count; i++) {
        cast_at_edge(&r, &p.edges[i]);
        cast_at_corner(&r, p.edges[i].start);
    }
    return r.has_hit && report_hit(hit, sr_fx_div(r.length, length), sr_vec_normalize(r.away));
}

bool sr_collide_ray(sr_vec from, sr_vec to, const sr_collider *other, sr_hit *hit) {
    const sr_collider point = sr_collider_circle(from, 0);
    return sr_collide_sweep(&point, sr_vec_sub(to, from), other, hit);
}

bool sr_collide_is_fast(const sr_collider *body, sr_vec motion) {
    sr_vec size = sr_vec_sub(body->b, body->a);
    sr_fx core = body->kind == SR_COLLIDER_BOX ? lesser(sr_fx_abs(size.x), sr_fx_abs(size.y)) : 0;
    return sr_vec_length(motion) >= core / 2 + body->radius;
}

bool sr_collide_step(const sr_collider *body, sr_vec motion, const sr_collider *other,
                     sr_hit *hit) {
    if (sr_collide_is_fast(body, motion)) {
        return sr_collide_sweep(body, motion, other, hit);
    }
    const sr_collider moved = sr_collider_moved(body, motion);
    sr_contact contact;
    return sr_collide_overlap(&moved, other, &contact) &&
           report_hit(hit, SR_FX_ONE, contact.normal);
}

static sr_vec slide(const sr_collider *body, sr_vec motion, const sr_collider *obstacles,
                    uint32_t count) {
    sr_vec made = {0, 0};
    for (int pass = 0; pass < SR_COLLIDE_PASSES; pass++) {
        const sr_collider moved = sr_collider_moved(body, made);
        sr_hit first = {SR_FX_MAX, {0, 0}};
        for (uint32_t i = 0; i < count; i++) {
            sr_hit hit;
            if (sr_collide_sweep(&moved, motion, &obstacles[i], &hit) && hit.time < first.time &&
                sr_vec_dot(motion, hit.normal) < 0) {
                first = hit;
            }
        }
        if (first.time == SR_FX_MAX) {
            return sr_vec_add(made, motion);
        }
        const sr_vec free_part = sr_vec_scale(motion, first.time);
        made = sr_vec_add(made, sr_vec_add(free_part, sr_vec_scale(first.normal, SR_COLLIDE_SKIN)));
        const sr_vec tangent = sr_vec_perp(first.normal);
        motion = sr_vec_scale(tangent, sr_vec_dot(sr_vec_sub(motion, free_part), tangent));
    }
    return made;
}

sr_vec sr_collide_move(const sr_collider *body, sr_vec motion, const sr_collider *obstacles,
                       uint32_t count) {
    sr_vec made = sr_collide_is_fast(body, motion) ? slide(body, motion, obstacles, count) : motion;
    sr_collider moved = sr_collider_moved(body, made);
    bool was_pushed = true; /* a pass after one that pushed nothing would do the same */
    for (int pass = 0; pass < SR_COLLIDE_PASSES && was_pushed; pass++) {
        was_pushed = false;
        for (uint32_t i = 0; i < count; i++) {
            sr_contact contact;
            if (sr_collide_overlap(&moved, &obstacles[i], &contact)) {
                made = sr_vec_add(made, sr_vec_scale(contact.normal, contact.depth));
                moved = sr_collider_moved(body, made);
                was_pushed = true;
            }
        }
    }
    return made;
}
