#include "sim/integer.h"

#include <samerun/grid.h>
#include <string.h>

enum {
    BODIES_A_CELL = 2,
    SPARE_CELLS = 64,
    MAX_RANGE = 250000 * SR_COORD_ONE /* so that a squared distance fits 63 bits */
};

typedef struct entry {
    sr_coord x, y, radius;
    uint32_t index;
} entry;

/* Cells are 2^shift coords wide. The outer ones reach out for ever. */
struct sr_grid {
    int shift;
    int64_t left, top;
    int64_t columns, rows;
    sr_coord largest_radius;
    uint32_t *first; /* by cell, row by row: its first entry */
    entry *entries;
};

static int64_t column_of(const sr_grid *grid, int64_t x) {
    return held_within((x - grid->left) >> grid->shift, 0, grid->columns - 1);
}

static int64_t row_of(const sr_grid *grid, int64_t y) {
    return held_within((y - grid->top) >> grid->shift, 0, grid->rows - 1);
}

static sr_grid lay_out(sr_box area, uint32_t count) {
    sr_grid grid = {.left = sr_coord_from_fx(area.min.x), .top = sr_coord_from_fx(area.min.y)};
    const int64_t width = greater(sr_coord_from_fx(area.max.x) - grid.left, 0);
    const int64_t height = greater(sr_coord_from_fx(area.max.y) - grid.top, 0);
    do {
        grid.shift++;
        grid.columns = (width >> grid.shift) + 1;
        grid.rows = (height >> grid.shift) + 1;
    } while (grid.columns * grid.rows > 2 * (count / BODIES_A_CELL) + SPARE_CELLS);
    return grid;
}

/* A counting sort. While it runs, first[cell + 1] is where the next entry of a cell goes. */
static void sort_into_cells(sr_grid *shared, sr_bodies bodies, uint32_t *cell_of) {
    const sr_grid grid = *shared; /* a copy that no store can alias */
    const size_t cells = (size_t)(grid.columns * grid.rows);
    memset(grid.first, 0, (cells + 2) * sizeof *grid.first);
    for (uint32_t i = 0; i < bodies.count; i++) {
        cell_of[i] =
            (uint32_t)(row_of(&grid, bodies.y[i]) * grid.columns + column_of(&grid, bodies.x[i]));
        grid.first[cell_of[i] + 2]++;
    }
    uint32_t total = 0;
    for (size_t cell = 2; cell <= cells; cell++) {
        total += grid.first[cell];
        grid.first[cell] = total;
    }
    sr_coord largest = 0;
    for (uint32_t i = 0; i < bodies.count; i++) {
        const entry body = {bodies.x[i], bodies.y[i], bodies.radius[i], i};
        grid.entries[grid.first[cell_of[i] + 1]++] = body;
        largest = body.radius > largest ? body.radius : largest;
    }
    shared->largest_radius = largest;
}

const sr_grid *sr_grid_build(const sr_bodies *bodies, sr_box area, sr_arena *scratch) {
    sr_grid *grid = SR_ARENA_NEW(scratch, sr_grid, 1);
    if (grid == NULL) {
        return NULL;
    }
    *grid = lay_out(area, bodies->count);
    grid->first = SR_ARENA_NEW(scratch, uint32_t, (size_t)(grid->columns * grid->rows) + 2);
    grid->entries = SR_ARENA_NEW(scratch, entry, (size_t)bodies->count + 1);
    const size_t kept = scratch->used;
    uint32_t *cell_of = SR_ARENA_NEW(scratch, uint32_t, (size_t)bodies->count + 1);
    if (grid->first == NULL || grid->entries == NULL || cell_of == NULL) {
        return NULL;
    }
    sort_into_cells(grid, *bodies, cell_of);
    scratch->used = kept;
    return grid;
}

/* The best finds so far, as a heap with the worst of them on top. */
typedef struct shortlist {
    sr_found *items;
    uint32_t count, capacity;
} shortlist;

static bool comes_before(sr_found a, sr_found b) {
    return a.value != b.value ? a.value < b.value : a.index < b.index;
}

static void replace_worst(sr_found *items, size_t count, sr_found item) {
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && comes_before(items[child], items[child + 1]);
        if (!comes_before(item, items[child])) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = item;
}

