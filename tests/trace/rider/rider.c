/* Values that ride clamps in known ways. The test finds each clamp's line by its comment. */
#include <samerun/samerun.h>

SR_STRUCT(rider, (sr_fx, smooth), (sr_fx, capped), (sr_fx, camera), (sr_fx, driven),
          (sr_fx, curved), (sr_fx, plain), (sr_fx, jumpy), (sr_motion, fall), (sr_fx, decoy),
          (sr_fx, crowd, 10), (int, count), (int, late, 2, count));

static void step(void *state, sr_ctx *ctx) {
    rider *s = state;
    sr_fx t = sr_fx_from_int(sr_ctx_tick(ctx) + 1);
    s->smooth = 100 * sr_fx_sin(t / 10);
    s->capped = sr_fx_min(t, SR_FX(40.5));              /* cap */
    s->decoy = sr_fx_min(sr_fx_mul(t, t), SR_FX(1640)); /* bends at the same tick, to no effect */

    sr_fx height = sr_fx_max(t, SR_FX(30));                   /* inner */
    s->camera = sr_fx_max(2 * height + SR_FX(5), SR_FX(125)); /* outer */

    sr_fx limit = t <= SR_FX(70) ? SR_FX(2) : SR_FX(5);
    s->driven += sr_fx_clamp(SR_FX(9), 0, limit); /* speed */

    sr_fx radius = sr_fx_max(t, SR_FX(90)); /* radius */
    s->curved = sr_fx_exp(radius / 9);

    s->plain = t < SR_FX(50) ? t : SR_FX(50);
    s->jumpy = t + (t > SR_FX(20) ? SR_FX(40) : 0);
    s->fall = sr_motion_step_clamped(s->fall, SR_FX(60), 0, SR_FX(80.5), sr_ctx_dt(ctx)); /* fall */
    for (int i = 0; i < 10; i++) {
        s->crowd[i] = sr_fx_min(t + i * SR_FX_HALF, SR_FX(110)); /* crowd */
    }
    if (t == SR_FX(119)) {
        s->late[s->count++] = -7;
    }
    if (t == SR_FX(120)) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(rider_game, .name = "rider", .schema = SR_SCHEMA_OF(rider), .step = step);
