/* Crowd separation: sorts bodies into cells, runs the passes and hands the steps back. */
#include "sim/crowd_kernel.h"
#include "sim/integer.h"

#include <string.h>

enum {
    DEFAULT_PASSES = 2,
    MAX_CELL_GRAINS = 2048,
    MAX_RADIUS_CELLS = 8,
    MAX_SIDE_BITS = 23 /* of the area, in grains */
};

#define NO_SLOT UINT32_MAX

/* Multiples of these two fractions of 2^32 (the R2 sequence) fill a square evenly. */
#define SCATTER_X 0xC13FA9A9u
#define SCATTER_Y 0x91E10DA5u

/* A resident of over half a cell. Its neighbours may be many cells away. */
typedef struct large_body {
    int64_t sum_x, sum_y;
    uint32_t slot;
} large_body;

typedef struct solver {
    uint32_t count;
    crowd_area area;
    crowd_columns bodies;
    uint32_t *place; /* by body: its rank in its cell, and once that is known its slot */
    crowd_slots slots;
    large_body *large;
    uint32_t large_count;
    int32_t largest_radius;
} solver;

/* Finds the cells that [low, high] touches. Returns false if they are none, or too many. */
static bool span(const crowd_area *area, sr_fx low, sr_fx high, uint32_t *origin, uint32_t *cells) {
    const int64_t cell_fx = sr_coord_to_fx(area->cell << area->shift);
    const int64_t first = floor_div(low, cell_fx);
    const int64_t count = floor_div(high, cell_fx) - first + 1;
    *origin = (uint32_t)(first * area->cell);
    *cells = (uint32_t)count;
    return count > 0 && count <= SR_CROWD_MAX_SIDE_CELLS;
}

static bool lay_out(const sr_crowd *crowd, crowd_area *area) {
    while (crowd->cell > MAX_CELL_GRAINS << area->shift) {
        area->shift++;
    }
    area->cell = crowd->cell >> area->shift;
    area->most_radius = MAX_RADIUS_CELLS * area->cell;

    /* With this many bits, multiplying gives the exact quotient of any position in the area. */
    area->reciprocal_shift = MAX_SIDE_BITS;
    while (1 << (area->reciprocal_shift - MAX_SIDE_BITS) < area->cell) {
        area->reciprocal_shift++;
    }
    area->reciprocal = (uint32_t)((INT64_C(1) << area->reciprocal_shift) / area->cell + 1);

    if (!span(area, crowd->area.min.x, crowd->area.max.x, &area->left, &area->columns) ||
        !span(area, crowd->area.min.y, crowd->area.max.y, &area->top, &area->rows)) {
        return false;
    }
    area->width = area->columns * (uint32_t)area->cell;
    area->height = area->rows * (uint32_t)area->cell;
    area->columns += 2;
    area->rows += 2;
    return true;
}

static bool allocate_columns(crowd_columns *columns, size_t count, sr_arena *scratch) {
    columns->x = SR_ARENA_NEW(scratch, int32_t, count);
    columns->y = SR_ARENA_NEW(scratch, int32_t, count);
    columns->radius = SR_ARENA_NEW(scratch, int32_t, count);
    columns->cell = SR_ARENA_NEW(scratch, uint32_t, count);
    return columns->x && columns->y && columns->radius && columns->cell;
}

static bool allocate(solver *s, sr_arena *scratch) {
    const size_t bodies = (size_t)s->count + 1;
    const size_t slots = (size_t)s->count + CROWD_PADDING;
    const bool has_columns = allocate_columns(&s->bodies, bodies, scratch) &&
                             allocate_columns(&s->slots.at, slots, scratch);
    s->place = SR_ARENA_NEW(scratch, uint32_t, bodies);
    s->slots.first = SR_ARENA_NEW(scratch, uint32_t, s->area.columns * s->area.rows + 1);
    s->slots.sum_x = SR_ARENA_NEW(scratch, int32_t, slots);
    s->slots.sum_y = SR_ARENA_NEW(scratch, int32_t, slots);
    s->slots.shares_centre = SR_ARENA_NEW(scratch, uint8_t, bodies);
    s->large = SR_ARENA_NEW(scratch, large_body, bodies);
    return has_columns && s->place && s->slots.first && s->slots.sum_x && s->slots.sum_y &&
           s->slots.shares_centre && s->large;
}

