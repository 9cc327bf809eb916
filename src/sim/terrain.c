#include "sim/integer.h"

#include <samerun/terrain.h>

sr_fx sr_terrain_ground(const sr_terrain *terrain, sr_fx x) {
    const sr_heightmap *map = terrain->map;
    if (map->width <= 0) {
        return SR_TERRAIN_NONE;
    }
    sr_fx scale = terrain->scale > 0 ? terrain->scale : SR_FX_ONE;
    int64_t column = floor_div(sr_fx_sub(x, terrain->origin.x), scale);
    if (terrain->repeats) {
        column %= map->width;
        column += column < 0 ? map->width : 0;
    }
    if (column < 0 || column >= map->width || map->rows[column] < 0) {
        return SR_TERRAIN_NONE;
    }
    return sr_fx_add(terrain->origin.y, sr_fx_mul(sr_fx_from_int(map->rows[column]), scale));
}

sr_pit sr_terrain_cut(const sr_terrain *terrain, sr_fx x0, sr_fx x1) {
    sr_pit pit = {{x0 < x1 ? x0 : x1, 0}, {x0 < x1 ? x1 : x0, 0}};
    pit.left.y = sr_terrain_ground(terrain, pit.left.x);
    pit.right.y = sr_terrain_ground(terrain, pit.right.x);
    if (pit.left.y == SR_TERRAIN_NONE) {
        pit.left.y = pit.right.y;
    } else if (pit.right.y == SR_TERRAIN_NONE) {
        pit.right.y = pit.left.y;
    }
    return pit;
}

static sr_fx rim_line(const sr_pit *pit, sr_fx x) {
    if (x == pit->left.x) {
        return pit->left.y;
    }
    sr_fx rise = sr_fx_sub(pit->right.y, pit->left.y);
    sr_fx width = sr_fx_sub(pit->right.x, pit->left.x);
    return sr_fx_add(pit->left.y, sr_fx_muldiv(rise, sr_fx_sub(x, pit->left.x), width));
}

sr_surface sr_terrain_surface(const sr_terrain *terrain, const sr_pit *pits, int32_t pit_count,
                              sr_fx x) {
    for (int32_t i = 0; i < pit_count; i++) {
        if (pits[i].left.x <= x && x <= pits[i].right.x) {
            return (sr_surface){rim_line(&pits[i], x), i};
        }
    }
    return (sr_surface){sr_terrain_ground(terrain, x), -1};
}

sr_vec sr_pit_middle(const sr_pit *pit) {
    return sr_vec_lerp(pit->left, pit->right, SR_FX_HALF);
}
