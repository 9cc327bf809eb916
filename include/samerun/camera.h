/* A camera that follows a target, and the way from world positions to floats.
 *
 * Positions stay in fixed point until the camera's own has been subtracted, so the picture is as
 * steady 10^7 units from the origin, where floats are a whole unit apart, as it is at the origin.
 */
#ifndef SAMERUN_CAMERA_H
#define SAMERUN_CAMERA_H

#include <samerun/transform.h>
#include <samerun/zoom.h>

SR_BEGIN_DECLS

typedef struct sr_camera_desc {
    sr_scene scene;
    sr_point aim;         /* where the target is held, as a share of the view: (0.5, 0.5) centres */
    sr_point lag_seconds; /* how far behind a steadily moving target it trails; 0 is rigid */
    sr_point max_lag;     /* the most that it trails, in view units; 0 for no limit */

    /* The part of the world that may be shown: any two opposite corners, in either order. Use
     * SR_FX_MIN or SR_FX_MAX for an open side. An axis on which they are equal has no limits, and
     * one on which they are closer than the view is wide is centred. */
    sr_vec limits[2];
} sr_camera_desc;

/* Starts as zeros. Keep it in sr_frame_memory, never in the state. */
typedef struct sr_camera {
    sr_scene scene;
    sr_vec focus;      /* this point of the world */
    sr_point focus_at; /* is shown at this point of the view */

    /* The camera's own. */
    sr_vec target;
    sr_point lag;
    double seconds;
    bool started;
} sr_camera;

/* Call once a frame, with sr_frame_seconds. The path does not depend on the frame rate while the
 * target moves evenly between frames. The camera jumps to the target on the first call, and when
 * time has gone back or on by more than a second, as after a seek. */
SR_API void sr_camera_follow(sr_camera *camera, const sr_camera_desc *desc, sr_vec target,
                             double now_seconds);

/* A position of the two states, blended by sr_frame_blend without leaving fixed point. */
SR_API sr_vec sr_camera_blend(sr_vec previous, sr_vec current, float blend);

/* From the world to the view, and back. */
SR_API sr_point sr_camera_to_view(const sr_camera *camera, sr_vec world);
SR_API sr_vec sr_camera_to_world(const sr_camera *camera, sr_point view);

/* A root node whose origin is the point `world` and whose units are the world's. */
SR_API sr_node sr_camera_node(const sr_camera *camera, const char *name, sr_vec world);

SR_END_DECLS

#endif
