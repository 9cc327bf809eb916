/* Why a request was refused, or a run rejected or flagged. Names never change; docs/openapi.json
 * lists them. */
#ifndef APP_SERVER_REASON_H
#define APP_SERVER_REASON_H

#include "internal.h"

/* X(constant, name, HTTP status as a refusal or 0, sentence for a player) */
#define SERVER_REASONS(X)                                                                          \
    X(NONE, "", 0, "")                                                                             \
    X(BAD_REQUEST, "bad_request", 400, "The server did not understand this request.")              \
    X(BAD_NAME, "bad_name", 400, "A name has 1 to 32 visible characters, and no control ones.")    \
    X(BAD_PARAM, "bad_param", 400, "This board does not allow those settings.")                    \
    X(BAD_SETUP, "bad_setup", 400, "This board does not allow that setup.")                        \
    X(BAD_CODE, "bad_code", 400,                                                                   \
      "No player has this recovery code. Check it for typing mistakes.")                           \
    X(BAD_TICKET, "bad_ticket", 400, "This run has no valid ticket.")                              \
    X(BAD_ROOM, "bad_room", 400, "A room's code has up to 32 letters, digits and hyphens.")        \
    X(UNAUTHORIZED, "unauthorized", 401, "The server does not know who you are.")                  \
    X(WRONG_KEY, "wrong_key", 401, "That is not an operator's key of this service.")               \
    X(BANNED, "banned", 403, "You are banned from these boards.")                                  \
    X(STUDIO_ONLY, "studio_only", 403, "Players here come with the game's own accounts.")          \
    X(NOT_YOUR_TICKET, "not_your_ticket", 403, "This ticket was given to another player.")         \
    X(NO_ATTEMPTS, "no_attempts", 403, "You have used all your attempts for this period.")         \
    X(REPLAY_HIDDEN, "replay_hidden", 403, "Only its player can watch this run.")                  \
    X(WRONG_ORIGIN, "wrong_origin", 403, "This site may not play matches on this server.")         \
    X(BAD_PASS, "bad_pass", 403, "This pass to a room is not valid, or has run out.")              \
    X(MATCHES_ONLY, "matches_only", 403,                                                           \
      "This game ranks only what is played live on the server.")                                   \
    X(NOT_FOUND, "not_found", 404, "There is nothing at this address.")                            \
    X(NO_BOARD, "no_board", 404, "There is no such board.")                                        \
    X(NO_PERIOD, "no_period", 404, "This board has had no such period.")                           \
    X(NO_RUN, "no_run", 404, "There is no such run.")                                              \
    X(NO_PLAYER, "no_player", 404, "There is no such player.")                                     \
    X(NO_OPERATOR, "no_operator", 404, "This page is off, as the service has no operator's key.")  \
    X(NO_MATCHES, "no_matches", 404, "This game has no online matches.")                           \
    X(NO_MATCH, "no_match", 404, "There is no such match.")                                        \
    X(NO_ROOM, "no_room", 404, "There is no such room.")                                           \
    X(WRONG_METHOD, "wrong_method", 405, "This address does not take that kind of request.")       \
    X(TICKET_USED, "ticket_used", 409, "This ticket belongs to another run.")                      \
    X(OUTDATED, "outdated", 409, "This board now plays another version of the game.")              \
    X(UNPROVEN, "unproven", 409, "This run has no proven score, so it cannot rank.")               \
    X(MATCH_OVER, "match_over", 410, "This match is over.")                                        \
    X(MATCH_VOID, "match_void", 410, "This match was cut short. No rating has moved.")             \
    X(TICKET_EXPIRED, "ticket_expired", 410, "This run's period is over.")                         \
    X(REPLAY_PRUNED, "replay_pruned", 410, "This run was rejected, and its replay is gone.")       \
    X(TOO_LARGE, "too_large", 413, "That is more than the server takes at once.")                  \
    X(NOT_REPLAY, "not_replay", 422, "What was sent is not a replay.")                             \
    X(TRUNCATED, "truncated", 422, "The replay is cut short.")                                     \
    X(DAMAGED, "damaged", 422, "The replay is damaged.")                                           \
    X(VERSION, "version", 422, "The game is newer than the server.")                               \
    X(TOO_LONG, "too_long", 422, "The run is longer than this board allows.")                      \
    X(RATE_LIMITED, "rate_limited", 429, "Too many requests. Try again in a moment.")              \
    X(QUOTA, "quota", 429, "You have sent as much as the server stores in a day.")                 \
    X(QUEUE_FULL, "queue_full", 503, "Many runs are waiting. Try again in a moment.")              \
    X(BUSY, "busy", 503, "The server is busy. Try again in a moment.")                             \
    X(UNAVAILABLE, "unavailable", 503, "The server has a problem. Try again in a while.")          \
    X(TOO_FAST, "too_fast", 0, "The run arrived sooner than it could be played.")                  \
    X(WRONG_GAME, "wrong_game", 0, "The run is not of this board's game.")                         \
    X(WRONG_RULES, "wrong_rules", 0, "The run is of another version of the game.")                 \
    X(WRONG_SEED, "wrong_seed", 0, "The run was not played in its ticket's world.")                \
    X(WRONG_PARAMS, "wrong_params", 0, "The run was not played with its ticket's settings.")       \
    X(UNFINISHED, "unfinished", 0, "Only a run that was played to its end counts.")                \
    X(CHEAT, "cheat", 0, "The run was played with a cheat on.")                                    \
    X(DESYNC, "desync", 0, "The run went differently when the server played it again.")            \
    X(WRONG_RESULT, "wrong_result", 0, "The server played the run again to another result.")       \
    X(TRAP, "trap", 0, "The game crashed when the server played the run again.")                   \
    X(INVALID, "invalid", 0, "The game would not play the run again.")                             \
    X(VERIFIER_FAILED, "verifier_failed", 0, "The server could not play the run again.")           \
    X(VERIFIER_TIMEOUT, "verifier_timeout", 0, "Playing the run again took too long.")             \
    X(REMOVED, "removed", 0, "A moderator removed the run.")                                       \
    X(TOO_SLOW, "too_slow", 0, "The run took longer than it should, and waits for a review.")      \
    X(LONG_PAUSE, "long_pause", 0, "The run was paused for long, and waits for a review.")         \
    X(MANY_PAUSES, "many_pauses", 0, "The run was paused very often, and waits for a review.")     \
    X(UNWITNESSED, "unwitnessed", 0,                                                               \
      "The server did not see the run end, so it waits for a review.")                             \
    X(COPY, "copy", 0, "The run is very like another player's, and waits for a review.")

typedef enum reason {
#define REASON_CONSTANT(constant, name, status, sentence) REASON_##constant,
    SERVER_REASONS(REASON_CONSTANT)
#undef REASON_CONSTANT
    REASON_COUNT
} reason;

/* All zeros is no objection. */
typedef struct problem {
    reason reason;
    char message[SR_MESSAGE_SIZE]; /* valid UTF-8 */
} problem;

const char *reason_name(reason why);
int reason_http_status(reason why);

/* REASON_NONE for a name that is none of them. */
reason reason_of_name(const char *name);

/* Fill in the reason's sentence, the second with particulars after it. Both return false. */
bool problem_set(problem *cause, reason why);
bool problem_set_detail(problem *cause, reason why, const char *format, ...) SR_PRINTF(3);

#endif
