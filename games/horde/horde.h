/* Horde: last the night on a haunted moor. A unit is about a body's width, and y points down. */
#ifndef HORDE_H
#define HORDE_H

#include <samerun/samerun.h>

enum {
    HORDE_RATE = 60,
    MAX_ENEMIES = 250000,
    MAX_SHOTS = 192,
    MAX_PICKUPS = 384,
    MAX_ROCKS = 192,
    MAX_FLOW_CELLS = 2048,
    MAX_ORDERS = 32,
    MAX_PIERCE = 3,
    MAX_RANK = 5,
    CARDS = 3,
    STICK_STEPS = 12, /* turns of 5 degrees; more steps would only make replays longer */
    STEER_TICKS = 6,  /* an enemy looks for its way this often */
    FLASH_TICKS = 6
};

#define SECONDS(n) ((n)*HORDE_RATE)
#define CLOCK(minutes, seconds) SECONDS(60 * (minutes) + (seconds))
#define A_TICK(a_second) (SR_FX(a_second) / HORDE_RATE)
#define NIGHT_TICKS CLOCK(10, 0)
#define MARGIN SR_FX(6)         /* beyond the view, in which enemies and obstacles live */
#define CROWD_PITCH SR_FX(0.55) /* a crowd of n starts within this × sqrt(n) */
#define HERO_RADIUS SR_FX(0.4)
#define BLADE_RADIUS SR_FX(0.55)

// clang-format off
enum { INPUT_X, INPUT_Y, INPUT_TAKE, INPUT_FIRST_CARD };
enum { PARAM_ASPECT, PARAM_CROWD };
enum { CUE_BOLT, CUE_FLARE, CUE_STORM, CUE_LANCE, CUE_BLAST, CUE_KILL, CUE_GEM, CUE_GIFT,
       CUE_LEVEL, CUE_TAKE, CUE_HURT, CUE_ROAR, CUE_SLAIN, CUE_DEATH, CUE_DAWN };
enum { PLAYING, CHOOSING, FALLEN, SAVED };
enum { BAT, GHOUL, SLIME, HOUND, SKULL, BRUTE, OGRE, LICH, ENEMY_KINDS };
enum { LICH_STALKS, LICH_AIMS, LICH_CHARGES, LICH_CASTS };
enum { SHOT_BOLT, SHOT_WISP, SHOT_CURSE };
enum { GEM, HEART, MAGNET, CHEST };
enum { WAND, BLADES, FLARE, STORM, LANCE, WISPS, WEAPONS,
       MIGHT = WEAPONS, HASTE, BOOTS, REACH, VIGOUR, FEAST, UPGRADES };

SR_STRUCT(horde_hero,
    (sr_vec, at), (sr_vec, velocity), (sr_vec, facing),
    (i32, health), (i32, experience), (sr_timer, shield), (bool, is_jostled));

/* Columns, so that each loop reads only what it needs. Velocities are in coords a tick. */
SR_STRUCT(horde_enemies,
    SR_POOL_MEMBERS(MAX_ENEMIES),
    (sr_coord, x, MAX_ENEMIES, count), (sr_coord, y, MAX_ENEMIES, count),
    (sr_coord, radius, MAX_ENEMIES, count),
    (sr_coord, carry_x, MAX_ENEMIES, count), (sr_coord, carry_y, MAX_ENEMIES, count),
    (i16, velocity_x, MAX_ENEMIES, count), (i16, velocity_y, MAX_ENEMIES, count),
    (i32, health, MAX_ENEMIES, count),
    (u8, kind, MAX_ENEMIES, count), (u8, flash_ticks, MAX_ENEMIES, count));

SR_STRUCT(horde_lich, (sr_id, id), (sr_phase, phase), (sr_vec, aim), (i32, full_health));

/* `marks` are the enemies that a bolt has passed through, or the one that a wisp is after. */
SR_STRUCT(horde_shot,
    (sr_vec, at), (sr_vec, velocity), (sr_id, marks, MAX_PIERCE),
    (u16, kind), (u16, mark_count), (u32, ticks_left));

SR_STRUCT(horde_pickup, (sr_coord, x), (sr_coord, y), (u16, value), (u8, kind), (u8, pull_ticks));

SR_STRUCT(horde_choice, (u8, cards, CARDS), (i32, focus), (i32, owed), (bool, stick_is_out));

