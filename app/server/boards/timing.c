#include "server/boards/timing.h"

#include "common/clock.h"

/* A player's clock may be off by this much. Real ones are off by a hundredth of it. */
#define DRIFT_PERCENT 2
/* Without a bound, a long wait before play would buy time to play slowly in. */
#define MAX_WAIT_DRIFT_MS 15000
/* A receipt this early in a run says when it began, so that its ticket need not. */
#define WITNESSED_START_MS 1000
#define UNWITNESSED_END_MS 3000
#define UNWITNESSED_END_PERCENT 10
#define MAX_DESCRIBED_RECEIPTS 100

/* The moments of a run: its start unless a receipt stands for that, its receipts, and its end. */
typedef struct run_moments {
    uint32_t rate;
    sr_pace_limits limits;
    size_t count, first_witnessed;
    sr_witness moments[SR_MAX_RECEIPTS + 2];
} run_moments;

/* What the last moment that was on pace says of the run's end. */
typedef struct ending {
    int64_t unwitnessed_ms; /* of play, after that moment */
    int64_t allowed_ms;
    int64_t at_ms; /* when the run ended, if it went on at its true speed */
} ending;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static uint32_t total(int64_t amount) {
    return (uint32_t)least(amount, UINT32_MAX);
}

static double seconds(int64_t ms) {
    return (double)ms / (double)MS_PER_SECOND;
}

static int64_t played_ms(const run_moments *known, const sr_witness *moment) {
    return sr_position_played_ms(&moment->position, known->rate);
}

static const sr_witness *end_of(const run_moments *known) {
    return &known->moments[known->count - 1];
}

/* Reports know more than the replay does: they count the device's sleep, and tell a stall from
 * stutter. */
static sr_position final_position(const timing_evidence *run, uint32_t rate) {
    const sr_claim *claim = sr_player_claim(run->replay);
    const sr_position *reported = &run->receipts->last_report;
    int64_t dropped_ms = (int64_t)claim->timing.dropped_ticks * MS_PER_SECOND / rate;
    return (sr_position){
        .tick = claim->ticks,
        .paused_ms = total(most((int64_t)claim->timing.paused_ms, reported->paused_ms)),
        .pauses = total(most((int64_t)claim->timing.pauses, reported->pauses)),
        .dropped_ms = run->receipts->reported ? reported->dropped_ms : total(dropped_ms),
    };
}

static void lay_out(const board_period *played, const timing_evidence *run, run_moments *known) {
    const run_receipts *receipts = run->receipts;
    known->rate = sr_player_header(run->replay)->rate;
    known->limits = played->board.pace;
    known->count = 0;
    if (receipts->count == 0 || played_ms(known, &receipts->moments[0]) > WITNESSED_START_MS) {
        /* The seconds that any run may be late by are meant for this too. */
        int64_t drift_ms = most(0, least(run->waited_ms * DRIFT_PERCENT / 100, MAX_WAIT_DRIFT_MS) -
                                       known->limits.late_seconds * MS_PER_SECOND);
        known->moments[known->count++] =
            (sr_witness){.at_ms = run->issued_ms + run->waited_ms + drift_ms,
                         .delay_ms = total(run->stamp_delay_ms)};
    }
    known->first_witnessed = known->count;
    for (size_t i = 0; i < receipts->count; i++) {
        known->moments[known->count++] = receipts->moments[i];
    }
    known->moments[known->count++] =
        (sr_witness){final_position(run, known->rate), run->end_ms, SR_UNKNOWN_DELAY};
}

static ending find_ending(const run_moments *known, const sr_pace *pace) {
    const sr_witness *last = &known->moments[pace->last_on_pace];
    const sr_witness *end = end_of(known);
    int64_t rest_ms = played_ms(known, end) - played_ms(known, last);
    int64_t stopped_ms =
        sr_position_stopped_ms(&end->position) - sr_position_stopped_ms(&last->position);
    return (ending){
        .unwitnessed_ms = rest_ms,
        .allowed_ms =
            most(UNWITNESSED_END_MS, played_ms(known, end) * UNWITNESSED_END_PERCENT / 100),
        .at_ms = least(end->at_ms, last->at_ms + rest_ms + most(stopped_ms, 0)),
    };
}

/* Whether the service was away at some time when a report would have witnessed the end. */
static bool ended_in_outage(const run_moments *known, const ending *end, uptime *history,
                            store *db) {
    int64_t late_ms = end->unwitnessed_ms * (known->limits.late_percent - 100) / 100 +
                      known->limits.late_seconds * MS_PER_SECOND;
    return uptime_had_outage(history, db, end->at_ms - end->allowed_ms, end->at_ms + late_ms);
}