static void offer(shortlist *list, sr_found item) {
    if (list->count < list->capacity) {
        size_t at = list->count++;
        for (; at > 0 && comes_before(list->items[(at - 1) / 2], item); at = (at - 1) / 2) {
            list->items[at] = list->items[(at - 1) / 2];
        }
        list->items[at] = item;
    } else if (comes_before(item, list->items[0])) {
        replace_worst(list->items, list->count, item);
    }
}

static uint32_t put_in_order(shortlist *list) {
    for (size_t left = list->count; left > 1; left--) {
        const sr_found worst = list->items[0];
        replace_worst(list->items, left - 1, list->items[left - 1]);
        list->items[left - 1] = worst;
    }
    return list->count;
}

/* A box of half-size `half` that goes from `from` to `to`, in coords. */
typedef struct trail {
    int64_t from_x, from_y, to_x, to_y;
    int64_t half_x, half_y;
} trail;

/* A trail that covers the moving shape. A segment at rest is its own trail. */
static trail trail_of(const sr_collider *shape, sr_vec motion) {
    const int64_t rounding = 4;
    sr_vec from = shape->a;
    sr_vec to = shape->b;
    sr_vec half = {shape->radius, shape->radius};
    if (shape->kind != SR_COLLIDER_SEGMENT || motion.x != 0 || motion.y != 0) {
        const sr_box bounds = sr_collider_bounds(shape);
        half = sr_vec_make((bounds.max.x - bounds.min.x) / 2, (bounds.max.y - bounds.min.y) / 2);
        from = sr_vec_add(bounds.min, half);
        to = sr_vec_add(from, motion);
    }
    return (trail){from.x / SR_FX_PER_COORD,
                   from.y / SR_FX_PER_COORD,
                   to.x / SR_FX_PER_COORD,
                   to.y / SR_FX_PER_COORD,
                   half.x / SR_FX_PER_COORD + rounding,
                   half.y / SR_FX_PER_COORD + rounding};
}

/* Where the trail's middle is when it comes nearest to height y. It must not be level. */
static int64_t x_at(const trail *t, int64_t y) {
    y = held_within(y, lesser(t->from_y, t->to_y), greater(t->from_y, t->to_y));
    return t->from_x + sr_fx_muldiv(t->to_x - t->from_x, y - t->from_y, t->to_y - t->from_y);
}

/* The part of the trail that bodies of one row can touch. */
static trail trail_in_row(const sr_grid *grid, const trail *t, int64_t row) {
    trail part = *t;
    if (t->from_y != t->to_y && row > 0 && row < grid->rows - 1) {
        const int64_t reach = t->half_y + grid->largest_radius;
        part.from_x = x_at(t, grid->top + (row << grid->shift) - reach);
        part.to_x = x_at(t, grid->top + ((row + 1) << grid->shift) + reach);
    }
    return part;
}

/* Sweeps the shape; with no motion that is a test of overlap. */
static uint32_t find(const sr_grid *grid, const sr_collider *shape, sr_vec motion, shortlist list) {
    if (grid == NULL || list.capacity == 0) {
        return 0;
    }
    const bool moves = motion.x != 0 || motion.y != 0;
    const trail whole = trail_of(shape, motion);
    const int64_t top = lesser(whole.from_y, whole.to_y) - whole.half_y;
    const int64_t bottom = greater(whole.from_y, whole.to_y) + whole.half_y;
    const int64_t last_row = row_of(grid, bottom + grid->largest_radius);
    for (int64_t row = row_of(grid, top - grid->largest_radius); row <= last_row; row++) {
        const trail part = trail_in_row(grid, &whole, row);
        const int64_t left = lesser(part.from_x, part.to_x) - part.half_x;
        const int64_t right = greater(part.from_x, part.to_x) + part.half_x;
        const uint32_t *first = grid->first + row * grid->columns;
        const entry *end = grid->entries + first[column_of(grid, right + grid->largest_radius) + 1];
        const entry *e = grid->entries + first[column_of(grid, left - grid->largest_radius)];
        for (; e < end; e++) {
            const int64_t radius = e->radius;
            if ((e->x + radius < left) | (e->x - radius > right) | (e->y + radius < top) |
                (e->y - radius > bottom)) {
                continue;
            }
            const sr_collider body =
                sr_collider_circle(sr_coord_to_vec(e->x, e->y), sr_coord_to_fx(e->radius));
            sr_hit hit = {0, {0, 0}};
            if (moves ? sr_collide_sweep(shape, motion, &body, &hit)
                      : sr_collide_overlap(shape, &body, NULL)) {
                offer(&list, (sr_found){hit.time, e->index});
            }
        }
    }
    return put_in_order(&list);
}

