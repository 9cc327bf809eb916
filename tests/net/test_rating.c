#include "server/matches/rating.h"
#include "test.h"

#include <math.h>

#define SCALE 60

/* Worked by hand from the paper's Algorithm 1, for two newcomers of 25 ± 25/3. */
TEST(a_first_match_moves_ratings_as_the_paper_says) {
    skill skills[] = {skill_of_newcomer(), skill_of_newcomer()};
    skills_update(skills, (sr_placing[]){{.place = 1}, {.place = 2}}, 2);
    assert_near(skills[0].mean / SCALE, 27.63523, 1e-5);
    assert_near(skills[1].mean / SCALE, 22.36477, 1e-5);
    assert_near(skills[0].deviation / SCALE, 8.06551, 1e-5);
}

TEST(a_draw_moves_the_stronger_down_and_a_sure_win_gains_little) {
    const skill strong = {2200, 100};
    const skill weak = {1200, 100};
    skill drawn[] = {strong, weak};
    skill won[] = {strong, weak};
    skills_update(drawn, (sr_placing[]){{.place = 1}, {.place = 1}}, 2);
    skills_update(won, (sr_placing[]){{.place = 1}, {.place = 2}}, 2);
    assert_true(drawn[0].mean < strong.mean - 10 && drawn[1].mean > weak.mean + 10);
    assert_true(won[0].mean > strong.mean && won[0].mean < strong.mean + 2);
}

TEST(ratings_find_the_order_of_players_whose_luck_varies) {
    skill skills[SR_MAX_PLAYERS];
    for (int i = 0; i < SR_MAX_PLAYERS; i++) {
        skills[i] = skill_of_newcomer();
    }
    sr_rng luck = sr_rng_stream(1, "luck");
    for (int match = 0; match < 300; match++) {
        sr_placing placings[SR_MAX_PLAYERS];
        for (int i = 0; i < SR_MAX_PLAYERS; i++) {
            placings[i] = (sr_placing){.score = 100 * i + sr_rng_range(&luck, 0, 600), .place = 1};
        }
        for (int i = 0; i < SR_MAX_PLAYERS * SR_MAX_PLAYERS; i++) {
            sr_placing *own = &placings[i / SR_MAX_PLAYERS];
            own->place += placings[i % SR_MAX_PLAYERS].score > own->score;
        }
        skills_update(skills, placings, SR_MAX_PLAYERS);
    }
    for (int i = 1; i < SR_MAX_PLAYERS; i++) {
        assert_true(skill_rating(skills[i]) > skill_rating(skills[i - 1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_match_moves_ratings_as_the_paper_says),
        cmocka_unit_test(a_draw_moves_the_stronger_down_and_a_sure_win_gains_little),
        cmocka_unit_test(ratings_find_the_order_of_players_whose_luck_varies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
