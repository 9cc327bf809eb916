/* What the text of a game's sources suggests, before any is compiled. A wrong guess costs time or a
 * warning, and never changes what is built. */
#ifndef APP_BUILD_SURVEY_H
#define APP_BUILD_SURVEY_H

#include "build/project.h"

typedef struct survey {
    bool looks_like_memory_game; /* it has an SR_GAME, with no schema or digest near it */
    words own_sources;           /* the author's, as against a library's that the game carries */
    words foreign_includes;      /* the include folders that seem to be such a library's */
} survey;

/* A source is the author's if it includes a header of Samerun, or lies beside one that does and has
 * no copyright notice. An include folder is a library's if a header in or below it has one. */
void survey_sources(const project *game, survey *found);
void survey_free(survey *found);

bool survey_is_own_source(const survey *found, const char *source);

#endif
