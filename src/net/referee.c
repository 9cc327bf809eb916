#include "net/referee.h"

#include "base/sized.h"
#include "base/utf8.h"
#include "game/game.h"
#include "net/terms.h"
#include "replay/header.h"

#include <stdlib.h>

#define DEFAULT_MAX_SECONDS 1800u
#define DEFAULT_COUNTDOWN_MS 3000u
#define DEFAULT_GRACE_MS 20000u
#define AWAY_NS (3 * SR_NS_PER_SECOND / 2)
/* Ticks that a client has predicted rightly are gathered into one message, since sending is most of
 * what a match costs a server. */
#define QUIET_SENDS_PER_SECOND 10u
#define LOOKS_PER_SECOND 20u /* at who is away, even in a game with fewer ticks */

static bool make_header(const sr_referee_desc *desc, const sr_game *game, sr_header *header,
                        sr_error *error) {
    if (desc->id == 0 || !desc->send || desc->players > game->players ||
        desc->max_ticks > SR_MAX_TICKS || desc->spectator_delay_ms > SR_MAX_SPECTATOR_DELAY_MS) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "a referee needs an id and `send`, and takes at most %u players, %u ticks "
                       "and %u ms of delay",
                       game->players, SR_MAX_TICKS, SR_MAX_SPECTATOR_DELAY_MS);
    }
    sr_game_header(game, header);
    header->seed = desc->seed;
    header->setup = desc->setup;
    for (uint32_t i = 0; i < desc->param_count; i++) {
        if (!sr_game_set_param(game, header, &desc->params[i], error)) {
            return false;
        }
    }
    sr_param players = {"players", desc->players, SR_PARAM_INT};
    for (uint32_t i = 0; i < header->param_count; i++) {
        if (strcmp(header->params[i].name, players.name) == 0 &&
            !sr_game_set_param(game, header, &players, error)) {
            return false;
        }
    }
    return sr_header_check(header, SR_ERROR_INVALID, error);
}

static bool set_up(sr_referee *referee, sr_error *error) {
    sr_referee_desc *desc = &referee->desc;
    sr_game game;
    if (!sr_game_copy(&game, desc->game, error)) {
        return false;
    }
    desc->players = desc->players ? desc->players : game.players;
    desc->max_ticks = desc->max_ticks ? desc->max_ticks : DEFAULT_MAX_SECONDS * game.rate;
    desc->countdown_ms = desc->countdown_ms ? desc->countdown_ms : DEFAULT_COUNTDOWN_MS;
    desc->grace_ms = desc->grace_ms ? desc->grace_ms : DEFAULT_GRACE_MS;
    sr_terms terms = {.id = desc->id, .players = desc->players};
    if (!make_header(desc, &game, &terms.header, error)) {
        return false;
    }
    if (game.chance && memcmp(desc->secret, terms.commitment, sizeof desc->secret) == 0) {
        return sr_fail(error, SR_ERROR_INVALID, "a game with .chance needs a random secret");
    }
    referee->rate = game.rate;
    sr_inputs_init(&referee->inputs, &terms.header);
    referee->delay_ticks = (desc->spectator_delay_ms * game.rate + 999) / 1000;
    referee->released_sizes = calloc(referee->delay_ticks + 1, sizeof(uint32_t));
    referee->chain = game.chance ? sr_chance_chain_create(desc->secret, desc->max_ticks) : NULL;
    if (referee->chain) {
        memcpy(terms.commitment, referee->chain->commitment.bytes, sizeof terms.commitment);
    }
    for (uint32_t i = 0; i < desc->players; i++) {
        sr_utf8_copy(terms.names[i], sizeof terms.names[i], desc->names[i] ? desc->names[i] : "");
    }
    sr_terms_put(&referee->terms, &terms);
    return (referee->released_sizes && (referee->chain || !game.chance) &&
            !referee->terms.failed) ||
           sr_fail_memory(error);
}

sr_referee *sr_referee_create(const sr_referee_desc *desc, sr_error *error) {
    sr_referee *referee = calloc(1, sizeof *referee);
    if (!referee) {
        (void)sr_fail_memory(error);
    } else if (!sr_sized_copy(&referee->desc, sizeof *desc, sizeof *desc, desc, error) ||
               !set_up(referee, error)) {
        sr_referee_destroy(referee);
        return NULL;
    }
    return referee;
}

void sr_referee_destroy(sr_referee *referee) {
    if (!referee) {
        return;
    }
    while (referee->peers) {
        sr_referee_disconnect(referee, referee->peers);
    }
    for (uint32_t i = 0; i < SR_MAX_PLAYERS; i++) {
        sr_writer_free(&referee->contestants[i].waiting);
    }
    sr_writer_free(&referee->terms);
    sr_writer_free(&referee->message);
    sr_writer_free(&referee->log);
    sr_writer_free(&referee->question);
    free(referee->released_sizes);
    free(referee->chain);
    free(referee);
}

const uint8_t *sr_referee_commitment(const sr_referee *referee) {
    return referee->chain ? referee->chain->commitment.bytes : NULL;
}

/* Applies the changes that a player has sent for the coming tick, and those that came too late for
 * their own. Without any, the player goes on holding what they held. Returns whether the player's
 * own client has played just that in this tick. */
