/* The cave as it is seen. Whatever the ship can hit has a bright rim; whatever has none is decor.
 */
#include "draw.h"

#include <math.h>

enum {
    WALL_POINTS = CAVE_WIDTH / CAVE_COLUMN_PX + 5,
    ROCK_CORNERS = 9,
    MOTES = 40
};
enum {
    SIGN_METRES = 100,
    ZONE_FADE_METRES = 40
};

typedef struct palette {
    sr_color air, stone, rim;
} palette;

/* Each zone has its colours, which take over gradually. */
static palette palette_at(float x) {
    static const palette zones[] = {{0x0c2a40, 0x1d5668, 0x5ef2e0}, {0x22123f, 0x4a2d7d, 0xc79bff},
                                    {0x0a2c20, 0x235c36, 0x9df56f}, {0x361410, 0x7a3220, 0xff9a5c},
                                    {0x141f45, 0x34508f, 0xcfe6ff}, {0x330d2a, 0x73224f, 0xff7ab8}};
    const int count = sizeof zones / sizeof zones[0];
    float metres = x / CAVE_PX_PER_METRE;
    int zone = (int)metres / CAVE_ZONE_METRES;
    palette from = zones[zone > 0 ? (zone - 1) % count : 0];
    palette to = zones[zone % count];
    float fade = fminf(fmodf(metres, CAVE_ZONE_METRES) / ZONE_FADE_METRES, 1);
    return (palette){sr_color_mix(from.air, to.air, fade), sr_color_mix(from.stone, to.stone, fade),
                     sr_color_mix(from.rim, to.rim, fade)};
}

/* Fills from a line of WALL_POINTS to beyond the top (side -1) or the bottom (side 1). */
static void fill_outwards(sr_frame *frame, const sr_point *line, float side, sr_color color) {
    sr_point shape[WALL_POINTS + 2];
    for (int i = 0; i < WALL_POINTS; i++) {
        shape[i] = line[i];
    }
    float edge = CAVE_HEIGHT * (0.5f + side);
    shape[WALL_POINTS] = (sr_point){line[WALL_POINTS - 1].x, edge};
    shape[WALL_POINTS + 1] = (sr_point){line[0].x, edge};
    sr_draw_polygon(frame, shape, WALL_POINTS + 2, color);
}

/* Distant dripstones, which scroll at `pace` times the camera's speed. */
static void draw_ridge(sr_frame *frame, float camera, float pace, float side, sr_color color) {
    const float spacing = CAVE_COLUMN_PX + 24 * pace;
    uint32_t seed = (uint32_t)(1000 * pace + side);
    int first = (int)floorf(camera * pace / spacing) - 1;
    sr_point line[WALL_POINTS];
    for (int i = 0; i < WALL_POINTS; i++) {
        float luck = sr_draw_noise(seed, first + i);
        float length = (first + i) % 2 ? 30 + 120 * luck * luck : 20 * luck;
        float depth = 130 - 150 * pace + length;
        line[i] = (sr_point){(float)(first + i) * spacing + camera * (1 - pace),
                             CAVE_HEIGHT / 2.0f + side * (CAVE_HEIGHT / 2.0f - depth)};
    }
    fill_outwards(frame, line, side, color);
}

void cave_draw_distance(sr_frame *frame, float camera) {
    palette colors = palette_at(camera + SHIP_SCREEN_X);
    sr_color haze = sr_color_mix(colors.air, colors.rim, 0.1f);
    sr_draw_rect(frame, camera - SHAKE_PX, -SHAKE_PX, CAVE_WIDTH + 2 * SHAKE_PX,
                 CAVE_HEIGHT + 2 * SHAKE_PX, haze);
    for (int side = -1; side <= 1; side += 2) {
        draw_ridge(frame, camera, 0.2f, (float)side, sr_color_mix(haze, colors.air, 0.6f));
        draw_ridge(frame, camera, 0.45f, (float)side, sr_color_mix(colors.air, NIGHT, 0.25f));
    }
    for (int i = 0; i < MOTES; i++) {
        float pace = 0.5f + 0.4f * sr_draw_noise(1, i);
        float x = CAVE_WIDTH -
                  fmodf((camera + CAVE_WIDTH) * pace + 4000 * sr_draw_noise(2, i), CAVE_WIDTH);
        sr_draw_circle(frame, camera + x, CAVE_HEIGHT * sr_draw_noise(3, i), 1.6f * pace,
                       sr_color_alpha(colors.rim, 0.35f * pace));
    }
    int sign = ((int)camera / CAVE_PX_PER_METRE + SIGN_METRES + 10) / SIGN_METRES * SIGN_METRES;
    for (int metres = sign - SIGN_METRES; metres <= sign; metres += SIGN_METRES) {
        if (metres > 0) {
            sr_draw_text(frame, (float)(metres * CAVE_PX_PER_METRE), CAVE_HEIGHT / 2.0f, 54,
                         SR_ALIGN_CENTER, sr_color_alpha(colors.rim, 0.09f), "%d m", metres);
        }
    }
}

