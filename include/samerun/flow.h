/* A flow field: one grid around a target, in which each cell knows its way there. Keep both the
 * field and its cells in the state:
 *
 *     (sr_flow, flow), (u32, cell_count), (u8, cells, 4096, cell_count)
 *
 *     if (sr_flow_follow(&s->flow, s->cells, player)) {
 *         for (...) { sr_flow_block(&s->flow, s->cells, &obstacles[i]); }
 *         sr_flow_solve(&s->flow, s->cells, scratch);
 *     }
 *     sr_vec heading = sr_flow_direction(&s->flow, s->cells, enemy, player);
 *
 * Cells are squares counted from the origin, and the target's is the middle one and never a wall.
 * A step to a side costs 5, and one to a corner 7; that one needs both cells beside it open.
 *
 * Reached    An open cell that has a path to the target leads to a neighbour on a cheapest path.
 * Walled in  Any other, a wall too, leads to a side neighbour that is fewer side steps from a
 *            reached cell, through walls or not: the shortest way out.
 * Ties       go to the neighbour whose centre is nearest the target cell's, then in the order of
 *            sr_flow_way.
 * Clear      The target's cell is clear. So is an open cell that can step to a clear cell along
 *            its longer axis towards the target, unless the axes are equal, and can step to one
 *            along both axes, unless one is zero. From there the straight line is taken. */
#ifndef SAMERUN_FLOW_H
#define SAMERUN_FLOW_H

#include <samerun/arena.h>
#include <samerun/collider.h>

SR_BEGIN_DECLS

#define SR_FLOW_MAX_SIDE_CELLS 1023

/* Scratch that suffices to solve a field of that size. */
#define SR_FLOW_SCRATCH_BYTES(columns, rows) (13 * ((columns) + 2) * ((rows) + 2) + 256)

/* A cell is one of these, and any of the flags below. */
typedef enum sr_flow_way {
    SR_FLOW_PLUS_X = 0,
    SR_FLOW_PLUS_Y = 1,
    SR_FLOW_MINUS_X = 2,
    SR_FLOW_MINUS_Y = 3,
    SR_FLOW_PLUS_X_PLUS_Y = 4,
    SR_FLOW_MINUS_X_PLUS_Y = 5,
    SR_FLOW_MINUS_X_MINUS_Y = 6,
    SR_FLOW_PLUS_X_MINUS_Y = 7
} sr_flow_way;

#define SR_FLOW_WAY_MASK 7u
#define SR_FLOW_CLEAR 8u
#define SR_FLOW_WALLED_IN 16u
#define SR_FLOW_WALL 32u

/* `left` and `top` number the first cell. The cells run row by row. */
SR_STRUCT(sr_flow, (sr_fx, cell_size), (i64, left), (i64, top), (u32, columns), (u32, rows),
          (bool, is_solved));

/* Sizes a field to reach at least `half_size` from its target, such as half the view and a margin.
 * Returns its number of cells; or 0, for a field that always leads straight, if that is over
 * `capacity` or the limit above. */
SR_API uint32_t sr_flow_init(sr_flow *flow, sr_vec half_size, sr_fx cell_size, uint32_t capacity);

/* If the target has left the middle cell or `is_solved` is false, centres the field on it, opens
 * every cell and returns true: block and solve it anew. So clear `is_solved` when walls change. */
SR_API bool sr_flow_follow(sr_flow *flow, uint8_t *cells, sr_vec target);

/* Makes a wall of each cell that the shape overlaps. To keep wide bodies off it, add to its radius.
 * A tile map can set SR_FLOW_WALL in the cells itself. */
SR_API void sr_flow_block(const sr_flow *flow, uint8_t *cells, const sr_collider *obstacle);

/* Finds each cell's way. Returns false if scratch is short; it frees what it takes. */
SR_API bool sr_flow_solve(sr_flow *flow, uint8_t *cells, sr_arena *scratch);

/* The cell at a point. Outside the field, or before it is solved, this is SR_FLOW_CLEAR. */
SR_API uint8_t sr_flow_cell(const sr_flow *flow, const uint8_t *cells, sr_vec at);

/* Which way to go, with length 1: straight to `target` from a clear cell (nowhere at the target
 * itself), and else the cell's way. */
SR_API sr_vec sr_flow_direction(const sr_flow *flow, const uint8_t *cells, sr_vec at,
                                sr_vec target);

SR_END_DECLS

#endif