static bool apply_inputs(sr_referee *referee, uint32_t player) {
    sr_contestant *contestant = &referee->contestants[player];
    sr_inputs *inputs = &referee->inputs;
    for (uint32_t i = 0; contestant->must_rest && i < inputs->input_count; i++) {
        sr_inputs_set(inputs, player * inputs->input_count + i, 0);
    }
    bool is_as_played = !contestant->must_rest;
    contestant->must_rest = false;
    sr_writer *waiting = &contestant->waiting;
    sr_reader in = sr_reader_over(sr_writer_bytes(waiting));
    size_t left = in.left;
    for (uint64_t tick; in.left > 0 && (tick = sr_get_varint(&in)) <= referee->ticks;) {
        is_as_played &= tick == referee->ticks;
        sr_change change;
        sr_change_get(&in, inputs, &change);
        if (change.command.size > 0 && inputs->commands[player].size > 0) {
            break;
        }
        sr_change_apply(&change, player, inputs);
        left = in.left;
    }
    if (left < waiting->size) {
        memmove(waiting->data, waiting->data + waiting->size - left, left);
        waiting->size = left;
    }
    return is_as_played;
}

static void release(const sr_referee *referee, sr_release *to, bool is_news) {
    if (is_news || (referee->ticks - to->ticks) * QUIET_SENDS_PER_SECOND >= referee->rate) {
        *to = (sr_release){referee->ticks, referee->log.size};
    }
}

static void confirm_tick(sr_referee *referee) {
    sr_inputs *inputs = &referee->inputs;
    sr_inputs_begin_tick(inputs);
    uint32_t foreseen = 0; /* by the player whose bit it is */
    for (uint32_t player = 0; player < referee->desc.players; player++) {
        foreseen |= (uint32_t)(apply_inputs(referee, player) && !referee->chain) << player;
    }
    if (referee->chain) {
        inputs->commands[inputs->players - 1] =
            sr_chance_chain_give(referee->chain, referee->ticks);
    }
    uint32_t changed = sr_log_put_tick(&referee->log, inputs, referee->held);
    referee->ticks++;
    for (uint32_t player = 0; player < referee->desc.players; player++) {
        release(referee, &referee->contestants[player].released,
                (changed & ~(foreseen & 1u << player)) != 0);
    }
    release(referee, &referee->released, changed != 0);
    referee->released_sizes[referee->ticks % (referee->delay_ticks + 1)] =
        (uint32_t)referee->released.bytes;
}

void sr_referee_close(sr_referee *referee) {
    referee->state = SR_REFEREE_CLOSED;
    for (uint32_t player = 0; player < referee->desc.players; player++) {
        release(referee, &referee->contestants[player].released, true);
    }
    release(referee, &referee->released, true);
}

bool sr_contestant_is_away(const sr_referee *referee, const sr_contestant *contestant) {
    return !contestant->peer || referee->now_ns - contestant->heard_ns > AWAY_NS;
}

void sr_contestant_leave(sr_referee *referee, sr_contestant *contestant) {
    if (!contestant->has_left && referee->state == SR_REFEREE_RUNNING) {
        contestant->has_left = contestant->must_rest = true;
        contestant->left_tick = referee->ticks;
        sr_writer_clear(&contestant->waiting);
    }
}

/* The last one in has won, but only if they are there: when the server's own link is down, all are
 * silent, and the one who was heard last has won nothing. */
static bool is_abandoned(sr_referee *referee) {
    uint32_t remaining = 0;
    uint32_t present = 0;
    for (uint32_t i = 0; i < referee->desc.players; i++) {
        sr_contestant *contestant = &referee->contestants[i];
        if (referee->now_ns - contestant->heard_ns > referee->desc.grace_ms * SR_NS_PER_MS) {
            sr_contestant_leave(referee, contestant);
        }
        remaining += !contestant->has_left;
        present += !contestant->has_left && !sr_contestant_is_away(referee, contestant);
    }
    return remaining == 0 || (remaining == 1 && present == 1 && referee->desc.players > 1);
}

static int64_t next_tick_ns(const sr_referee *referee) {
    return referee->zero_ns + sr_ticks_to_ns((int64_t)referee->ticks + 1, referee->rate);
}

int64_t sr_referee_advance(sr_referee *referee, int64_t now_ns) {
    referee->now_ns = now_ns;
    if (referee->state == SR_REFEREE_NEW) {
        referee->state = SR_REFEREE_RUNNING;
        referee->zero_ns = now_ns + referee->desc.countdown_ms * SR_NS_PER_MS;
        for (uint32_t i = 0; i < referee->desc.players; i++) {
            referee->contestants[i].heard_ns = now_ns;
        }
    }
    while (referee->state == SR_REFEREE_RUNNING && now_ns >= next_tick_ns(referee)) {
        confirm_tick(referee);
        if (referee->ticks == referee->desc.max_ticks || referee->log.size >= SR_MAX_LOG_BYTES ||
            referee->log.failed) {
            sr_referee_close(referee);
        }
    }
    if (referee->state == SR_REFEREE_RUNNING && is_abandoned(referee)) {
        sr_referee_close(referee);
    }
    for (sr_peer *peer = referee->peers; peer; peer = peer->next) {
        sr_peer_feed(referee, peer);
    }
    if (referee->state != SR_REFEREE_RUNNING) {
        return INT64_MAX;
    }
    int64_t soon_ns = now_ns + SR_NS_PER_SECOND / LOOKS_PER_SECOND;
    return next_tick_ns(referee) < soon_ns ? next_tick_ns(referee) : soon_ns;
}
