#include "glue.h"

#include <samerun/progress.h>

sr_progress *WEB_EXPORT(web_progress_create)(sr_recorder *recorder, uint32_t late_percent,
                                             uint32_t late_seconds, uint32_t max_pause_seconds,
                                             uint32_t pauses_per_minute) {
    sr_pace_limits limits = {late_percent, late_seconds, max_pause_seconds, pauses_per_minute};
    return sr_progress_create(recorder, late_percent ? &limits : NULL, &web_error);
}

const uint8_t *WEB_EXPORT(web_progress_status)(const sr_progress *progress, int64_t now_ms) {
    sr_progress_status status;
    sr_progress_get_status(progress, now_ms, &status);
    answer_begin();
    answer_text(sr_risk_message(status.risk));
    answer_number(status.pauses_left);
    answer_number(status.pause_left_ms);
    return answer_end();
}
