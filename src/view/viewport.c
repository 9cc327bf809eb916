#include <samerun/viewport.h>

#include <math.h>

/* Bounds on a size, so that the ratio of two is a normal float. */
#define MIN_SIZE 1e-12f
#define MAX_SIZE 1e12f

sr_affine sr_affine_identity(void) {
    return (sr_affine){.a = 1, .d = 1};
}

sr_affine sr_affine_mul(sr_affine outer, sr_affine inner) {
    sr_point origin = sr_affine_apply(outer, (sr_point){inner.x, inner.y});
    return (sr_affine){
        .a = outer.a * inner.a + outer.c * inner.b,
        .b = outer.b * inner.a + outer.d * inner.b,
        .c = outer.a * inner.c + outer.c * inner.d,
        .d = outer.b * inner.c + outer.d * inner.d,
        .x = origin.x,
        .y = origin.y,
    };
}

sr_point sr_affine_apply(sr_affine transform, sr_point point) {
    return (sr_point){transform.a * point.x + transform.c * point.y + transform.x,
                      transform.b * point.x + transform.d * point.y + transform.y};
}

bool sr_affine_invert(sr_affine transform, sr_affine *inverse) {
    float determinant = transform.a * transform.d - transform.b * transform.c;
    if (!isnormal(determinant)) {
        return false;
    }
    sr_affine result = {
        .a = transform.d / determinant,
        .b = -transform.b / determinant,
        .c = -transform.c / determinant,
        .d = transform.a / determinant,
    };
    sr_point origin = sr_affine_apply(result, (sr_point){-transform.x, -transform.y});
    /* An infinite coefficient shows in the origin too, as an infinity or a NaN. */
    if (!isfinite(origin.x) || !isfinite(origin.y)) {
        return false;
    }
    result.x = origin.x;
    result.y = origin.y;
    *inverse = result;
    return true;
}

static float usable_size(float size) {
    return size >= MIN_SIZE && size <= MAX_SIZE ? size : 1;
}

sr_viewport sr_viewport_fit(float width, float height, float screen_width_px,
                            float screen_height_px) {
    sr_viewport viewport = {.width = usable_size(width), .height = usable_size(height)};
    screen_width_px = usable_size(screen_width_px);
    screen_height_px = usable_size(screen_height_px);
    viewport.scale = fminf(screen_width_px / viewport.width, screen_height_px / viewport.height);
    viewport.left_px = fmaxf(0, (screen_width_px - viewport.width * viewport.scale) / 2);
    viewport.top_px = fmaxf(0, (screen_height_px - viewport.height * viewport.scale) / 2);
    return viewport;
}

sr_point sr_viewport_to_screen(const sr_viewport *viewport, sr_point point) {
    return (sr_point){viewport->left_px + point.x * viewport->scale,
                      viewport->top_px + point.y * viewport->scale};
}

sr_point sr_viewport_to_view(const sr_viewport *viewport, sr_point pixel) {
    return (sr_point){(pixel.x - viewport->left_px) / viewport->scale,
                      (pixel.y - viewport->top_px) / viewport->scale};
}