/* Gives each body its rank, and each cell its first slot. */
static void count_residents(solver *s) {
    const uint32_t cells = s->area.columns * s->area.rows;
    const uint32_t *cell_of = s->bodies.cell;
    uint32_t *first = s->slots.first;
    uint32_t *rank = s->place;
    memset(first, 0, (cells + 1) * sizeof *first);
    first[CROWD_OUTSIDE] = SR_CROWD_CELL_LIMIT; /* so that no body gets a slot there */
    for (uint32_t i = 0, count = s->count; i < count; i++) {
        rank[i] = first[cell_of[i]]++;
    }
    first[CROWD_OUTSIDE] = 0;
    uint32_t total = 0;
    for (uint32_t cell = 0; cell <= cells; cell++) {
        uint32_t bodies = first[cell];
        first[cell] = total;
        total += bodies < SR_CROWD_CELL_LIMIT ? bodies : SR_CROWD_CELL_LIMIT;
    }
    s->slots.count = total;
    s->slots.columns = s->area.columns;
}

static void fill_slots(solver *s) {
    const crowd_columns bodies = s->bodies;
    const crowd_columns at = s->slots.at;
    const int32_t most_small = s->area.cell / 2;
    const uint32_t *first = s->slots.first;
    uint32_t *place = s->place;
    for (uint32_t i = 0, count = s->count; i < count; i++) {
        if (place[i] >= SR_CROWD_CELL_LIMIT) {
            place[i] = NO_SLOT;
            continue;
        }
        const uint32_t cell = bodies.cell[i];
        const uint32_t slot = first[cell] + place[i];
        int32_t radius = bodies.radius[i];
        if (radius > most_small) {
            s->large[s->large_count++].slot = slot;
            s->largest_radius = (int32_t)greater(s->largest_radius, radius);
            radius = -radius;
        }
        place[i] = slot;
        at.x[slot] = bodies.x[i];
        at.y[slot] = bodies.y[i];
        at.radius[slot] = radius;
        at.cell[slot] = cell;
    }
    for (uint32_t spare = s->slots.count; spare < s->slots.count + CROWD_PADDING; spare++) {
        at.x[spare] = at.y[spare] = at.radius[spare] = 0;
        at.cell[spare] = INT32_MAX;
    }
}

static int32_t radius_of_slot(const crowd_slots *slots, uint32_t slot) {
    return slots->at.radius[slot] < 0 ? -slots->at.radius[slot] : slots->at.radius[slot];
}

static int64_t cells_apart(const crowd_slots *slots, uint32_t i, uint32_t j) {
    const uint32_t *cell = slots->at.cell;
    int64_t across = (int64_t)(cell[i] % slots->columns) - cell[j] % slots->columns;
    int64_t down = (int64_t)(cell[i] / slots->columns) - cell[j] / slots->columns;
    return greater(greater(across, -across), greater(down, -down));
}

/* A large body adds to its own sum, and to a small neighbour's. A large neighbour adds its own. */
static void push_large_pair(const solver *s, large_body *self, uint32_t j) {
    const crowd_slots *slots = &s->slots;
    const uint32_t i = self->slot;
    int64_t dx = slots->at.x[i] - slots->at.x[j];
    int64_t dy = slots->at.y[i] - slots->at.y[j];
    int64_t reach = radius_of_slot(slots, i) + radius_of_slot(slots, j);
    if (dx * dx + dy * dy >= reach * reach || i == j ||
        (cells_apart(slots, i, j) - 1) * s->area.cell >= reach) {
        return;
    }
    int64_t length = crowd_root((int32_t)(dx * dx + dy * dy));
    if (length == 0) {
        slots->shares_centre[i] = slots->shares_centre[j] = 1;
        return;
    }
    int64_t smaller = lesser(radius_of_slot(slots, i), radius_of_slot(slots, j));
    int64_t weight = CROWD_PAIR_GAIN * (reach - length) * smaller / length;
    self->sum_x += dx * weight;
    self->sum_y += dy * weight;
    if (slots->at.radius[j] > 0) {
        slots->sum_x[j] = wrapping_add(slots->sum_x[j], (int32_t)(-dx * weight));
        slots->sum_y[j] = wrapping_add(slots->sum_y[j], (int32_t)(-dy * weight));
    }
}

static void sum_large(const solver *s, large_body *self) {
    const crowd_slots *slots = &s->slots;
    int64_t reach = radius_of_slot(slots, self->slot) + s->largest_radius;
    int64_t cells = (reach + s->area.cell - 1) / s->area.cell;
    int64_t column = slots->at.cell[self->slot] % slots->columns;
    int64_t row = slots->at.cell[self->slot] / slots->columns;
    int64_t left = greater(column - cells, 0);
    int64_t right = lesser(column + cells + 1, s->area.columns);
    self->sum_x = self->sum_y = 0;
    for (int64_t y = greater(row - cells, 0); y < lesser(row + cells + 1, s->area.rows); y++) {
        const uint32_t *first = slots->first + y * slots->columns;
        for (uint32_t j = first[left]; j < first[right]; j++) {
            push_large_pair(s, self, j);
        }
    }
}

