/* When a referee has the game run, and what it makes of that. A question is the terms, a number of
 * ticks, and a log with at least so many. Each one either decides the match or proves a client
 * wrong, whose word then counts no more: so a liar costs the server one run of the game. */
#include "base/fail.h"
#include "net/referee.h"
#include "net/terms.h"

/* What a contestant who is still believed has said of this many ticks. */
static sr_report report_at(const sr_referee *referee, uint32_t player, uint32_t ticks) {
    const sr_contestant *contestant = &referee->contestants[player];
    const sr_report *report = &contestant->reports[ticks / referee->rate % SR_KEPT_REPORTS];
    report = contestant->end.is_made && contestant->end.ticks == ticks ? &contestant->end : report;
    return !contestant->has_diverged && report->ticks == ticks ? *report : (sr_report){0};
}

static bool is_disputed(const sr_referee *referee, uint32_t player, uint32_t ticks) {
    sr_report own = report_at(referee, player, ticks);
    bool disputed = own.ended;
    for (uint32_t other = 0; own.is_made && other < player; other++) {
        sr_report theirs = report_at(referee, other, ticks);
        disputed |= theirs.is_made && theirs.digest != own.digest;
    }
    return disputed;
}

static bool find_dispute(const sr_referee *referee, uint32_t *ticks) {
    for (uint32_t player = 0; player < referee->desc.players; player++) {
        const sr_contestant *contestant = &referee->contestants[player];
        for (uint32_t i = 0; i <= SR_KEPT_REPORTS; i++) {
            *ticks = i < SR_KEPT_REPORTS ? contestant->reports[i].ticks : contestant->end.ticks;
            if (is_disputed(referee, player, *ticks)) {
                return true;
            }
        }
    }
    return false;
}

sr_bytes sr_referee_take_question(sr_referee *referee) {
    if (referee->is_asking || referee->state == SR_REFEREE_DECIDED) {
        return (sr_bytes){0};
    }
    uint32_t ticks = referee->ticks;
    if (referee->state != SR_REFEREE_CLOSED) {
        referee->has_disputes = referee->has_disputes && find_dispute(referee, &ticks);
        if (!referee->has_disputes) {
            return (sr_bytes){0};
        }
    }
    for (uint32_t player = 0; player < referee->desc.players; player++) {
        referee->contestants[player].examined = report_at(referee, player, ticks);
    }
    sr_writer *question = &referee->question;
    sr_writer_clear(question);
    sr_put_raw(question, referee->terms.data, referee->terms.size);
    sr_put_varint(question, ticks);
    sr_put_raw(question, referee->log.data, referee->log.size);
    referee->is_asking = true;
    referee->asked_ticks = ticks;
    if (question->failed || referee->log.failed) {
        sr_referee_rule(referee, &(sr_ruling){.error.status = SR_ERROR_NO_MEMORY});
        return (sr_bytes){0};
    }
    return sr_writer_bytes(question);
}

static bool beats(const sr_placing *a, const sr_placing *b, bool lower_wins) {
    return !a->left && (b->left || (lower_wins ? a->score < b->score : a->score > b->score));
}

static void decide(sr_referee *referee, const sr_ruling *ruling) {
    sr_match_result *result = &referee->result;
    sr_referee_close(referee);
    referee->state = SR_REFEREE_DECIDED;
    *result = (sr_match_result){.is_void = ruling->error.status != SR_OK,
                                .players = referee->desc.players};
    if (result->is_void) {
        return;
    }
    result->ticks = ruling->ticks;
    result->digest = ruling->digest;
    for (uint32_t i = 0; i < result->players; i++) {
        const sr_contestant *contestant = &referee->contestants[i];
        /* Ticks go on after the game's end, until that is proven. Leaving then is no loss. */
        bool saw_the_end = ruling->ended && contestant->left_tick >= ruling->ticks;
        result->placings[i] =
            (sr_placing){ruling->scores[i], 1, contestant->has_left && !saw_the_end};
    }
    for (uint32_t i = 0; i < result->players; i++) {
        for (uint32_t k = 0; k < result->players; k++) {
            result->placings[i].place +=
                beats(&result->placings[k], &result->placings[i], referee->desc.lower_wins);
        }
    }
}

static void disbelieve_the_wrong(sr_referee *referee, const sr_ruling *ruling) {
    for (uint32_t i = 0; i < referee->desc.players; i++) {
        sr_contestant *contestant = &referee->contestants[i];
        const sr_report *said = &contestant->examined;
        if (said->is_made && (said->ended || said->digest != ruling->digest)) {
            contestant->has_diverged = true;
            sr_peer_tell_diverged(referee, contestant->peer, said->ticks);
        }
    }
}

bool sr_referee_rule(sr_referee *referee, const sr_ruling *ruling) {
    if (!referee->is_asking) {
        return false;
    }
    referee->is_asking = false;
    sr_writer_free(&referee->question);
    bool saw_all = referee->state == SR_REFEREE_CLOSED && referee->asked_ticks == referee->ticks;
    if (ruling->error.status == SR_OK && !ruling->ended && !saw_all) {
        disbelieve_the_wrong(referee, ruling);
        return false;
    }
    decide(referee, ruling);
    for (sr_peer *peer = referee->peers; peer; peer = peer->next) {
        sr_peer_feed(referee, peer);
    }
    return true;
}

const sr_match_result *sr_referee_result(const sr_referee *referee) {
    return referee->state == SR_REFEREE_DECIDED ? &referee->result : NULL;
}

static bool run_log(sr_run *run, sr_reader *in, uint32_t players, sr_ruling *ruling) {
    uint32_t ticks = sr_get_bounded(in, SR_MAX_TICKS);
    sr_inputs inputs;
    sr_inputs_init(&inputs, sr_run_header(run));
    while (sr_run_tick(run) < ticks && !sr_run_is_over(run) && !in->failed) {
        sr_log_get_tick(in, &inputs);
        sr_run_step_with(run, &inputs);
    }
    if (in->failed) {
        return sr_fail(&ruling->error, SR_ERROR_DAMAGED, "the log of the match is malformed");
    }
    for (uint32_t i = 0; i < players; i++) {
        ruling->scores[i] = sr_run_player_score(run, (int)i);
    }
    sr_result result;
    sr_run_result(run, &result);
    ruling->ticks = sr_run_tick(run);
    ruling->digest = sr_run_digest(run);
    ruling->ended = result.ended;
    return sr_run_finish(run, &ruling->error).size > 0;
}

sr_run *sr_referee_judge(const sr_game *game, const void *question, size_t size,
                         sr_ruling *ruling) {
    *ruling = (sr_ruling){0};
    sr_reader in = sr_reader_over((sr_bytes){question, size});
    sr_terms terms;
    if (!sr_terms_get(&in, game, &terms, &ruling->error)) {
        return NULL;
    }
    sr_run_desc desc = sr_terms_run(&terms, game);
    sr_run *run = sr_run_create(&desc, &ruling->error);
    if (run && !run_log(run, &in, terms.players, ruling)) {
        sr_run_destroy(run);
        return NULL;
    }
    return run;
}