SR_STRUCT(horde_state,
    (u32, clock), /* ticks of the night, which stands still while the player chooses */
    (sr_phase, phase),
    (sr_vec, half_view), (u32, crowd),
    (sr_rng, places), (sr_rng, jitter), (sr_rng, stragglers), (sr_rng, drops), (sr_rng, deck),
    (horde_hero, hero),
    (u8, ranks, UPGRADES), (sr_timer, reloads, WEAPONS), (sr_fx, blade_angle),
    (horde_choice, choice),
    (i32, seconds), (i32, kills), (i32, level), (i32, bosses), (i32, lost_experience),
    (sr_queue, queue), (sr_order, orders, MAX_ORDERS),
    (horde_lich, lich),
    (sr_stage, stage), (u32, rock_count), (sr_collider, rocks, MAX_ROCKS, rock_count),
    (sr_flow, flow), (u32, flow_count), (u8, flow_cells, MAX_FLOW_CELLS, flow_count),
    (u32, shot_count), (horde_shot, shots, MAX_SHOTS, shot_count),
    (u32, pickup_count), (horde_pickup, pickups, MAX_PICKUPS, pickup_count),
    (horde_enemies, enemies));
// clang-format on

typedef struct enemy_kind {
    sr_fx radius, speed; /* speed is a tick's */
    int32_t health, damage;
    uint16_t experience; /* and a tenth of its points */
    bool flies, is_heavy;
} enemy_kind;

/* A weapon at one rank. What `count` and `reach` measure is its own affair. */
typedef struct weapon {
    uint32_t reload_ticks;
    int32_t damage;
    uint32_t count;
    sr_fx reach;
} weapon;

extern const enemy_kind horde_kinds[ENEMY_KINDS];

static inline sr_vec enemy_at(const horde_state *s, uint32_t index) {
    return sr_coord_to_vec(s->enemies.x[index], s->enemies.y[index]);
}

/* A vector of that length from one point towards another. */
static inline sr_vec towards(sr_vec from, sr_vec to, sr_fx length) {
    return sr_vec_scale(sr_vec_normalize(sr_vec_sub(to, from)), length);
}

/* moor.c */
void moor_init(horde_state *s, sr_ctx *ctx);
void moor_follow_hero(horde_state *s, sr_ctx *ctx);
sr_box moor_view(const horde_state *s);
sr_box moor_range(const horde_state *s); /* where enemies stay */

/* hero.c */
void hero_move(horde_state *s, sr_ctx *ctx);
void hero_meet_enemies(horde_state *s, sr_ctx *ctx, const sr_grid *grid);
void hero_hurt(horde_state *s, sr_ctx *ctx, int32_t damage);
void hero_heal(horde_state *s, int32_t health);
int32_t hero_full_health(const horde_state *s);

/* waves.c */
void waves_init(horde_state *s, sr_ctx *ctx);
void waves_spawn(horde_state *s, sr_ctx *ctx);

/* enemies.c */
void enemies_add(horde_state *s, uint32_t kind, sr_vec at);
void enemies_remove(horde_enemies *e, uint32_t i);
const sr_grid *enemies_move(horde_state *s, sr_ctx *ctx);
void enemies_push_out(horde_state *s, uint32_t index, const sr_collider *solid);
void enemies_hurt(horde_state *s, uint32_t index, int32_t damage, sr_vec knock);
void enemies_bury(horde_state *s, sr_ctx *ctx);

/* lich.c */
void lich_arrive(horde_state *s, sr_ctx *ctx, uint32_t index);
void lich_act(horde_state *s, sr_ctx *ctx);

/* weapons.c and shots.c */
weapon weapons_get(const horde_state *s, int kind);
void weapons_fire(horde_state *s, sr_ctx *ctx, const sr_grid *grid);
void weapons_strike(horde_state *s, const sr_grid *grid, const sr_collider *area, int32_t damage,
                    sr_fx knock);
void shots_add(horde_state *s, int kind, sr_vec at, sr_vec direction, sr_id quarry);
void shots_move(horde_state *s, sr_ctx *ctx, const sr_grid *grid);

/* pickups.c */
void pickups_drop(horde_state *s, uint32_t enemy_kind_index, sr_vec at);
void pickups_gather(horde_state *s, sr_ctx *ctx);

/* upgrades.c */
int32_t upgrades_experience_needed(const horde_state *s);
void upgrades_offer(horde_state *s, sr_ctx *ctx);
void upgrades_choose(horde_state *s, sr_ctx *ctx);

/* A cue's value can carry a second point, as an offset in two coords. */
static inline int64_t cue_offset(sr_vec from, sr_vec to) {
    return sr_coord_from_fx(to.y - from.y) * (INT64_C(1) << 32) +
           (uint32_t)sr_coord_from_fx(to.x - from.x);
}

void horde_draw(const void *previous, const void *current, sr_frame *frame);

#if SR_DEV
void horde_novice(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
void horde_expert(const void *state, const sr_ctx *ctx, sr_pilot *pilot);
#endif

#endif
