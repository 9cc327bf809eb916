/* All of Samerun. Each header also stands alone. */
#ifndef SAMERUN_SAMERUN_H
#define SAMERUN_SAMERUN_H

#include <samerun/arena.h>
#include <samerun/camera.h>
#include <samerun/clock.h>
#include <samerun/collide.h>
#include <samerun/collider.h>
#include <samerun/controls.h>
#include <samerun/coord.h>
#include <samerun/crowd.h>
#include <samerun/dev.h>
#include <samerun/digest.h>
#include <samerun/draw.h>
#include <samerun/error.h>
#include <samerun/fit.h>
#include <samerun/flow.h>
#include <samerun/fpu.h>
#include <samerun/frame.h>
#include <samerun/fx.h>
#include <samerun/game.h>
#include <samerun/grid.h>
#include <samerun/inputs.h>
#include <samerun/motion.h>
#include <samerun/odds.h>
#include <samerun/parallax.h>
#include <samerun/picture.h>
#include <samerun/pool.h>
#include <samerun/queue.h>
#include <samerun/replay.h>
#include <samerun/rng.h>
#include <samerun/run.h>
#include <samerun/schema.h>
#include <samerun/sort.h>
#include <samerun/sound.h>
#include <samerun/spawn.h>
#include <samerun/stage.h>
#include <samerun/terrain.h>
#include <samerun/timer.h>
#include <samerun/transform.h>
#include <samerun/tween.h>
#include <samerun/value.h>
#include <samerun/vec.h>
#include <samerun/viewport.h>
#include <samerun/zoom.h>

#endif