static bool check_not_early(const board *leaderboard, const run_moments *known, int64_t issued_ms,
                            problem *cause) {
    int64_t start_ms = issued_ms;
    if (known->first_witnessed + 1 < known->count) {
        start_ms = least(start_ms, known->moments[known->first_witnessed].at_ms);
    }
    for (size_t i = known->first_witnessed; i < known->count; i++) {
        int64_t length_ms = played_ms(known, &known->moments[i]);
        int64_t elapsed_ms = known->moments[i].at_ms - start_ms;
        if (elapsed_ms <
            length_ms * (100 - DRIFT_PERCENT) / 100 - leaderboard->early_seconds * MS_PER_SECOND) {
            return problem_set_detail(cause, REASON_TOO_FAST,
                                      "%.1f s of play, %.1f s after its ticket", seconds(length_ms),
                                      seconds(elapsed_ms));
        }
    }
    return true;
}

static bool check_pauses(const run_moments *known, const timing_evidence *run, const ending *ended,
                         problem *cause) {
    const sr_witness *end = end_of(known);
    /* A clock that was set forward looks like sleep, but no run slept for longer than it took. */
    int64_t spare_ms = ended->at_ms - known->moments[0].at_ms - played_ms(known, end);
    int64_t paused_ms = most((int64_t)sr_player_claim(run->replay)->timing.paused_ms,
                             least(end->position.paused_ms, spare_ms));
    if (paused_ms > known->limits.max_pause_seconds * MS_PER_SECOND) {
        return problem_set_detail(cause, REASON_LONG_PAUSE, "%.1f s, where %u s are allowed",
                                  seconds(paused_ms), known->limits.max_pause_seconds);
    }
    int64_t allowed = sr_position_allowed_pauses(&end->position, known->rate, &known->limits);
    return end->position.pauses <= allowed ||
           problem_set_detail(cause, REASON_MANY_PAUSES, "%u times, where %lld are allowed",
                              end->position.pauses, (long long)allowed);
}

static void flag_as_slow(const run_moments *known, const sr_witness *from, const sr_witness *to,
                         problem *cause) {
    problem_set_detail(
        cause, REASON_TOO_SLOW, "%.1f s of play and %.1f s of pauses took %.1f s",
        seconds(played_ms(known, to) - played_ms(known, from)),
        seconds(sr_position_stopped_ms(&to->position) - sr_position_stopped_ms(&from->position)),
        seconds(to->at_ms - from->at_ms));
}

timing_outcome timing_judge(const board_period *played, const timing_evidence *run, uptime *history,
                            store *db, problem *cause) {
    run_moments known;
    lay_out(played, run, &known);
    sr_pace pace = sr_pace_judge(known.moments, known.count, known.rate, &known.limits);
    ending end = find_ending(&known, &pace);
    bool in_time = run->end_ms - end.at_ms <= DELIVERY_MS;
    bool witnessed = end.unwitnessed_ms <= end.allowed_ms;
    bool excused = !witnessed && ended_in_outage(&known, &end, history, db);

    /* Once a period has closed its replays are public. From then on a run must show that its inputs
     * existed before, unless it is the service's fault that the run could not be sent by then. */
    int64_t closes_ms = board_period_closes_ms(played);
    if (run->end_ms > closes_ms) {
        bool has_receipts = run->receipts->count > 0;
        bool held_up = excused && uptime_had_outage(history, db, closes_ms, closes_ms);
        bool shown = (witnessed && has_receipts) || held_up;
        bool reviewable = played->board.timing && (has_receipts || excused);
        if (end.at_ms > closes_ms || !in_time || !(shown || reviewable)) {
            return TIMING_EXPIRED;
        }
        witnessed = shown;
        excused = false;
    }

    if (!played->board.timing) {
        return TIMING_ADMITTED;
    }
    if (!check_not_early(&played->board, &known, run->issued_ms, cause)) {
        return TIMING_REJECTED;
    }
    if (!check_pauses(&known, run, &end, cause)) {
        return TIMING_ADMITTED;
    }
    if (pace.too_slow) {
        flag_as_slow(&known, &known.moments[pace.slow_from], &known.moments[pace.slow_to], cause);
    } else if (!witnessed && !excused && !run->receipts->reported) {
        flag_as_slow(&known, &known.moments[0], end_of(&known), cause);
    } else if (!witnessed && !excused) {
        problem_set_detail(
            cause, REASON_UNWITNESSED,
            "no report arrived in time for its last %.1f s, where %.1f s are allowed",
            seconds(end.unwitnessed_ms), seconds(end.allowed_ms));
    } else if (!in_time) {
        problem_set_detail(cause, REASON_UNWITNESSED, "it arrived more than a day after its end");
    }
    return TIMING_ADMITTED;
}

json_t *timing_describe(const board_period *played, const timing_evidence *run) {
    run_moments known;
    lay_out(played, run, &known);
    json_t *moments = json_array();
    size_t stride = known.count / MAX_DESCRIBED_RECEIPTS + 1;
    for (size_t i = 0; i < known.count; i++) {
        const sr_witness *each = &known.moments[i];
        if (i % stride == 0 || each == end_of(&known)) {
            json_array_append_new(moments,
                                  json_pack("[I, I, I]", (json_int_t)played_ms(&known, each),
                                            (json_int_t)sr_position_stopped_ms(&each->position),
                                            (json_int_t)(each->at_ms - known.moments[0].at_ms)));
        }
    }
    return moments;
}
