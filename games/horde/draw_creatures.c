/* The hero and the horde. Each is drawn facing right, about a circle of radius 1. There can be
 * thousands in view, so all but the bosses are stamps. */
#include "draw.h"

#define EYE 0xfff3b0
#define SHADES 4

const sr_color enemy_colors[ENEMY_KINDS] = {
    [BAT] = 0x9d6bdf,   [GHOUL] = 0x86b36b, [SLIME] = 0x3fbfb4, [HOUND] = 0xd9643f,
    [SKULL] = 0xd9dcd0, [BRUTE] = 0x6f86c9, [OGRE] = 0xc9953f,  [LICH] = 0x7a3fb8};

/* `beat` swings from -1 to 1 with each step or wingbeat. */
static void draw_bat(sr_frame *frame, sr_color skin, float beat) {
    const float tip = -0.3f + 0.8f * beat;
    DRAW_POLYGON(frame, skin, {-1.9f, tip}, {-0.6f, -0.4f}, {-0.5f, -1.1f}, {0, -0.6f},
                 {0.5f, -1.1f}, {0.6f, -0.4f}, {1.9f, tip}, {1.2f, 0.6f}, {0.7f, 0.3f}, {0, 0.9f},
                 {-0.7f, 0.3f}, {-1.2f, 0.6f});
    sr_draw_rect(frame, -0.38f, -0.3f, 0.28f, 0.28f, EYE);
    sr_draw_rect(frame, 0.16f, -0.3f, 0.28f, 0.28f, EYE);
}

static void draw_ghoul(sr_frame *frame, sr_color skin, float beat) {
    DRAW_POLYGON(frame, sr_color_mix(skin, 0x232a44, 0.7f), {-0.7f, -0.1f}, {1.15f, 0.05f},
                 {1.15f, 0.4f}, {0.55f, 0.45f}, {0.45f + 0.3f * beat, 1.1f}, {-0.05f, 0.75f},
                 {-0.6f - 0.3f * beat, 1.1f});
    sr_draw_round_rect(frame, -0.65f, -1.1f + 0.08f * beat, 1.45f, 1.3f, 0.5f, skin);
    sr_draw_rect(frame, -0.15f, -0.65f, 0.3f, 0.36f, INK);
    sr_draw_rect(frame, 0.38f, -0.65f, 0.24f, 0.28f, INK);
}

static void draw_slime(sr_frame *frame, sr_color skin, float beat) {
    const float half = 0.95f + 0.08f * beat;
    const float height = 1.55f - 0.15f * beat;
    sr_draw_round_rect(frame, -half, 0.8f - height, 2 * half, height, 0.68f, skin);
    sr_draw_circle(frame, -0.4f, 1.2f - height, 0.17f, sr_color_alpha(WHITE, 0.55f));
    sr_draw_rect(frame, 0, -0.15f, 0.18f, 0.36f, INK);
    sr_draw_rect(frame, 0.45f, -0.15f, 0.18f, 0.36f, INK);
}

static void draw_hound(sr_frame *frame, sr_color skin, float beat) {
    const float stride = 0.4f * beat;
    DRAW_POLYGON(frame, skin, {-1.6f, -0.8f}, {-0.9f, -0.35f}, {0.2f, -0.5f}, {0.4f, -1.25f},
                 {0.8f, -0.7f}, {1.6f, -0.25f}, {1.4f, 0.15f}, {0.7f, 0.2f}, {0.6f + stride, 1},
                 {0.1f, 0.4f}, {-0.4f, 0.4f}, {-0.9f - stride, 1}, {-1, 0.1f});
    sr_draw_rect(frame, 0.65f, -0.48f, 0.3f, 0.22f, EYE);
}

static void draw_skull(sr_frame *frame, sr_color skin, float beat) {
    sr_draw_rect(frame, -0.4f, 0.3f, 1, 0.55f + 0.12f * beat, sr_color_mix(skin, INK, 0.25f));
    sr_draw_round_rect(frame, -0.85f, -0.95f, 1.75f, 1.5f, 0.7f, skin);
    sr_draw_circle(frame, -0.22f, -0.12f, 0.27f, 0x4a1230);
    sr_draw_circle(frame, 0.46f, -0.12f, 0.25f, 0x4a1230);
}

