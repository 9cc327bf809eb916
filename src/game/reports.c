#include "game/reports.h"

#include "base/fail.h"
#include "base/names.h"
#include "game/ctx.h"
#include "game/game.h"
#include "math/drawn.h"
#include "state/hash.h"

#include <stdlib.h>

static sr_report *add(sr_reports *reports, const char *name) {
    if (!name[0] || !sr_is_one_line(name, SR_REPORT_NAME_SIZE)) {
        sr_error_set(&reports->failure, SR_ERROR_BAD_GAME,
                     "the name of a reported value must be one line of 1 to %d bytes, not \"%s\"",
                     SR_REPORT_NAME_SIZE - 1, name);
        return NULL;
    }
    if (reports->count == SR_MAX_REPORTS) {
        sr_error_set(&reports->failure, SR_ERROR_BAD_GAME,
                     "with %s the game reports more than %d values", name, SR_MAX_REPORTS);
        return NULL;
    }
    sr_report *added = &reports->values[reports->count++];
    memcpy(added->name, name, strlen(name) + 1);
    return added;
}

static sr_report *find_or_add(sr_reports *reports, const char *name) {
    for (uint32_t i = 0; i < reports->count; i++) {
        uint32_t index = (reports->next + i) % reports->count;
        if (strcmp(reports->values[index].name, name) == 0) {
            reports->next = index + 1;
            return &reports->values[index];
        }
    }
    return add(reports, name);
}

static void report(sr_reports *reports, const char *name, sr_type type, const void *value) {
    if (!reports->values) {
        sr_error_set(
            &reports->failure, SR_ERROR_BAD_GAME,
            "sr_ctx_report is for memory games. Put the value in the schema or the digest");
        return;
    }
    sr_report *found = find_or_add(reports, name ? name : "");
    if (found) {
        found->type = type;
        memcpy(&found->bits, value, sizeof found->bits);
    }
}

void sr_ctx_report(sr_ctx *ctx, const char *name, int64_t value) {
    report(ctx->reports, name, SR_TYPE_I64, &value);
}

void sr_ctx_report_fx(sr_ctx *ctx, const char *name, sr_fx value) {
    report(ctx->reports, name, SR_TYPE_FX, &value);
}

void sr_ctx_report_f64(sr_ctx *ctx, const char *name, double value) {
    report(ctx->reports, name, SR_TYPE_F64, &value);
}

bool sr_reports_start(sr_reports *reports, const sr_game *game, sr_error *error) {
    reports->values = calloc(SR_MAX_REPORTS, sizeof *reports->values);
    if (!reports->values) {
        return sr_fail_memory(error);
    }
    for (uint32_t i = 0; i < SR_LIST_LENGTH(game->stats); i++) {
        report(reports, game->stats[i], SR_TYPE_I64, &(int64_t){0});
    }
    return true;
}

void sr_reports_free(sr_reports *reports) {
    free(reports->values);
}

void sr_reports_begin_tick(sr_reports *reports) {
    reports->drawn_before = sr_rng_drawn;
    reports->failure.status = SR_OK;
}

bool sr_reports_end_tick(sr_reports *reports, const sr_ctx *ctx, sr_error *error) {
    reports->random += sr_rng_drawn - reports->drawn_before;
    for (uint32_t i = 0; reports->values && i < ctx->cue_count; i++) {
        const sr_cue *cue = &ctx->cues[i];
        const int64_t parts[] = {cue->kind, cue->at.x, cue->at.y, cue->value};
        for (size_t part = 0; part < sizeof parts / sizeof parts[0]; part++) {
            reports->cues = sr_chain(reports->cues, (uint64_t)parts[part]);
        }
    }
    return reports->failure.status == SR_OK ||
           sr_fail(error, reports->failure.status, "%s", reports->failure.message);
}

void sr_reports_digest(const sr_reports *reports, sr_digest *digest) {
    for (uint32_t i = 0; i < reports->count; i++) {
        const sr_report *value = &reports->values[i];
        sr_digest_value(digest, value->name, value->type, &value->bits);
    }
    sr_digest_value(digest, "samerun.random", SR_TYPE_U64, &reports->random);
    sr_digest_value(digest, "samerun.cues", SR_TYPE_U64, &reports->cues);
}
