/* The cave is built around a lane that nobody sees, and is always passable because:
 *
 * - The lane eases by smoothstep between knots L = 512 px apart and at most D = 200 px above each
 *   other. At the top speed v = 420 px/s, following it takes 1.5 D v / L = 247 px/s and
 *   6 D v² / L² = 808 px/s². The ship has 400 and 1100, and choosing each tick holds it within a
 *   pixel or two.
 * - Walls stay the clearance, at least 22 px, above and below the lane. A rock's centre stays that
 *   plus 1.2 radii away; the lane's slope is under 0.6, so its rim is over 22 / 1.17 = 18 px off.
 *   The ship's radius is 10.
 *
 * How hard a place is depends on its own x alone, never on the ship or on what a screen shows. */
#include "cave.h"

enum {
    LANE_KNOT_PX = 512,
    ROOM_KNOT_PX = 352,
    FIRST_ROCK_PX = 1100,
    ROCK_SPACING_PX = 240,
    FIRST_TRAIL_PX = 560,
    TRAIL_SPACING_PX = 720,
    GEM_SPACING_PX = 56
};

/* Positions along one stream are keyed by what they are for, too. */
enum {
    KEY_LANE,
    KEY_ROOM_ABOVE,
    KEY_ROOM_BELOW,
    KEY_SPIKES
};

#define HALF_HARD_PX SR_FX(11000)
#define MIDDLE (SR_FX(CAVE_HEIGHT) / 2)
#define THINNEST_WALL SR_FX(8)
#define MAX_ROOM SR_FX(130)
#define ROCK_JITTER SR_FX(96) /* leaves rocks too far apart for the ship to be near two */

/* `easy` at the mouth, halfway at HALF_HARD_PX, and ever nearer to `hard`. */
static sr_fx by_difficulty(sr_fx x, sr_fx easy, sr_fx hard) {
    return x > 0 ? easy + sr_fx_muldiv(hard - easy, x, x + HALF_HARD_PX) : easy;
}

static sr_fx clearance_at(sr_fx x) {
    return by_difficulty(x, SR_FX(100), SR_FX(22));
}

sr_fx cave_speed_at(sr_fx x) {
    return by_difficulty(x, SR_FX(220), SR_FX(420));
}

static sr_fx knot_at(const cave_world *world, int key, int64_t knot) {
    sr_rng dice = sr_rng_keyed_xy(&world->walls, knot, key);
    sr_fx share = sr_rng_fx(&dice);
    if (key != KEY_LANE) {
        return sr_fx_mul(share, MAX_ROOM);
    }
    sr_fx swing = by_difficulty(knot * SR_FX(LANE_KNOT_PX), SR_FX(60), SR_FX(100));
    return knot <= 1 ? MIDDLE : sr_fx_lerp(MIDDLE - swing, MIDDLE + swing, share);
}

static sr_fx curve_at(const cave_world *world, int key, sr_fx spacing, sr_fx x) {
    sr_fx past = sr_fx_mod(x, spacing);
    int64_t knot = (x - past) / spacing;
    return sr_fx_lerp(knot_at(world, key, knot), knot_at(world, key, knot + 1),
                      sr_fx_smoothstep(0, spacing, past));
}

sr_fx cave_lane_at(const cave_world *world, sr_fx x) {
    return curve_at(world, KEY_LANE, SR_FX(LANE_KNOT_PX), x);
}

/* The room beyond the clearance, less what a spike takes: mostly little, now and then all. */
static sr_fx room_at(const cave_world *world, int key, sr_fx x, sr_fx luck) {
    sr_fx spike = luck > SR_FX(0.9) ? luck : luck / 4;
    return sr_fx_mul(curve_at(world, key, SR_FX(ROOM_KNOT_PX), x), SR_FX_ONE - spike);
}

cave_column cave_column_at(const cave_world *world, int32_t index) {
    sr_fx x = index * SR_FX(CAVE_COLUMN_PX);
    sr_fx lane = cave_lane_at(world, x);
    sr_fx clearance = clearance_at(x);
    sr_rng dice = sr_rng_keyed_xy(&world->walls, index, KEY_SPIKES);
    sr_fx top_luck = sr_rng_fx(&dice);
    sr_fx bottom_luck = sr_rng_fx(&dice);
    sr_fx top = lane - clearance - room_at(world, KEY_ROOM_ABOVE, x, top_luck);
    sr_fx bottom = lane + clearance + room_at(world, KEY_ROOM_BELOW, x, bottom_luck);
    /* The lane keeps 120 px from the world's edges, so these bounds cost it no clearance. */
    return (cave_column){sr_fx_max(top, THINNEST_WALL + 12 * top_luck),
                         sr_fx_min(bottom, SR_FX(CAVE_HEIGHT) - THINNEST_WALL - 12 * bottom_luck)};
}

cave_rock cave_rock_at(const cave_world *world, int32_t index) {
    sr_rng dice = sr_rng_keyed(&world->rocks, (uint64_t)index);
    sr_fx x = SR_FX(FIRST_ROCK_PX) + index * SR_FX(ROCK_SPACING_PX);
    x += sr_fx_mul(sr_rng_fx(&dice), ROCK_JITTER);
    sr_fx radius = sr_fx_lerp(SR_FX(13), SR_FX(30), sr_rng_fx(&dice));
    sr_fx offset = clearance_at(x) + sr_fx_mul(radius, SR_FX(1.2));
    bool roomier_above = curve_at(world, KEY_ROOM_ABOVE, SR_FX(ROOM_KNOT_PX), x) >
                         curve_at(world, KEY_ROOM_BELOW, SR_FX(ROOM_KNOT_PX), x);
    return (cave_rock){{x, cave_lane_at(world, x) + (roomier_above ? -offset : offset)}, radius};
}

/* A trail arches away from the lane, towards danger but never into it. */
sr_vec cave_gem_at(const cave_world *world, int32_t index) {
    static const sr_fx arch[CAVE_TRAIL_GEMS] = {SR_FX(0.35), SR_FX(0.6), SR_FX(0.7), SR_FX(0.6),
                                                SR_FX(0.35)};
    int32_t trail = index / CAVE_TRAIL_GEMS;
    int32_t place = index % CAVE_TRAIL_GEMS;
    sr_rng dice = sr_rng_keyed(&world->gems, (uint64_t)trail);
    sr_fx x =
        SR_FX(FIRST_TRAIL_PX) + trail * SR_FX(TRAIL_SPACING_PX) + place * SR_FX(GEM_SPACING_PX);
    sr_fx reach = sr_fx_mul(clearance_at(x) - CAVE_SHIP_RADIUS, arch[place]);
    return (sr_vec){x, cave_lane_at(world, x) + sr_fx_mul(reach, 2 * sr_rng_fx(&dice) - SR_FX_ONE)};
}

static int32_t first_after(sr_fx x, int32_t first_px, int32_t spacing_px) {
    int32_t px = sr_fx_to_int(x);
    return px < first_px ? 0 : (px - first_px) / spacing_px + 1;
}

int32_t cave_rock_after(sr_fx x) {
    return first_after(x, FIRST_ROCK_PX, ROCK_SPACING_PX);
}

int32_t cave_gem_after(sr_fx x) {
    return CAVE_TRAIL_GEMS * first_after(x, FIRST_TRAIL_PX, TRAIL_SPACING_PX);
}
