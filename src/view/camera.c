#include <samerun/camera.h>

#include "view/finite.h"

#define SEEK_SECONDS 1.0

/* One axis of a description. Lengths are in world units. */
typedef struct axis {
    double before, after; /* how much the view shows on either side of the focus */
    double lag_seconds, max_lag;
    sr_fx low, high;
} axis;

static axis axis_of(float size, float scale, float aim, float lag_seconds, float max_lag,
                    sr_fx limit, sr_fx other_limit) {
    double span = (double)size / scale;
    return (axis){
        .before = span * sr_finite(aim),
        .after = span * (1.0 - sr_finite(aim)),
        .lag_seconds = sr_finite(lag_seconds),
        .max_lag = max_lag > 0 ? (double)max_lag / scale : SR_FINITE_MAX,
        .low = limit < other_limit ? limit : other_limit,
        .high = limit < other_limit ? other_limit : limit,
    };
}

static double distance(sr_fx from, sr_fx to) {
    return sr_fx_to_double(sr_fx_sub(to, from));
}

static sr_fx shifted(sr_fx position, double by) {
    return sr_fx_add(position, sr_fx_from_double(by));
}

/* Solves lag' = speed - lag / lag_seconds over the frame, which is why its length does not show. */
static float next_lag(const axis *along, double lag, double moved, double seconds) {
    if (along->lag_seconds <= 0) {
        return 0;
    }
    if (seconds > 0) {
        double steady_lag = moved / seconds * along->lag_seconds;
        lag -= (steady_lag - lag) * expm1(-seconds / along->lag_seconds);
    }
    return sr_finite(fmax(-along->max_lag, fmin(lag, along->max_lag)));
}

static sr_fx within_limits(const axis *along, sr_fx focus) {
    if (along->low == along->high) {
        return focus;
    }
    sr_fx least = shifted(along->low, along->before);
    sr_fx most = shifted(along->high, -along->after);
    return least > most ? least / 2 + most / 2 : sr_fx_clamp(focus, least, most);
}

void sr_camera_follow(sr_camera *camera, const sr_camera_desc *desc, sr_vec target,
                      double now_seconds) {
    sr_scene scene = sr_zoom_scene(desc->scene, SR_ZOOM_UNIFORM, 1);
    axis x = axis_of(scene.size.x, scene.scale.x, desc->aim.x, desc->lag_seconds.x, desc->max_lag.x,
                     desc->limits[0].x, desc->limits[1].x);
    axis y = axis_of(scene.size.y, scene.scale.y, desc->aim.y, desc->lag_seconds.y, desc->max_lag.y,
                     desc->limits[0].y, desc->limits[1].y);

    double seconds = now_seconds - camera->seconds;
    sr_point lag = {0, 0};
    if (camera->started && seconds >= 0 && seconds <= SEEK_SECONDS) {
        lag.x = next_lag(&x, camera->lag.x, distance(camera->target.x, target.x), seconds);
        lag.y = next_lag(&y, camera->lag.y, distance(camera->target.y, target.y), seconds);
    }
    *camera = (sr_camera){
        .scene = scene,
        .focus = {within_limits(&x, shifted(target.x, -lag.x)),
                  within_limits(&y, shifted(target.y, -lag.y))},
        .focus_at = {sr_finite(x.before * scene.scale.x), sr_finite(y.before * scene.scale.y)},
        .target = target,
        .lag = lag,
        .seconds = now_seconds,
        .started = true,
    };
}

sr_vec sr_camera_blend(sr_vec previous, sr_vec current, float blend) {
    return sr_vec_lerp(previous, current, sr_fx_from_double(sr_finite(blend)));
}

sr_point sr_camera_to_view(const sr_camera *camera, sr_vec world) {
    sr_point scale = camera->scene.scale;
    return (sr_point){sr_finite(camera->focus_at.x + distance(camera->focus.x, world.x) * scale.x),
                      sr_finite(camera->focus_at.y + distance(camera->focus.y, world.y) * scale.y)};
}

sr_vec sr_camera_to_world(const sr_camera *camera, sr_point view) {
    double x = ((double)view.x - camera->focus_at.x) / sr_positive(camera->scene.scale.x);
    double y = ((double)view.y - camera->focus_at.y) / sr_positive(camera->scene.scale.y);
    return sr_vec_make(shifted(camera->focus.x, x), shifted(camera->focus.y, y));
}

sr_node sr_camera_node(const sr_camera *camera, const char *name, sr_vec world) {
    sr_node node = sr_node_make(name, NULL, sr_camera_to_view(camera, world));
    node.scale = camera->scene.scale;
    return node;
}