uint32_t sr_grid_overlap(const sr_grid *grid, const sr_collider *shape, sr_found *found,
                         uint32_t capacity) {
    return find(grid, shape, (sr_vec){0, 0}, (shortlist){found, 0, capacity});
}

uint32_t sr_grid_sweep(const sr_grid *grid, const sr_collider *shape, sr_vec motion,
                       sr_found *found, uint32_t capacity) {
    return find(grid, shape, motion, (shortlist){found, 0, capacity});
}

uint32_t sr_grid_ray(const sr_grid *grid, sr_vec from, sr_vec to, sr_found *found,
                     uint32_t capacity) {
    const sr_collider point = sr_collider_circle(from, 0);
    return sr_grid_sweep(grid, &point, sr_vec_sub(to, from), found, capacity);
}

uint32_t sr_grid_step(const sr_grid *grid, const sr_collider *shape, sr_vec motion, sr_found *found,
                      uint32_t capacity) {
    if (sr_collide_is_fast(shape, motion)) {
        return sr_grid_sweep(grid, shape, motion, found, capacity);
    }
    const sr_collider moved = sr_collider_moved(shape, motion);
    const uint32_t count = sr_grid_overlap(grid, &moved, found, capacity);
    for (uint32_t i = 0; i < count; i++) {
        found[i].value = SR_FX_ONE;
    }
    return count;
}

/* A search for the nearest bodies. Until it ends, the list holds squared distances in coords. */
typedef struct search {
    int64_t x, y, range;
    shortlist list;
} search;

static void search_cells(const sr_grid *grid, search *s, int64_t row, int64_t left, int64_t right) {
    if (row < 0 || row >= grid->rows || right < 0 || left >= grid->columns) {
        return;
    }
    const uint32_t *first = grid->first + row * grid->columns;
    const entry *end = grid->entries + first[lesser(right + 1, grid->columns)];
    for (const entry *e = grid->entries + first[greater(left, 0)]; e < end; e++) {
        const int64_t dx = held_within(e->x - s->x, -s->range - 1, s->range + 1);
        const int64_t dy = held_within(e->y - s->y, -s->range - 1, s->range + 1);
        if (dx * dx + dy * dy <= s->range * s->range) {
            offer(&s->list, (sr_found){dx * dx + dy * dy, e->index});
        }
    }
}

/* Whether a body in that ring of cells around the point's could still make the list. */
static bool ring_matters(const sr_grid *grid, const search *s, int64_t ring) {
    const int64_t nearest = (ring - 1) << grid->shift;
    return ring < greater(grid->columns, grid->rows) && nearest <= s->range &&
           (s->list.count < s->list.capacity || nearest * nearest <= s->list.items[0].value);
}

uint32_t sr_grid_nearest(const sr_grid *grid, sr_vec point, sr_fx range, sr_found *found,
                         uint32_t capacity) {
    if (grid == NULL || capacity == 0 || range < 0) {
        return 0;
    }
    search s = {sr_coord_from_fx(point.x),
                sr_coord_from_fx(point.y),
                lesser(sr_coord_from_fx(range), MAX_RANGE),
                {found, 0, capacity}};
    const int64_t column = column_of(grid, s.x);
    const int64_t row = row_of(grid, s.y);
    search_cells(grid, &s, row, column, column);
    for (int64_t ring = 1; ring_matters(grid, &s, ring); ring++) {
        search_cells(grid, &s, row - ring, column - ring, column + ring);
        search_cells(grid, &s, row + ring, column - ring, column + ring);
        for (int64_t y = greater(row - ring + 1, 0); y < lesser(row + ring, grid->rows); y++) {
            search_cells(grid, &s, y, column - ring, column - ring);
            search_cells(grid, &s, y, column + ring, column + ring);
        }
    }
    const uint32_t count = put_in_order(&s.list);
    for (uint32_t i = 0; i < count; i++) {
        /* Read as an sr_fx the square is 2^32 too small, and its root 2^16; a coord is 2^20. */
        found[i].value = sr_fx_sqrt(found[i].value) * (SR_FX_PER_COORD >> 16);
    }
    return count;
}