static void draw_rim(sr_frame *frame, const sr_point *line, int count, sr_color color) {
    sr_draw_polyline(frame, line, count, 9, sr_color_alpha(color, 0.14f));
    sr_draw_polyline(frame, line, count, 2, color);
}

/* Its corners lie on the circle that the rules use or just outside, so no hit is a surprise. */
static void draw_rock(sr_frame *frame, cave_rock rock, uint32_t seed, palette colors) {
    sr_point centre = {px(rock.at.x), px(rock.at.y)};
    sr_point corners[ROCK_CORNERS + 1];
    for (int i = 0; i < ROCK_CORNERS; i++) {
        float angle = ((float)i + 0.5f * sr_draw_noise(seed, i)) * TURN / ROCK_CORNERS;
        float radius = px(rock.radius) * (1 + 0.14f * sr_draw_noise(seed, -1 - i));
        corners[i] = (sr_point){centre.x + radius * cosf(angle), centre.y + radius * sinf(angle)};
    }
    corners[ROCK_CORNERS] = corners[0];
    sr_draw_polygon(frame, corners, ROCK_CORNERS, sr_color_mix(colors.stone, colors.rim, 0.4f));
    sr_point peak = {centre.x - 0.2f * px(rock.radius), centre.y - 0.25f * px(rock.radius)};
    for (int i = 0; i < ROCK_CORNERS; i++) {
        const sr_point facet[] = {peak, corners[i], corners[i + 1]};
        float shade = 0.3f + 0.3f * cosf(((float)i - 0.5f) * TURN / ROCK_CORNERS);
        sr_draw_polygon(frame, facet, 3, sr_color_alpha(NIGHT, shade));
    }
    draw_rim(frame, corners, ROCK_CORNERS + 1, colors.rim);
}

/* A wall is strata that darken with depth, with a crystal here and there. */
static void draw_wall(sr_frame *frame, const sr_point *face, int first, float side,
                      palette colors) {
    enum {
        STRATA = 4
    };
    uint32_t seed = side > 0 ? 10 : 20;
    for (uint32_t stratum = 0; stratum < STRATA; stratum++) {
        sr_point line[WALL_POINTS];
        for (int i = 0; i < WALL_POINTS; i++) {
            float depth = (float)stratum * (14 + 6 * (float)stratum);
            depth += stratum ? 16 * sr_draw_noise(seed + stratum, first + i) - 8 : 0;
            line[i] = (sr_point){face[i].x, face[i].y + side * depth};
        }
        fill_outwards(frame, line, side, sr_color_mix(colors.stone, NIGHT, 0.27f * (float)stratum));
    }
    for (int i = 0; i < WALL_POINTS; i++) {
        float luck = sr_draw_noise(seed, first + i);
        if (luck < 0.2f) {
            sr_point at = {face[i].x, face[i].y + side * (34 + 300 * luck)};
            draw_glow(frame, at, 18, sr_color_alpha(colors.rim, 0.3f));
            draw_diamond(frame, at, 2.5f, 5, sr_color_alpha(colors.rim, 0.7f));
        }
    }
    draw_rim(frame, face, WALL_POINTS, colors.rim);
}

void cave_draw_stone(sr_frame *frame, const cave_world *world, float camera) {
    palette colors = palette_at(camera + SHIP_SCREEN_X);
    sr_fx left = sr_fx_from_int((int)camera);
    for (int32_t index = cave_rock_after(left - SR_FX(SHIP_SCREEN_X));; index++) {
        cave_rock rock = cave_rock_at(world, index);
        if (px(rock.at.x - 2 * rock.radius) > camera + CAVE_WIDTH) {
            break;
        }
        draw_rock(frame, rock, (uint32_t)index, colors);
    }
    int first = (int)floorf(camera / CAVE_COLUMN_PX) - 1;
    sr_point roof[WALL_POINTS];
    sr_point ground[WALL_POINTS];
    for (int i = 0; i < WALL_POINTS; i++) {
        cave_column column = cave_column_at(world, first + i);
        roof[i] = (sr_point){(float)((first + i) * CAVE_COLUMN_PX), px(column.top)};
        ground[i] = (sr_point){roof[i].x, px(column.bottom)};
    }
    draw_wall(frame, roof, first, -1, colors);
    draw_wall(frame, ground, first, 1, colors);
}
