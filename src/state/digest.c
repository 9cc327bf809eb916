#include "state/digest.h"

#include "state/scalar.h"

#include <stdlib.h>

sr_digest *sr_digest_create(void) {
    sr_digest *digest = calloc(1, sizeof *digest);
    if (digest && !sr_hasher_init(&digest->hasher)) {
        free(digest);
        return NULL;
    }
    return digest;
}

void sr_digest_destroy(sr_digest *digest) {
    if (digest) {
        sr_hasher_free(&digest->hasher);
        free(digest);
    }
}

void sr_digest_divert(sr_digest *digest, sr_value_visitor visit, void *user) {
    digest->visit = visit;
    digest->user = user;
    digest->stopped = false;
    digest->depth = 0;
    sr_path_pop(&digest->path, 0);
}

static void show(sr_digest *digest, const char *name, int64_t index, sr_type type,
                 const void *memory) {
    if (digest->stopped) {
        return;
    }
    size_t before = sr_path_push(&digest->path, name, index);
    sr_value value = {digest->path.text, type, sr_scalar_read(type, memory)};
    digest->stopped = !digest->visit(digest->user, &value);
    sr_path_pop(&digest->path, before);
}

void sr_digest_array(sr_digest *digest, const char *name, sr_type type, const void *values,
                     size_t count) {
    size_t width = sr_type_size(type);
    if (width == 0 || count == 0) {
        return;
    }
    if (digest->visit) {
        for (size_t i = 0; i < count; i++) {
            show(digest, name, (int64_t)i, type, (const uint8_t *)values + i * width);
        }
    } else if (sr_type_is_plain(type)) {
        sr_hasher_add(&digest->hasher, values, count * width);
    } else {
        sr_hasher_add_scalars(&digest->hasher, type, values, count * width);
    }
}

void sr_digest_value(sr_digest *digest, const char *name, sr_type type, const void *value) {
    if (!digest->visit) {
        sr_digest_array(digest, name, type, value, 1);
    } else if (sr_type_is_scalar(type)) {
        show(digest, name, -1, type, value);
    }
}

void sr_digest_i32(sr_digest *digest, const char *name, int32_t value) {
    sr_digest_value(digest, name, SR_TYPE_I32, &value);
}

void sr_digest_i64(sr_digest *digest, const char *name, int64_t value) {
    sr_digest_value(digest, name, SR_TYPE_I64, &value);
}

void sr_digest_fx(sr_digest *digest, const char *name, sr_fx value) {
    sr_digest_value(digest, name, SR_TYPE_FX, &value);
}

void sr_digest_f32(sr_digest *digest, const char *name, float value) {
    sr_digest_value(digest, name, SR_TYPE_F32, &value);
}

void sr_digest_f64(sr_digest *digest, const char *name, double value) {
    sr_digest_value(digest, name, SR_TYPE_F64, &value);
}

void sr_digest_push(sr_digest *digest, const char *name, int32_t index) {
    if (digest->visit && digest->depth++ < SR_MAX_SCHEMA_DEPTH) {
        digest->path_lengths[digest->depth - 1] = sr_path_push(&digest->path, name, index);
    }
}

void sr_digest_pop(sr_digest *digest) {
    if (digest->depth > 0 && --digest->depth < SR_MAX_SCHEMA_DEPTH) {
        sr_path_pop(&digest->path, digest->path_lengths[digest->depth]);
    }
}

uint64_t sr_digest_finish(sr_digest *digest, int64_t score, bool ended) {
    return sr_hasher_finish(&digest->hasher, score, ended);
}