static void draw_brute(sr_frame *frame, sr_color skin, float beat) {
    const sr_color shade = sr_color_mix(skin, INK, 0.35f);
    sr_draw_round_rect(frame, -0.55f, 0.4f, 0.45f, 0.6f + 0.1f * beat, 0.15f, shade);
    sr_draw_round_rect(frame, 0.12f, 0.4f, 0.45f, 0.6f - 0.1f * beat, 0.15f, shade);
    DRAW_POLYGON(frame, PAPER, {-0.55f, -0.55f}, {-0.75f, -1.2f}, {-0.15f, -0.7f}, {0.3f, -0.7f},
                 {0.85f, -1.2f}, {0.65f, -0.55f});
    sr_draw_round_rect(frame, -0.82f, -0.85f, 1.64f, 1.55f, 0.6f, skin);
    sr_draw_circle(frame, -0.82f, 0.25f + 0.12f * beat, 0.28f, shade);
    sr_draw_circle(frame, 0.85f, 0.25f - 0.12f * beat, 0.28f, shade);
    DRAW_POLYGON(frame, EYE, {-0.3f, -0.45f}, {0.04f, -0.3f}, {-0.25f, -0.2f});
    DRAW_POLYGON(frame, EYE, {0.56f, -0.45f}, {0.22f, -0.3f}, {0.51f, -0.2f});
    sr_draw_round_rect(frame, -0.25f, 0.05f, 0.76f, 0.26f, 0.1f, INK);
    DRAW_POLYGON(frame, PAPER, {-0.2f, 0.31f}, {-0.12f, -0.02f}, {0, 0.31f}, {0.26f, 0.31f},
                 {0.38f, -0.02f}, {0.46f, 0.31f});
}

static void draw_lich(sr_frame *frame, sr_color skin, float beat) {
    const float hem = 0.08f * beat;
    draw_glow(frame, (sr_point){0, 0}, 1.3f, VIOLET, 0.6f);
    DRAW_POLYGON(frame, skin, {-0.45f, -0.6f}, {0.45f, -0.6f}, {0.95f, 0.2f}, {0.7f, 1 + hem},
                 {0.4f, 0.7f}, {0.1f, 1.05f - hem}, {-0.2f, 0.7f}, {-0.5f, 1 + hem},
                 {-0.65f, 0.65f}, {-1, 0.85f - hem});
    DRAW_POLYGON(frame, sr_color_mix(skin, INK, 0.5f), {-0.3f, -0.2f}, {0.35f, -0.2f},
                 {0.1f, 0.8f});
    sr_draw_line(frame, 0.9f, -0.7f, 0.9f, 0.9f, 0.07f, 0x856448);
    sr_draw_circle(frame, 0.9f, -0.75f, 0.16f + 0.02f * beat, BLOOD);
    DRAW_POLYGON(frame, GOLD, {-0.36f, -0.7f}, {-0.45f, -1.2f}, {-0.18f, -0.98f}, {0.02f, -1.27f},
                 {0.22f, -0.98f}, {0.49f, -1.2f}, {0.4f, -0.7f});
    place(frame, (sr_point){0, -0.42f}, 0.46f);
    draw_skull(frame, PAPER, beat);
    sr_draw_pop(frame);
}

static const struct {
    void (*draw)(sr_frame *frame, sr_color skin, float beat);
    float beats_a_second;
    sr_rect box; /* of those that are stamps */
} bodies[ENEMY_KINDS] = {[BAT] = {draw_bat, 3, {-1.95f, -1.15f, 3.9f, 2.1f}},
                         [GHOUL] = {draw_ghoul, 1.3f, {-0.95f, -1.25f, 2.15f, 2.4f}},
                         [SLIME] = {draw_slime, 1.2f, {-1.1f, -0.95f, 2.2f, 1.8f}},
                         [HOUND] = {draw_hound, 3, {-1.65f, -1.3f, 3.3f, 2.35f}},
                         [SKULL] = {draw_skull, 2, {-0.9f, -1, 1.85f, 2}},
                         [BRUTE] = {draw_brute, 1, {-1.15f, -1.25f, 2.35f, 2.4f}},
                         [OGRE] = {draw_brute, 1, {0}},
                         [LICH] = {draw_lich, 0.8f, {0}}};

static sr_color skin_of(uint32_t kind, uint32_t flash_ticks) {
    const float flash = (horde_kinds[kind].is_heavy ? 0.4f : 1) * (float)flash_ticks / FLASH_TICKS;
    return sr_color_mix(enemy_colors[kind], WHITE, flash);
}

/* The variant has a byte each for the kind, the pose and the ticks left of a flash. */
static void draw_body(sr_frame *frame, uint32_t variant) {
    const uint32_t kind = variant & 0xff;
    bodies[kind].draw(frame, skin_of(kind, variant >> 16), swing_of(variant >> 8 & 0xff));
}

static void draw_enemy(const scene *c, uint32_t i) {
    static const sr_color shades[SHADES] = {WHITE, 0xf2f2f3, 0xe4e5e6, 0xd7d7d9};
    const horde_enemies *e = &c->now->enemies;
    const uint32_t kind = e->kind[i];
    const uint32_t flash_ticks = e->flash_ticks[i];
    const sr_point at = blend(c, enemy_at(c->was, i), enemy_at(c->now, i));
    const float stagger = sr_draw_noise((uint32_t)e->ids[i], 0);
    const float beat = sinf(TURN * (c->seconds * bodies[kind].beats_a_second + stagger));
    const float radius = units(sr_coord_to_fx(e->radius[i]));
    const float facing = at.x < c->hero.x ? radius : -radius;
    if (kind < OGRE) {
        sr_draw_stamp(c->frame, &(sr_stamp){draw_body, bodies[kind].box},
                      kind | pose_of(beat) << 8 | flash_ticks << 16, at.x, at.y, facing, 0,
                      flash_ticks > 0 ? WHITE : shades[(int)(stagger * SHADES)]);
        return;
    }
    sr_draw_push(c->frame);
    sr_draw_transform(c->frame, (sr_affine){facing, 0, 0, radius, at.x, at.y});
    bodies[kind].draw(c->frame, skin_of(kind, flash_ticks), beat);
    sr_draw_pop(c->frame);
}

