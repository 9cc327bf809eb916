/* The picture that goes with a link to a run or a board. */
#ifndef APP_SERVER_ROUTES_SCORE_CARD_H
#define APP_SERVER_ROUTES_SCORE_CARD_H

#include <samerun/base.h>

#define SCORE_CARD_WIDTH 1200
#define SCORE_CARD_HEIGHT 630
#define SCORE_CARD_ROWS 3

typedef struct score_card {
    size_t count; /* with none, it shows only the logo */
    struct score_row {
        int64_t rank; /* 0 for none */
        int64_t score;
    } rows[SCORE_CARD_ROWS];
} score_card;

/* A PNG, to be released with file_free; its data is NULL if it could not be made. */
sr_bytes score_card_draw(const score_card *card);

#endif
