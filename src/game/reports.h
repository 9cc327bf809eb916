/* What a memory game shows of itself: the values that it reports, its cues and the random numbers
 * that it takes. These are hashed in place of its memory, whose every address depends on the build.
 * So a replay names rules and not a build, and a change to `draw` or to a pilot breaks none. */
#ifndef SR_GAME_REPORTS_H
#define SR_GAME_REPORTS_H

#include <samerun/game.h>

typedef struct sr_report {
    char name[SR_REPORT_NAME_SIZE];
    sr_type type; /* one of 64 bits */
    uint64_t bits;
} sr_report;

/* All zeros for any other kind of game, which may not report. */
typedef struct sr_reports {
    sr_report *values; /* the stats, then the rest in the order of their first reports */
    uint32_t count;
    uint32_t next; /* where the search for a name starts, as ticks tend to repeat one order */
    uint64_t random, cues; /* each stands for all of them so far */
    uint64_t drawn_before;
    sr_error failure;
} sr_reports;

bool sr_reports_start(sr_reports *reports, const sr_game *game, sr_error *error);
void sr_reports_free(sr_reports *reports);

/* Around `init` and each `step`. The second fails if the game has made a wrong report. */
void sr_reports_begin_tick(sr_reports *reports);
bool sr_reports_end_tick(sr_reports *reports, const sr_ctx *ctx, sr_error *error);

void sr_reports_digest(const sr_reports *reports, sr_digest *digest);

#endif
