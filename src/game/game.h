/* Checking a game's descriptor, and what follows from it. */
#ifndef SR_GAME_GAME_H
#define SR_GAME_GAME_H

#include "state/layout.h"

#include <samerun/game.h>

#define SR_TEXT_SIZE 512 /* of a title, a line of help, a list of controls, an asset's name */
#define SR_MAX_ASSETS 1024
#define SR_DEFAULT_VOLUME_PERCENT 50

/* The length of one of a descriptor's lists, each of whose elements starts with its name. */
#define SR_LIST_LENGTH(list)                                                                       \
    sr_list_length(list, sizeof((list)[0]), sizeof(list) / sizeof((list)[0]))
uint32_t sr_list_length(const void *list, size_t stride, size_t capacity);

/* The index of the element of such a list that has this name, or -1. */
#define SR_LIST_FIND(list, name) sr_list_find(list, sizeof((list)[0]), SR_LIST_LENGTH(list), name)
int sr_list_find(const void *list, size_t stride, uint32_t length, const char *name);

/* Ends an error's message with the names of such a list: "a, b, c", or "none". */
#define SR_LIST_EXPLAIN(list, error)                                                               \
    sr_list_explain(list, sizeof((list)[0]), SR_LIST_LENGTH(list), error)
void sr_list_explain(const void *list, size_t stride, uint32_t length, sr_error *error);

/* Of a game whose code is here. That of a module has no functions: see sr_description.memory. */
static inline bool sr_game_is_memory(const sr_game *game) {
    return game->step && !game->schema && !game->digest;
}

/* Copies a descriptor with its defaults filled in; `state_bytes` is then set for any game. */
bool sr_game_copy(sr_game *game, const sr_game *given, sr_error *error);

/* Checks such a copy, all but its functions, and builds the layout of its schema if it has one.
 * `layout` starts as zeros; free it either way. */
bool sr_game_check(const sr_game *game, sr_layout *layout, sr_error *error);

/* The header of a run of a checked game, with seed 0 and the default parameters. */
void sr_game_header(const sr_game *game, sr_header *header);

/* NULL, with the names that there are, if the game has no such parameter. */
const sr_param_desc *sr_game_find_param(const sr_game *game, const char *name, sr_error *error);

/* Gives one of that header's parameters another value, if the game allows it. */
bool sr_game_set_param(const sr_game *game, sr_header *header, const sr_param *param,
                       sr_error *error);

/* The text that sr_param_parse_value reads back. */
const char *sr_param_format(sr_param_kind kind, int64_t value, char text[SR_VALUE_TEXT_SIZE]);

/* Whether the game declares SR_RAW_INPUTS. */
bool sr_game_is_raw(const sr_game *game);

#endif