/* The lane that the lich is about to charge down. */
static void draw_warning(const scene *c, uint32_t lich) {
    const sr_point from = point_of(enemy_at(c->now, lich));
    const sr_point aim = point_of(c->now->lich.aim);
    const float length =
        12 * fminf((float)sr_phase_age(&c->now->lich.phase, c->now->clock) / 20, 1);
    sr_draw_line(c->frame, from.x, from.y, from.x + length * aim.x, from.y + length * aim.y,
                 2 * units(horde_kinds[LICH].radius), sr_color_alpha(BLOOD, 0.25f));
}

/* The light ones first, then brutes, then bosses, which would split a batch. */
void draw_enemies(const scene *c) {
    static const uint8_t first_kinds[] = {BAT, BRUTE, OGRE, ENEMY_KINDS};
    const horde_enemies *e = &c->now->enemies;
    const sr_box view = moor_view(c->now);
    const int32_t left = sr_coord_from_fx(view.min.x);
    const int32_t right = sr_coord_from_fx(view.max.x);
    const int32_t top = sr_coord_from_fx(view.min.y);
    const int32_t bottom = sr_coord_from_fx(view.max.y);
    for (int pass = 0; first_kinds[pass] < ENEMY_KINDS; pass++) {
        const uint32_t first = first_kinds[pass];
        const uint32_t kinds = first_kinds[pass + 1] - first;
        for (uint32_t i = 0, count = e->count; i < count; i++) {
            if (e->kind[i] - first >= kinds) {
                continue;
            }
            if (e->kind[i] == LICH && c->now->lich.phase.state == LICH_AIMS) {
                draw_warning(c, i);
            }
            const int32_t reach = e->radius[i] + SR_COORD(1);
            if ((e->x[i] + reach > left) & (e->x[i] - reach < right) & (e->y[i] + reach > top) &
                (e->y[i] - reach < bottom)) {
                draw_enemy(c, i);
            }
        }
    }
}

void draw_hero(const scene *c) {
    const horde_hero *hero = &c->now->hero;
    if (c->now->phase.state == FALLEN) {
        return;
    }
    sr_frame *frame = c->frame;
    const float pace = fminf(units(sr_vec_length(hero->velocity)) * HORDE_RATE / 4, 1);
    const float beat = pace * sinf(TURN * 2.6f * c->seconds);
    const bool blinks = sr_timer_left(&hero->shield, c->now->clock) % 10 >= 5;
    place(frame, c->hero, units(HERO_RADIUS) * 1.2f);
    sr_draw_round_rect(frame, -1.1f, 1.45f, 2.2f, 0.36f, 0.18f, INK);
    const float health = (float)hero->health / (float)hero_full_health(c->now);
    sr_draw_round_rect(frame, -1.04f, 1.51f, 2.08f * health, 0.24f, 0.12f,
                       health > 0.3f ? MINT : BLOOD);

    sr_draw_scale(frame, hero->facing.x < 0 ? -1 : 1, 1);
    sr_draw_line(frame, -0.25f, 0.6f, -0.25f - 0.3f * beat, 1, 0.34f, 0x3a2b2b);
    sr_draw_line(frame, 0.25f, 0.6f, 0.25f + 0.3f * beat, 1, 0.34f, 0x3a2b2b);
    sr_draw_translate(frame, 0, -0.1f * fabsf(beat));
    const sr_color cloak = blinks ? WHITE : 0xf0384f;
    DRAW_POLYGON(frame, sr_color_mix(cloak, INK, 0.2f), {-0.45f, -0.3f}, {0.45f, -0.3f},
                 {0.7f, 0.8f}, {-0.8f - 0.3f * pace, 0.75f - 0.1f * beat});
    sr_draw_circle(frame, 0, -0.55f, 0.68f, cloak);
    DRAW_POLYGON(frame, cloak, {-0.1f, -1.22f}, {-1, -1.05f}, {-0.6f, -0.4f});
    sr_draw_circle(frame, 0.2f, -0.48f, 0.43f, 0xffe0bd);
    sr_draw_circle(frame, 0.14f, -0.52f, 0.08f, INK);
    sr_draw_circle(frame, 0.43f, -0.52f, 0.08f, INK);
    draw_glow(frame, (sr_point){1, 0.3f}, 1.3f, GOLD, 0.6f);
    sr_draw_round_rect(frame, 0.76f, -0.04f, 0.48f, 0.66f, 0.12f, 0x7a5426);
    sr_draw_rect(frame, 0.84f, 0.1f, 0.32f, 0.4f, 0xfff6cf);
    sr_draw_pop(frame);
}
