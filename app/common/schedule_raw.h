/* The events of a game with raw input, as an inputs file names them. */
#ifndef APP_COMMON_SCHEDULE_RAW_H
#define APP_COMMON_SCHEDULE_RAW_H

#include "internal.h"

#include <jansson.h>

/* Sets the event's channel and value from the "input" and "value" of `json`. */
bool schedule_raw_read(const json_t *json, sr_device_event *event, sr_error *error);

/* Starts as zeros but for its first two members. */
typedef struct raw_listing {
    void (*write)(void *user, json_t *event); /* takes the event */
    void *user;
    sr_raw_state state;
    uint32_t layout[2][SR_RAW_BUTTONS]; /* as written so far */
} raw_listing;

void schedule_raw_write(raw_listing *list, const sr_inputs *inputs);

#endif