static void move_large(const crowd_slots *slots, const large_body *self) {
    int64_t radius = radius_of_slot(slots, self->slot);
    int64_t divisor = CROWD_SUM_DIVISOR * radius;
    slots->at.x[self->slot] += (int32_t)held_within(self->sum_x / divisor, -radius / 2, radius / 2);
    slots->at.y[self->slot] += (int32_t)held_within(self->sum_y / divisor, -radius / 2, radius / 2);
    slots->sum_x[self->slot] = self->sum_x != 0 || self->sum_y != 0; /* all that the carry asks */
}

static int32_t scatter_step(const solver *s, uint32_t body, uint32_t multiplier) {
    int32_t top = (int32_t)((body + 1) * multiplier >> 16);
    return s->bodies.radius[body] * (top - 32768) / 32768;
}

static void scatter_shared_centres(const solver *s) {
    const crowd_slots *slots = &s->slots;
    for (uint32_t i = 0; i < s->count; i++) {
        if (s->place[i] != NO_SLOT && slots->shares_centre[s->place[i]]) {
            slots->at.x[s->place[i]] += scatter_step(s, i, SCATTER_X);
            slots->at.y[s->place[i]] += scatter_step(s, i, SCATTER_Y);
        }
    }
}

static void run_pass(solver *s, const crowd_kernel *kernel) {
    const crowd_slots *slots = &s->slots;
    const size_t sum_bytes = ((size_t)slots->count + CROWD_PADDING) * sizeof *slots->sum_x;
    memset(slots->sum_x, 0, sum_bytes);
    memset(slots->sum_y, 0, sum_bytes);
    memset(slots->shares_centre, 0, slots->count);
    kernel->sum(slots);
    for (uint32_t i = 0; i < s->large_count; i++) {
        sum_large(s, &s->large[i]);
    }
    kernel->move(slots);
    for (uint32_t i = 0; i < s->large_count; i++) {
        move_large(slots, &s->large[i]);
    }
    if (memchr(slots->shares_centre, 1, slots->count) != NULL) {
        scatter_shared_centres(s);
    }
}

/* Turns each body's position into its step, and its radius into the most that it may carry. */
static void find_steps(const solver *s) {
    const crowd_columns bodies = s->bodies;
    const crowd_slots slots = s->slots;
    for (uint32_t i = 0, count = s->count; i < count; i++) {
        const uint32_t slot = s->place[i];
        if (slot != NO_SLOT) {
            bodies.x[i] = slots.at.x[slot] - bodies.x[i];
            bodies.y[i] = slots.at.y[slot] - bodies.y[i];
            bodies.radius[i] *= (slots.sum_x[slot] | slots.sum_y[slot]) != 0;
        } else {
            bool is_surplus = bodies.cell[i] != CROWD_OUTSIDE;
            bodies.x[i] = is_surplus ? scatter_step(s, i, SCATTER_X) : 0;
            bodies.y[i] = is_surplus ? scatter_step(s, i, SCATTER_Y) : 0;
            bodies.radius[i] = 0;
        }
    }
}

bool sr_crowd_separate_with(const sr_crowd *crowd, sr_arena *scratch, const crowd_kernel *kernel) {
    solver s = {.count = crowd->count};
    if (crowd->cell < 2 || crowd->cell > SR_CROWD_MAX_CELL || crowd->passes > SR_CROWD_MAX_PASSES ||
        (crowd->carry_x == NULL) != (crowd->carry_y == NULL) || !lay_out(crowd, &s.area)) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, crowd, crowd->cell, crowd->passes, 0);
        return false;
    }
    const size_t used = scratch->used;
    const bool fits = allocate(&s, scratch);
    if (fits) {
        kernel->locate(crowd, &s.area, &s.bodies);
        count_residents(&s);
        fill_slots(&s);
        for (uint32_t left = crowd->passes ? crowd->passes : DEFAULT_PASSES; left > 0; left--) {
            run_pass(&s, kernel);
        }
        find_steps(&s);
        kernel->finish(crowd, &s.area, &s.bodies);
    }
    scratch->used = used;
    return fits;
}

const crowd_kernel *const *sr_crowd_kernels(void) {
    static const crowd_kernel *const all[] = {
#ifdef CROWD_AVX512
        &sr_crowd_avx512,
#endif
#ifdef CROWD_AVX2
        &sr_crowd_avx2,
#endif
#ifdef CROWD_NEON
        &sr_crowd_neon,
#endif
        &sr_crowd_scalar, NULL};
    const crowd_kernel *const *usable = all;
    while (usable[1] && (*usable)->needs > sr_cpu_find_level()) {
        usable++;
    }
    return usable;
}

bool sr_crowd_separate(const sr_crowd *crowd, sr_arena *scratch) {
    return sr_crowd_separate_with(crowd, scratch, sr_crowd_kernels()[0]);
}
