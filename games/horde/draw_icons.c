/* Icons of upgrades and gifts, each within 1 of the origin. */
#include "draw.h"

const sr_color upgrade_colors[UPGRADES] = {
    [WAND] = GOLD,      [BLADES] = 0xdde6f5, [FLARE] = EMBER,    [STORM] = SKY,
    [LANCE] = VIOLET,   [WISPS] = MINT,      [MIGHT] = 0xff6b57, [HASTE] = 0xffe99a,
    [BOOTS] = 0xd9a066, [REACH] = 0x6c9bff,  [VIGOUR] = BLOOD,   [FEAST] = 0xe8955a};

void draw_blade(sr_frame *frame) {
    DRAW_POLYGON(frame, upgrade_colors[BLADES], {1, 0}, {0.25f, 0.3f}, {0, 1}, {-0.3f, 0.25f},
                 {-1, 0}, {-0.25f, -0.3f}, {0, -1}, {0.3f, -0.25f});
    sr_draw_circle(frame, 0, 0, 0.18f, 0x56637b);
}

void draw_gift(sr_frame *frame, int kind) {
    if (kind == HEART) {
        sr_draw_circle(frame, -0.4f, -0.3f, 0.48f, BLOOD);
        sr_draw_circle(frame, 0.4f, -0.3f, 0.48f, BLOOD);
        DRAW_POLYGON(frame, BLOOD, {-0.77f, 0}, {0, -0.3f}, {0.77f, 0}, {0, 0.85f});
    } else if (kind == MAGNET) {
        static const sr_point bend[] = {{-0.52f, -0.6f}, {-0.52f, 0.2f}, {-0.28f, 0.58f},
                                        {0.28f, 0.58f},  {0.52f, 0.2f},  {0.52f, -0.6f}};
        sr_draw_polyline(frame, bend, 6, 0.44f, upgrade_colors[REACH]);
        sr_draw_rect(frame, -0.74f, -0.85f, 0.44f, 0.42f, WHITE);
        sr_draw_rect(frame, 0.3f, -0.85f, 0.44f, 0.42f, WHITE);
    } else {
        sr_draw_round_rect(frame, -1, -0.75f, 2, 1.5f, 0.3f, GOLD);
        sr_draw_round_rect(frame, -0.82f, -0.58f, 1.64f, 0.46f, 0.16f, 0x9c5a2b);
        sr_draw_round_rect(frame, -0.82f, 0.06f, 1.64f, 0.52f, 0.1f, 0x7d4520);
        sr_draw_circle(frame, 0, 0, 0.22f, WHITE);
    }
}

static void draw_weapon_icon(sr_frame *frame, int kind, sr_color color) {
    switch (kind) {
    case WAND:
        sr_draw_line(frame, -0.7f, 0.7f, 0.2f, -0.2f, 0.22f, 0xb08a62);
        place(frame, (sr_point){0.3f, -0.3f}, 0.65f);
        DRAW_POLYGON(frame, color, {1, 0}, {0.3f, 0.3f}, {0, 1}, {-0.3f, 0.3f}, {-1, 0},
                     {-0.3f, -0.3f}, {0, -1}, {0.3f, -0.3f});
        sr_draw_pop(frame);
        break;
    case BLADES:
        draw_blade(frame);
        break;
    case FLARE:
        sr_draw_ring(frame, 0, 0, 0.78f, 0.18f, color);
        sr_draw_circle(frame, 0, 0, 0.4f, GOLD);
        break;
    case STORM:
        DRAW_POLYGON(frame, color, {0.4f, -1}, {-0.6f, 0.15f}, {-0.08f, 0.15f}, {-0.35f, 1},
                     {0.6f, -0.22f}, {0.1f, -0.22f});
        break;
    case LANCE:
        sr_draw_line(frame, -0.7f, 0.7f, 0.7f, -0.7f, 0.45f, color);
        sr_draw_line(frame, -0.7f, 0.7f, 0.7f, -0.7f, 0.14f, WHITE);
        break;
    default:
        DRAW_POLYGON(frame, color, {-0.9f, -0.85f}, {0.5f, -0.2f}, {-0.2f, 0.55f});
        sr_draw_circle(frame, 0.25f, 0.27f, 0.54f, color);
        sr_draw_circle(frame, 0.25f, 0.27f, 0.26f, WHITE);
    }
}

void draw_icon(sr_frame *frame, int upgrade) {
    const sr_color color = upgrade_colors[upgrade];
    switch (upgrade) {
    case MIGHT:
        DRAW_POLYGON(frame, color, {0, -0.95f}, {0.8f, 0}, {0.32f, 0}, {0.32f, 0.85f},
                     {-0.32f, 0.85f}, {-0.32f, 0}, {-0.8f, 0});
        break;
    case HASTE:
        DRAW_POLYGON(frame, color, {-0.65f, -0.85f}, {0.65f, -0.85f}, {0.1f, 0}, {0.65f, 0.85f},
                     {-0.65f, 0.85f}, {-0.1f, 0});
        break;
    case BOOTS:
        DRAW_POLYGON(frame, color, {-0.65f, -0.8f}, {0.15f, -0.8f}, {0.15f, 0.05f}, {0.85f, 0.35f},
                     {0.85f, 0.75f}, {-0.65f, 0.75f});
        break;
    case REACH:
        draw_gift(frame, MAGNET);
        break;
    case VIGOUR:
        draw_gift(frame, HEART);
        break;
    case FEAST:
        sr_draw_line(frame, -0.7f, 0.7f, 0, 0, 0.3f, PAPER);
        sr_draw_circle(frame, 0.22f, -0.22f, 0.64f, color);
        break;
    default:
        draw_weapon_icon(frame, upgrade, color);
    }
}
