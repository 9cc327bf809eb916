#include "sim/integer.h"

#include <samerun/collide.h>
#include <samerun/flow.h>
#include <string.h>

enum {
    SIDE_WAYS = 4,
    WAYS = 8,
    SIDE_COST = 5,
    CORNER_COST = 7,
    /* A walled-in cell costs this and its depth, which is more than any path costs. */
    WALLED_IN_COST = 1 << 24,
    UNREACHED = INT32_MAX
};

/* In the order of sr_flow_way: corner way 4 + n lies between side ways n and n + 1. */
static const int way_x[WAYS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int way_y[WAYS] = {0, 1, 0, -1, 1, 1, -1, -1};

#define HALF_SQRT2 (SR_FX_SQRT2 / 2)

uint32_t sr_flow_init(sr_flow *flow, sr_vec half_size, sr_fx cell_size, uint32_t capacity) {
    *flow = (sr_flow){.cell_size = greater(cell_size, 1)};
    const int64_t across = -floor_div(-greater(half_size.x, 0), flow->cell_size);
    const int64_t down = -floor_div(-greater(half_size.y, 0), flow->cell_size);
    if (greater(across, down) > SR_FLOW_MAX_SIDE_CELLS / 2 ||
        (2 * across + 1) * (2 * down + 1) > capacity) {
        SR_DEV_NOTE(SR_DEV_FULL, flow, capacity, 0, 0);
        return 0;
    }
    flow->columns = (uint32_t)(2 * across + 1);
    flow->rows = (uint32_t)(2 * down + 1);
    return flow->columns * flow->rows;
}

bool sr_flow_follow(sr_flow *flow, uint8_t *cells, sr_vec target) {
    if (flow->columns == 0) {
        return false;
    }
    const int64_t left = floor_div(target.x, flow->cell_size) - flow->columns / 2;
    const int64_t top = floor_div(target.y, flow->cell_size) - flow->rows / 2;
    if (flow->is_solved && left == flow->left && top == flow->top) {
        return false;
    }
    flow->left = left;
    flow->top = top;
    flow->is_solved = false;
    memset(cells, 0, (size_t)flow->columns * flow->rows);
    return true;
}

void sr_flow_block(const sr_flow *flow, uint8_t *cells, const sr_collider *obstacle) {
    if (flow->columns == 0) {
        return;
    }
    /* A wall with no width that runs between two cells overlaps neither, so give it some. */
    sr_collider wall = *obstacle;
    wall.radius += wall.kind == SR_COLLIDER_SEGMENT && wall.radius == 0 ? SR_COLLIDE_SKIN : 0;
    const sr_fx size = flow->cell_size;
    const sr_box bounds = sr_collider_bounds(&wall);
    const int64_t left = greater(floor_div(bounds.min.x, size) - flow->left, 0);
    const int64_t top = greater(floor_div(bounds.min.y, size) - flow->top, 0);
    const int64_t right = lesser(floor_div(bounds.max.x, size) - flow->left + 1, flow->columns);
    const int64_t bottom = lesser(floor_div(bounds.max.y, size) - flow->top + 1, flow->rows);
    for (int64_t row = top; row < bottom; row++) {
        for (int64_t column = left; column < right; column++) {
            const sr_vec corner = {(flow->left + column) * size, (flow->top + row) * size};
            const sr_collider square =
                sr_collider_box((sr_box){corner, {corner.x + size, corner.y + size}});
            if (sr_collide_overlap(&square, &wall, NULL)) {
                cells[row * flow->columns + column] |= SR_FLOW_WALL;
            }
        }
    }
}

typedef struct queue {
    int32_t *head, *tail;
} queue;

/* The field with a border of walls, so that every cell has eight neighbours. */
typedef struct solver {
    int32_t columns, rows; /* with the border */
    int32_t target;
    int32_t step[WAYS];
    uint8_t *moves; /* bit n: way n may be taken. 0 in walls and in the border */
    int32_t *cost;
    int32_t *room[2]; /* for two queues */
} solver;

static int32_t padded_index(const solver *s, int32_t column, int32_t row) {
    return (row + 1) * s->columns + column + 1;
}

static void find_moves(const solver *s, const uint8_t *cells) {
    const int32_t columns = s->columns - 2;
    const int32_t count = s->columns * s->rows;
    uint8_t *open = (uint8_t *)s->room[0];
    memset(open, 0, (size_t)count);
    memset(s->moves, 0, (size_t)count);
    for (int32_t row = 0; row < s->rows - 2; row++) {
        uint8_t *line = open + padded_index(s, 0, row);
        for (int32_t column = 0; column < columns; column++) {
            line[column] = (cells[row * columns + column] & SR_FLOW_WALL) == 0;
        }
    }
    for (int32_t at = s->columns + 1; at < count - s->columns - 1; at++) {
        const uint8_t *above = open + at - s->columns;
        const uint8_t *below = open + at + s->columns;
        int sides = open[at + 1] | below[0] << 1 | open[at - 1] << 2 | above[0] << 3;
        int corners = below[1] | below[-1] << 1 | above[-1] << 2 | above[1] << 3;
        corners &= sides & (sides >> 1 | sides << 3);
        s->moves[at] = (uint8_t)(open[at] * (sides | corners << SIDE_WAYS));
    }
}

/* Writes whether or not the way is cheaper, since that is hard to predict. */
static inline void relax(const solver *s, queue *q, int32_t at, int way, int32_t cost) {
    const int32_t next = at + s->step[way];
    const bool is_cheaper = (s->moves[at] >> way & 1) & (cost < s->cost[next]);
    s->cost[next] = is_cheaper ? cost : s->cost[next];
    *q->tail = next;
    q->tail += is_cheaper;
}

/* Dijkstra's search. With two costs a step, two plain queues stay sorted, and a cell enters each at
 * most once. One that is in both is taken twice, and the second time changes nothing. */
static void find_costs(const solver *shared) {
    const solver s = *shared; /* a copy that no store can alias */
    queue sides = {s.room[0], s.room[0]};
    queue corners = {s.room[1], s.room[1]};
    s.cost[s.target] = 0;
    *sides.tail++ = s.target;
    while (sides.head < sides.tail || corners.head < corners.tail) {
        const int32_t side = sides.head < sides.tail ? s.cost[*sides.head] : UNREACHED;
        const int32_t corner = corners.head < corners.tail ? s.cost[*corners.head] : UNREACHED;
        const int32_t at = side <= corner ? *sides.head++ : *corners.head++;
        const int32_t cost = s.cost[at];
        for (int way = 0; way < SIDE_WAYS; way++) {
            relax(&s, &sides, at, way, cost + SIDE_COST);
            relax(&s, &corners, at, SIDE_WAYS + way, cost + CORNER_COST);
        }
    }
}

/* A breadth-first search from the reached cells into all others. */
static void find_depths(const solver *s) {
    queue q = {s->room[0], s->room[0]};
    for (int32_t at = 0; at < s->columns * s->rows; at++) {
        if (s->cost[at] != UNREACHED) {
            continue;
        }
        for (int way = 0; way < SIDE_WAYS && s->cost[at] == UNREACHED; way++) {
            if (s->cost[at + s->step[way]] < WALLED_IN_COST) {
                s->cost[at] = WALLED_IN_COST;
                *q.tail++ = at;
            }
        }
    }
    for (; q.head < q.tail; q.head++) {
        for (int way = 0; way < SIDE_WAYS; way++) {
            const int32_t next = *q.head + s->step[way];
            if (s->cost[next] == UNREACHED) {
                s->cost[next] = s->cost[*q.head] + 1;
                *q.tail++ = next;
            }
        }
    }
}

/* The ways from a cell that bring it nearer, as bits. */
static unsigned useful_ways(const solver *s, int32_t at) {
    const int32_t cost = s->cost[at];
    unsigned ways = 0;
    if (cost >= WALLED_IN_COST) {
        for (int way = 0; way < SIDE_WAYS; way++) {
            ways |= (unsigned)(s->cost[at + s->step[way]] < cost) << way;
        }
        return ways;
    }
    for (int way = 0; way < SIDE_WAYS; way++) {
        ways |= (unsigned)(s->cost[at + s->step[way]] == cost - SIDE_COST) << way;
        ways |= (unsigned)(s->cost[at + s->step[SIDE_WAYS + way]] == cost - CORNER_COST)
                << (SIDE_WAYS + way);
    }
    return ways & s->moves[at];
}

/* The one of `ways` that ends nearest the target, for a cell that is (x, y) from it. */
static uint8_t best_way(unsigned ways, int32_t x, int32_t y) {
    int32_t best = INT32_MAX;
    for (int way = 0; way < WAYS; way++) {
        /* How much the squared distance grows, with the way below it to break ties. */
        int32_t growth = 2 * (x * way_x[way] + y * way_y[way]) + (way < SIDE_WAYS ? 1 : 2);
        int32_t rank = ways >> way & 1 ? growth * WAYS + way : INT32_MAX;
        best = rank < best ? rank : best;
    }
    return ways == 0 ? 0 : (uint8_t)((unsigned)best & SR_FLOW_WAY_MASK);
}

/* Whether a cell (x, y) from the target can step by (dx, dy) to a clear one. */
static bool steps_to_clear(const solver *s, int32_t at, const uint8_t *cell, int dx, int dy) {
    static const int way_of[3][3] = {{6, 3, 7}, {2, 0, 0}, {5, 1, 4}};
    return (s->moves[at] >> way_of[dy + 1][dx + 1] & 1) &&
           (cell[dy * (s->columns - 2) + dx] & SR_FLOW_CLEAR);
}

static bool is_clear(const solver *s, int32_t at, const uint8_t *cell, int32_t x, int32_t y) {
    const int dx = (x < 0) - (x > 0);
    const int dy = (y < 0) - (y > 0);
    const int32_t excess = -x * dx + y * dy; /* |x| - |y| */
    return (excess <= 0 || steps_to_clear(s, at, cell, dx, 0)) &&
           (excess >= 0 || steps_to_clear(s, at, cell, 0, dy)) &&
           (dx == 0 || dy == 0 || steps_to_clear(s, at, cell, dx, dy));
}

/* 0, 1 … half, then -1 … -half: each offset comes after those between it and the middle. */
static int32_t outwards(int32_t n, int32_t half) {
    return n <= half ? n : half - n;
}

static void choose_ways(const solver *shared, uint8_t *cells) {
    const solver s = *shared;
    const int32_t columns = s.columns - 2;
    const int32_t rows = s.rows - 2;
    uint8_t *middle = cells + columns * rows / 2;
    for (int32_t row = 0; row < rows; row++) {
        const int32_t y = outwards(row, rows / 2);
        for (int32_t column = 0; column < columns; column++) {
            const int32_t x = outwards(column, columns / 2);
            const int32_t at = s.target + y * s.columns + x;
            uint8_t *cell = middle + y * columns + x;
            *cell = (uint8_t)((*cell & SR_FLOW_WALL) | best_way(useful_ways(&s, at), x, y) |
                              (s.cost[at] >= WALLED_IN_COST ? SR_FLOW_WALLED_IN : 0) |
                              (is_clear(&s, at, cell, x, y) ? SR_FLOW_CLEAR : 0));
        }
    }
}

/* The border is never entered, and never leads anywhere: it costs more than any cell. */
static void reset_costs(const solver *s) {
    for (int32_t at = 0; at < s->columns * s->rows; at++) {
        s->cost[at] = UNREACHED - 1;
    }
    for (int32_t row = 0; row < s->rows - 2; row++) {
        int32_t *line = s->cost + padded_index(s, 0, row);
        for (int32_t column = 0; column < s->columns - 2; column++) {
            line[column] = UNREACHED;
        }
    }
}

bool sr_flow_solve(sr_flow *flow, uint8_t *cells, sr_arena *scratch) {
    if (flow->columns == 0) {
        return true;
    }
    solver s = {.columns = (int32_t)flow->columns + 2, .rows = (int32_t)flow->rows + 2};
    const size_t count = (size_t)s.columns * (size_t)s.rows;
    const size_t used = scratch->used;
    s.moves = SR_ARENA_NEW(scratch, uint8_t, count);
    s.cost = SR_ARENA_NEW(scratch, int32_t, count);
    s.room[0] = SR_ARENA_NEW(scratch, int32_t, count);
    s.room[1] = SR_ARENA_NEW(scratch, int32_t, count);
    flow->is_solved = s.moves && s.cost && s.room[0] && s.room[1];
    if (flow->is_solved) {
        s.target = (int32_t)(count / 2);
        for (int way = 0; way < WAYS; way++) {
            s.step[way] = way_y[way] * s.columns + way_x[way];
        }
        cells[flow->columns * flow->rows / 2] = 0;
        find_moves(&s, cells);
        reset_costs(&s);
        find_costs(&s);
        find_depths(&s);
        choose_ways(&s, cells);
    }
    scratch->used = used;
    return flow->is_solved;
}

uint8_t sr_flow_cell(const sr_flow *flow, const uint8_t *cells, sr_vec at) {
    const uint64_t size = (uint64_t)flow->cell_size;
    const uint64_t x = (uint64_t)at.x - (uint64_t)flow->left * size;
    const uint64_t y = (uint64_t)at.y - (uint64_t)flow->top * size;
    if (!flow->is_solved || x >= flow->columns * size || y >= flow->rows * size) {
        return SR_FLOW_CLEAR;
    }
    return cells[y / size * flow->columns + x / size];
}

sr_vec sr_flow_direction(const sr_flow *flow, const uint8_t *cells, sr_vec at, sr_vec target) {
    const uint8_t cell = sr_flow_cell(flow, cells, at);
    if (cell & SR_FLOW_CLEAR) {
        return sr_vec_normalize(sr_vec_sub(target, at));
    }
    const unsigned way = cell & SR_FLOW_WAY_MASK;
    const sr_fx part = way < SIDE_WAYS ? SR_FX_ONE : HALF_SQRT2;
    return sr_vec_make(way_x[way] * part, way_y[way] * part);
}
