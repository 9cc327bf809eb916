#include "build/kinds.h"

#include "common/file.h"

#include <regex.h>
#include <stdlib.h>

static const game_kind *const kinds[] = {
    &sdl2_kind,
    NULL,
};

const game_kind *game_kind_find(const char *name, sr_error *error) {
    for (size_t i = 0; kinds[i]; i++) {
        if (strcmp(kinds[i]->name, name) == 0) {
            return kinds[i];
        }
    }
    sr_error_set(error, SR_ERROR_INVALID,
                 "there is no kind \"%s\". Leave the key out for a game with an SR_GAME; the "
                 "other kinds are \"sdl2\" and \"javascript\"",
                 name);
    return NULL;
}

bool game_kind_embed_texts(project *game, const kind_plan *plan, sr_error *error) {
    const char *const names[] = {"title", "help", "keys", "stats"};
    const char *const texts[] = {game->title, game->help, game->keys, game->stats};
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof names / sizeof names[0]; i++) {
        if (texts[i]) {
            char *path = word_format("%s/%s.txt", plan->work, names[i]);
            ok = file_write(path, (sr_bytes){(const uint8_t *)texts[i], strlen(texts[i])}, error) &&
                 embedded_add(&game->embedded, EMBEDDED_EXTRAS, names[i], path, error);
            free(path);
        }
    }
    return ok;
}

void game_kind_explain(const game_kind *kind, const char *said, sr_error *error) {
    bool found = false;
    for (const kind_hint *hint = kind->hints; !found && hint && hint->pattern; hint++) {
        regex_t pattern;
        if (regcomp(&pattern, hint->pattern, REG_EXTENDED | REG_NOSUB) == 0) {
            found = regexec(&pattern, said, 0, NULL, 0) == 0;
            regfree(&pattern);
        }
        if (found) {
            sr_error_append(error, ". %s", hint->advice);
        }
    }
}
