#include "glue.h"

#include "base/fail.h"

sr_error web_error;

static sr_writer answer;

void answer_begin(void) {
    sr_writer_clear(&answer);
}

void answer_number(int64_t number) {
    sr_put_u64(&answer, (uint64_t)number);
}

void answer_bytes(sr_bytes bytes) {
    answer_number((int64_t)bytes.size);
    sr_put_raw(&answer, bytes.data, bytes.size);
}

void answer_text(const char *text) {
    answer_bytes((sr_bytes){(const uint8_t *)text, text ? strlen(text) : 0});
}

void answer_result(const sr_result *result) {
    answer_number(result->score);
    answer_number(result->ended);
    answer_number(result->stat_count);
    for (uint32_t i = 0; i < result->stat_count; i++) {
        answer_text(result->stats[i].name);
        answer_number(result->stats[i].value);
    }
}

void answer_verdict(const sr_verdict *verdict) {
    answer_text(sr_status_name(verdict->error.status));
    answer_text(verdict->error.status == SR_OK ? "" : verdict->error.message);
    answer_number(verdict->ticks);
    answer_number((int64_t)verdict->digest);
    answer_result(&verdict->result);
}

const uint8_t *answer_end(void) {
    if (answer.failed) {
        (void)sr_fail_memory(&web_error);
        return NULL;
    }
    return answer.data;
}

const uint8_t *answer_unless_empty(sr_bytes bytes) {
    if (bytes.size == 0) {
        return NULL;
    }
    answer_begin();
    answer_bytes(bytes);
    return answer_end();
}

const char *WEB_EXPORT(web_error_reason)(void) {
    return sr_status_name(web_error.status);
}

const char *WEB_EXPORT(web_error_message)(void) {
    return web_error.message;
}

sr_error *WEB_EXPORT(web_error_address)(void) {
    return &web_error;
}

const uint8_t *WEB_EXPORT(web_header)(const sr_header *header) {
    answer_begin();
    answer_text(header->game);
    answer_number(header->rules);
    answer_number(header->rate);
    answer_number((int64_t)header->seed);
    answer_number(header->param_count);
    for (uint32_t i = 0; i < header->param_count; i++) {
        answer_text(header->params[i].name);
        answer_number(header->params[i].kind);
        answer_number(header->params[i].value);
    }
    answer_bytes(header->setup);
    return answer_end();
}

static void answer_timing(const sr_timing *timing) {
    answer_number((int64_t)timing->paused_ms);
    answer_number((int64_t)timing->pauses);
    answer_number((int64_t)timing->dropped_ticks);
}

const uint8_t *WEB_EXPORT(web_claim)(const sr_claim *claim) {
    answer_begin();
    answer_number(claim->truncated);
    answer_number(claim->ticks);
    answer_number((int64_t)claim->digest);
    answer_result(&claim->result);
    answer_timing(&claim->timing);
    return answer_end();
}

const uint8_t *WEB_EXPORT(web_timing)(const sr_clock *clock) {
    sr_timing timing;
    sr_clock_timing(clock, &timing);
    answer_begin();
    answer_timing(&timing);
    return answer_end();
}
