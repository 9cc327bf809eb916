/* Ratings by the Bradley-Terry update with full pairing of Weng and Lin, "A Bayesian Approximation
 * Method for Online Ranking" (JMLR 12, 2011), which takes any number of players, and ties. Their
 * constants are scaled by 60, so that ratings are whole numbers of a familiar size. */
#ifndef APP_SERVER_MATCHES_RATING_H
#define APP_SERVER_MATCHES_RATING_H

#include <samerun/referee.h>

/* What is believed of a player's strength. */
typedef struct skill {
    double mean, deviation;
} skill;

skill skill_of_newcomer(void);

/* The mean less one deviation, so that a lucky first match does not lead a board. */
int32_t skill_rating(skill of);

/* Updates the skill of each player of a match. */
void skills_update(skill *skills, const sr_placing *placings, uint32_t count);

#endif
