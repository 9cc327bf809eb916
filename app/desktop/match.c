/* Playing online: a room's lobby, its matches and their results. */
#include "desktop/activities.h"

#include "client/match_report.h"
#include "client/room_link.h"
#include "common/clock.h"
#include "common/json.h"
#include "common/words.h"
#include "desktop/devices.h"
#include "desktop/keeper.h"
#include "desktop/panels.h"

typedef struct session {
    stage *stage;
    devices devices;
    sr_run *backdrop;
    room_link *link;
    uint64_t reported_id;
    unsigned saved_count;
} session;

static bool is_ready(const sr_room_info *room) {
    return room->member >= 0 && room->members[room->member].ready;
}

static bool handle(void *self, const SDL_Event *event, sr_error *error) {
    (void)error;
    session *s = self;
    stage *on = s->stage;
    int64_t time_ns = event_time_ns(event);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        sr_play_pause(on->play, time_ns);
    }
    const char *pressed = devices_pressed(event);
    if (sr_play_press(on->play, time_ns, pressed) == SR_PRESS_STARTS) {
        sr_match_set_ready(on->match, true);
    } else if (strcmp(pressed, "Escape") == 0) {
        sr_match_set_ready(on->match, false);
    } else if (strcmp(pressed, "F5") == 0) {
        sr_match_leave(on->match);
    }
    pointer_space space = stage_pointer_space(on);
    devices_handle(&s->devices, event, time_ns, sr_play_controls(on->play), &space);
    return true;
}

static const char *invitation(const sr_room_info *room) {
    if (room->member < 0) {
        return room->max_players ? "Waiting for a match to watch" : "Connecting";
    }
    return is_ready(room) ? "Waiting for the others. Escape: not ready" : "Space or a click: ready";
}

static void paint_lobby(const stage *on) {
    const sr_room_info *room = sr_match_get_room(on->match);
    words lines = {0};
    const char *text = "";
    for (uint32_t i = 0; i < room->member_count; i++) {
        text = words_add(&lines, "%s%s%s\n", text, room->members[i].name,
                         room->members[i].ready ? ", ready" : "");
    }
    panel_card(on->window.surface,
               *room->code ? words_add(&lines, "Room %s", room->code) : on->game->title,
               words_add(&lines, "%s\n\n%s\n%s", on->game->help, text, invitation(room)));
    words_free(&lines);
}

static void paint_result(const stage *on) {
    static const char *const headings[] = {"Verifying", "Verified", "Void"};
    const sr_match_info *info = sr_match_get_info(on->match);
    char *placings = match_placings_text(info);
    char *text = word_format("%s\n%s", placings, invitation(sr_match_get_room(on->match)));
    panel_card(on->window.surface, headings[info->standing], text);
    free(text);
    free(placings);
}

static void paint_panels(const session *s) {
    static const char *const phase_names[] = {"lobby", "playing", "playing", "playing", "over"};
    stage *on = s->stage;
    const sr_match_info *info = sr_match_get_info(on->match);
    sr_play_state phase = sr_play_phase(on->play);
    sr_drag_stick stick;
    if (phase == SR_PLAY_TITLE) {
        paint_lobby(on);
    } else if (phase == SR_PLAY_OVER) {
        paint_result(on);
    } else if (info->countdown_ms > 0 && info->player_count > 1) {
        char seconds[16];
        snprintf(seconds, sizeof seconds, "%d", (int)(info->countdown_ms / MS_PER_SECOND + 1));
        panel_card(on->window.surface, seconds, "");
    } else if (sr_controls_drag_stick(sr_play_controls(on->play), &stick)) {
        panel_stick(on->window.surface, &stick);
    }
    if (info->id && !room_link_is_connected(s->link)) {
        panel_note(on->window.surface, "The connection is lost. Connecting again.");
    }
    stage_set_title(on, "%s", phase_names[phase]);
}

static void report(session *s) {
    stage *on = s->stage;
    const sr_match_info *info = sr_match_get_info(on->match);
    if (!match_is_settled(on->match) || s->reported_id == info->id) {
        return;
    }
    s->reported_id = info->id;
    json_t *details = match_report(on->match);
    json_object_set_new(details, "event", json_string("match"));
    if (stage_option(on, "output", 0)) {
        char *path = keeper_next_file(stage_option(on, "output", 0), s->saved_count++);
        keeper_write_file(on, path, sr_run_finish(sr_match_run(on->match), NULL));
        json_object_set_new(details, "file", json_of_text(path));
        free(path);
    }
    stage_report(on, details, "match %llu is %s", (unsigned long long)info->id,
                 json_text_at(details, "status"));
}

static bool frame(void *self, sr_error *error) {
    session *s = self;
    stage *on = s->stage;
    if (!room_link_exchange(s->link, now_ns(), error)) {
        return false;
    }
    stage_advance(on, sr_play_run(on->play));
    report(s);
    if (!room_link_exchange(s->link, now_ns(), error)) {
        return false;
    }
    stage_paint(on, sr_play_run(on->play));
    stage_set_mouse(on);
    paint_panels(s);
    return true;
}

static uint32_t number_option(const stage *on, const char *name) {
    const char *text = stage_option(on, name, 0);
    return text ? (uint32_t)strtoul(text, NULL, 10) : 0;
}

static bool enter_room(session *s, sr_error *error) {
    stage *on = s->stage;
    on->match = sr_match_create(&(sr_match_desc){.game = on->game,
                                                 .delay_ticks = number_option(on, "delay"),
                                                 .pilot = stage_option(on, "pilot", 0)},
                                error);
    s->backdrop = on->match ? sr_run_create(&(sr_run_desc){.game = on->game}, error) : NULL;
    if (!s->backdrop) {
        return false;
    }
    sr_play_follow(on->play, on->match, s->backdrop);
    const char *board = stage_option(on, "board", 0);
    room_link_desc desc = {
        .client = {.url = stage_option(on, "server", 0), .name = stage_option(on, "name", 0)},
        .board = board ? board : on->game->name,
        .room = stage_option(on, "room", 0),
        .watches = stage_option(on, "watch", 0) != NULL,
        .game = on->game,
        .lag_ms = number_option(on, "lag")};
    sr_match_set_ready(on->match, !desc.room);
    s->link = room_link_open(&desc, on->match, error);
    return s->link != NULL;
}

bool play_matches(stage *on, sr_error *error) {
    session s = {.stage = on};
    /* A game that is played on a server is not built again, so there is nothing to reload. */
    activity playing = {&s, "F5: leave the match, which is a loss", handle, frame, NULL};
    bool ok = enter_room(&s, error) && stage_show(on, error) && stage_loop(on, &playing, error);
    room_link_close(s.link);
    sr_play_show_title(on->play, NULL);
    sr_match_destroy(on->match);
    on->match = NULL;
    sr_run_destroy(s.backdrop);
    devices_close(&s.devices);
    return ok;
}
