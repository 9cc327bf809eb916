/* Crowd separation: pushes overlapping circles apart, in time linear in their number.
 *
 * The result is defined below in integers, so scalar and vector code give the same bits. There
 * `/` rounds towards zero and `floor` down.
 *
 * Units   A grain is the least power of two of sr_coords with cell <= 2048 grains. Positions,
 *         radii, the cell and the area are floored to grains; a radius is then held within 1 grain
 *         and 8 cells. Cells are squares counted from the origin.
 * Start   Each body moves by its carry. It takes part if its radius is positive and it is then in a
 *         cell that the area touches, and it keeps that cell for the whole call.
 * Limit   The first SR_CROWD_CELL_LIMIT bodies of a cell, by index, are its residents. Any other
 *         makes its scatter step once, and neither pushes nor is pushed.
 * A pass  Residents i and j are a pair if their cells are at most ceil((ri + rj) / cell) apart on
 *         both axes. With d = pi - pj and length = floor(|d|), a pair with 0 < length < ri + rj
 *         adds d × (4 × (ri + rj - length) × min(ri, rj) / length) to the sum of i, which wraps at
 *         32 bits if 2 ri <= cell. Then all move at once by sum / (16 ri), held within ±ri / 2 on
 *         each axis: equal bodies by a quarter of their overlap, a larger body by less. A body that
 *         shares its centre with the other of a pair makes its scatter step as well.
 * Scatter Body i steps by (s(0xC13FA9A9), s(0x91E10DA5)), where s(k) = ri × (h - 32768) / 32768
 *         and h is the top 16 bits of the 32-bit product (i + 1) × k.
 * Carry   A resident whose sum in the last pass was not zero carries 7 × m / 8 into the next call,
 *         where m is all that this call moved it, held within ±ri grains. Others carry nothing. */
#ifndef SAMERUN_CROWD_H
#define SAMERUN_CROWD_H

#include <samerun/arena.h>
#include <samerun/collider.h>
#include <samerun/coord.h>

SR_BEGIN_DECLS

#define SR_CROWD_CELL_LIMIT 16
#define SR_CROWD_MAX_PASSES 8
#define SR_CROWD_MAX_CELL (4096 * SR_COORD_ONE)
#define SR_CROWD_MAX_SIDE_CELLS 4096

/* Scratch that suffices for so many bodies in an area that touches so many columns and rows. */
#define SR_CROWD_SCRATCH_BYTES(count, columns, rows)                                               \
    (69 * (count) + 4 * ((columns) + 2) * ((rows) + 2) + 2048)

/* A view of your columns, and how to separate them. Make one anew for each call. */
typedef struct sr_crowd {
    uint32_t count;
    sr_coord *x, *y;
    const sr_coord *radius; /* 0 for a body that passes through the others */

    /* Optional, both or neither: state that starts at zero. It carries a body's push into the next
     * tick, so that a packed crowd stays firm with far fewer passes. */
    sr_coord *carry_x, *carry_y;

    sr_box area;     /* bodies outside it are left alone; each of its cells costs a little time */
    sr_coord cell;   /* the diameter of the largest common body; wider ones take a slower path */
    uint32_t passes; /* default 2 */
} sr_crowd;

/* Moves the bodies apart. Returns false, having changed nothing, if scratch is short, the cell is
 * under 2 coords or a limit above is passed. It frees the scratch that it takes. */
SR_API bool sr_crowd_separate(const sr_crowd *crowd, sr_arena *scratch);

SR_END_DECLS

#endif
