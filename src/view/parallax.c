#include <samerun/parallax.h>

#include "view/finite.h"

static bool is_stitched(const sr_parallax *layer) {
    return layer->landmark.asset != NULL && layer->tile_count > 0 &&
           layer->landmark.size.x == layer->tiles[0].size.x;
}

/* Slot 0 starts at the anchor. */
static const sr_parallax_art *art_in_slot(const sr_parallax *layer, int64_t slot) {
    if (is_stitched(layer) && slot == 0) {
        return &layer->landmark;
    }
    int64_t tile = (is_stitched(layer) && slot > 0 ? slot - 1 : slot) % layer->tile_count;
    return &layer->tiles[tile < 0 ? tile + layer->tile_count : tile];
}

/* `anchor_x` is in the view. As a double it is exact to 10^-6 at any distance that sr_fx holds. */
static int lay_tiles(const sr_parallax *layer, const sr_camera *camera, double anchor_x,
                     sr_parallax_piece *pieces, int capacity) {
    if (layer->tile_count <= 0) {
        return 0;
    }
    double width = (double)sr_finite(layer->tiles[0].size.x) * camera->scene.scale.x;
    if (!(width > 0) || !(fabs(anchor_x / width) < SR_FINITE_MAX)) {
        return 0;
    }
    int count = 0;
    for (int64_t slot = (int64_t)floor(-anchor_x / width); count < capacity; slot++) {
        double x = anchor_x + (double)slot * width;
        if (x >= camera->scene.size.x) {
            break;
        }
        pieces[count++] =
            (sr_parallax_piece){art_in_slot(layer, slot), sr_finite(x), sr_finite(width)};
    }
    return count;
}

int sr_parallax_layout(const sr_parallax *layer, const sr_camera *camera, sr_parallax_piece *pieces,
                       int capacity) {
    sr_fx ahead = sr_fx_sub(layer->anchor, sr_fx_mul(camera->focus.x, layer->speed));
    double anchor_x = camera->focus_at.x + sr_fx_to_double(ahead) * camera->scene.scale.x;
    int count = lay_tiles(layer, camera, anchor_x, pieces, capacity);

    if (layer->landmark.asset != NULL && !is_stitched(layer) && count < capacity) {
        float width = sr_finite((double)layer->landmark.size.x * camera->scene.scale.x);
        if (anchor_x + width > 0 && anchor_x < camera->scene.size.x) {
            pieces[count++] = (sr_parallax_piece){&layer->landmark, sr_finite(anchor_x), width};
        }
    }
    return count;
}

void sr_parallax_draw(sr_frame *frame, const sr_parallax *layer, const sr_camera *camera,
                      float bottom) {
    sr_parallax_piece pieces[SR_MAX_PARALLAX_PIECES];
    int count = sr_parallax_layout(layer, camera, pieces, SR_MAX_PARALLAX_PIECES);
    float pixel = 1 / sr_frame_viewport(frame)->scale;
    for (int i = 0; i < count; i++) {
        const sr_parallax_art *art = pieces[i].art;
        bool is_prop = art == &layer->landmark && !is_stitched(layer);
        float width = pieces[i].width + (is_prop ? 0 : pixel);
        float height = art->size.y * camera->scene.scale.y;
        sr_rect target = {pieces[i].x, bottom - height, width, height};
        sr_draw_sprite_part(frame, art->asset, art->source, target, 0xffffff);
    }
}
