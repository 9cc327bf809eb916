/* The order of a tick, and how a run ends. Points come from kills, from each second and, at dawn,
 * from the health that is left. */
#include "horde.h"

enum {
    POINTS_A_SECOND = 10,
    DAWN_POINTS = 20000,
    POINTS_A_HEALTH = 50,
    MOST_CROWD_CELLS = 640 /* across moor_range, for the largest crowd */
};

static void init(void *state, sr_ctx *ctx) {
    horde_state *s = state;
    s->crowd = (uint32_t)sr_ctx_param(ctx, PARAM_CROWD);
    s->drops = sr_ctx_stream(ctx, "drops");
    s->deck = sr_ctx_stream(ctx, "deck");
    s->level = 1;
    s->ranks[WAND] = 1;
    s->hero.health = hero_full_health(s);
    s->hero.facing.x = SR_FX_ONE;
    moor_init(s, ctx);
    waves_init(s, ctx);
}

static void end(horde_state *s, sr_ctx *ctx, int phase, int cue) {
    sr_phase_enter(&s->phase, phase, sr_ctx_tick(ctx), 0);
    sr_ctx_cue(ctx, cue, s->hero.at, 0);
    sr_ctx_end(ctx);
}

static void pass_time(horde_state *s, sr_ctx *ctx) {
    if (++s->clock % HORDE_RATE == 0) {
        s->seconds++;
        sr_ctx_add_score(ctx, POINTS_A_SECOND);
    }
    if (s->hero.health <= 0) {
        end(s, ctx, FALLEN, CUE_DEATH);
    } else if (s->clock == NIGHT_TICKS) {
        sr_ctx_add_score(ctx, DAWN_POINTS + POINTS_A_HEALTH * s->hero.health);
        end(s, ctx, SAVED, CUE_DAWN);
    } else {
        upgrades_offer(s, ctx);
    }
}

static void step(void *state, sr_ctx *ctx) {
    horde_state *s = state;
    if (s->phase.state == CHOOSING) {
        upgrades_choose(s, ctx);
        return;
    }
    hero_move(s, ctx);
    moor_follow_hero(s, ctx);
    lich_act(s, ctx);

    /* The grid speaks in indices, so no enemy comes or goes until it is done with. */
    const sr_grid *grid = enemies_move(s, ctx);
    hero_meet_enemies(s, ctx, grid);
    weapons_fire(s, ctx, grid);
    shots_move(s, ctx, grid);

    pickups_gather(s, ctx);
    enemies_bury(s, ctx);
    waves_spawn(s, ctx);
    pass_time(s, ctx);
}

// clang-format off
SR_GAME(horde_game,
    .name = "horde",
    .title = "Horde",
    .help = "Last until dawn. Move with the arrows, a stick or a drag; your weapons fire by themselves.",
    .rate = HORDE_RATE,
    .schema = SR_SCHEMA_OF(horde_state),
    .scratch_bytes = SR_CROWD_SCRATCH_BYTES(MAX_ENEMIES, MOST_CROWD_CELLS, MOST_CROWD_CELLS),
    .inputs = {
        [INPUT_X] = {"x", STICK_STEPS, "ArrowRight KeyD StickRight PadRight DragRight",
                                       "ArrowLeft KeyA StickLeft PadLeft DragLeft"},
        [INPUT_Y] = {"y", STICK_STEPS, "ArrowDown KeyS StickDown PadDown DragDown",
                                       "ArrowUp KeyW StickUp PadUp DragUp"},
        [INPUT_TAKE] = {"take", .controls = "Space Enter PadA"},
        [INPUT_FIRST_CARD] = {"card1", .controls = "Digit1"},
        {"card2", .controls = "Digit2"},
        {"card3", .controls = "Digit3"},
    },
    .params = {
        [PARAM_ASPECT] = SR_ASPECT_PARAM,
        /* For measuring: so many enemies, always, around a hero who cannot die. */
        [PARAM_CROWD] = {"crowd", SR_PARAM_INT, .max = MAX_ENEMIES, .unranked = true},
    },
    .stats = {"seconds", "kills", "level", "bosses"},
    .cues = {
        [CUE_BOLT] = {"bolt", SR_WAVE_TRIANGLE, 880, 440, 60, 8},
        [CUE_FLARE] = {"flare", SR_WAVE_SINE, 220, 55, 320, 40},
        [CUE_STORM] = {"storm", SR_WAVE_NOISE, 5000, 1800, 110, 10},
        [CUE_LANCE] = {"lance", SR_WAVE_SAW, 1200, 300, 200, 12},
        [CUE_BLAST] = {"blast", SR_WAVE_NOISE, 500, 90, 220, 20},
        [CUE_KILL] = {"kill", SR_WAVE_SQUARE, 190, 80, 45, 6},
        [CUE_GEM] = {"gem", SR_WAVE_SINE, 1320, 1760, 50, 12},
        [CUE_GIFT] = {"gift", SR_WAVE_TRIANGLE, 523, 1568, 300, 40},
        [CUE_LEVEL] = {"level", SR_WAVE_TRIANGLE, 392, 1175, 450, 45},
        [CUE_TAKE] = {"take", SR_WAVE_SINE, 784, 1047, 160, 40},
        [CUE_HURT] = {"hurt", SR_WAVE_SAW, 240, 90, 180, 40},
        [CUE_ROAR] = {"roar", SR_WAVE_SAW, 70, 140, 700, 45},
        [CUE_SLAIN] = {"slain", SR_WAVE_NOISE, 1200, 60, 900, 55},
        [CUE_DEATH] = {"death", SR_WAVE_SAW, 330, 40, 1200, 55},
        [CUE_DAWN] = {"dawn", SR_WAVE_SINE, 262, 1047, 1600, 55},
    },
    .init = init,
    .step = step,
    .draw = horde_draw,
    SR_PILOTS({"novice", horde_novice}, {"expert", horde_expert}),
    SR_CHEATS("invulnerable"));
// clang-format on
