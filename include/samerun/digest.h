/* The hash of a tick, for state that has no schema: a game with a heap adds its values in its
 * `digest` function, and a simulation in another language makes a digest of its own.
 *
 * The hash is XXH3-64 over the values (little-endian, NaNs canonical), the score and whether the
 * run has ended: just what a schema with the same values gives. Names are not hashed. They are what
 * `check`, `diff`, `trace` and stats call the values. */
#ifndef SAMERUN_DIGEST_H
#define SAMERUN_DIGEST_H

#include <samerun/fx.h>
#include <samerun/value.h>

SR_BEGIN_DECLS

typedef struct sr_digest sr_digest;

/* Returns NULL when out of memory. Such a digest never reads names, so they may be NULL. */
SR_API sr_digest *sr_digest_create(void);
SR_API void sr_digest_destroy(sr_digest *digest);

/* Each adds one value. */
SR_API void sr_digest_i32(sr_digest *digest, const char *name, int32_t value);
SR_API void sr_digest_i64(sr_digest *digest, const char *name, int64_t value);
SR_API void sr_digest_fx(sr_digest *digest, const char *name, sr_fx value);
SR_API void sr_digest_f32(sr_digest *digest, const char *name, float value);
SR_API void sr_digest_f64(sr_digest *digest, const char *name, double value);

/* Adds one value of any type but SR_TYPE_STRUCT. */
SR_API void sr_digest_value(sr_digest *digest, const char *name, sr_type type, const void *value);

/* Adds `count` values, called name[0], name[1] and so on. Add a count that varies first. */
SR_API void sr_digest_array(sr_digest *digest, const char *name, sr_type type, const void *values,
                            size_t count);

/* Values added until the matching pop are called "name[index].…", or "name.…" if index < 0. */
SR_API void sr_digest_push(sr_digest *digest, const char *name, int32_t index);
SR_API void sr_digest_pop(sr_digest *digest);

/* Returns the tick's hash, and empties the digest for the next tick. Not for a game's `digest`
 * function, after which the runner calls it. */
SR_API uint64_t sr_digest_finish(sr_digest *digest, int64_t score, bool ended);

SR_END_DECLS

#endif
