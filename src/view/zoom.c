#include <samerun/zoom.h>

#include "view/finite.h"

sr_scene sr_zoom_scene(sr_scene scene, sr_zoom zoom, float amount) {
    double factor = sr_positive(amount);
    double width = sr_positive(scene.size.x);
    double scale_x = sr_positive(scene.scale.x);
    double scale_y = sr_positive(scene.scale.y);
    if (zoom == SR_ZOOM_WIDER_SCENE) {
        width /= factor;
    } else {
        scale_x *= factor;
        scale_y *= zoom == SR_ZOOM_X_ONLY ? 1 : factor;
    }
    return (sr_scene){{sr_positive(width), sr_positive(scene.size.y)},
                      {sr_positive(scale_x), sr_positive(scale_y)}};
}

sr_visibility sr_zoom_check(sr_scene scene, sr_point screen_px, float feature_px,
                            float atlas_scale) {
    double fit = sr_viewport_fit(scene.size.x, scene.size.y, screen_px.x, screen_px.y).scale;
    double zoom = fminf(sr_positive(scene.scale.x), sr_positive(scene.scale.y));
    float thickness_px = sr_finite(fabs((double)feature_px * atlas_scale) * zoom * fit);
    bool visible = thickness_px >= 1;
    return (sr_visibility){thickness_px, visible, visible ? 1 : sr_finite(1.0 / thickness_px)};
}
