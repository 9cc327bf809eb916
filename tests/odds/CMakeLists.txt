samerun_test(test_odds)
samerun_test(test_terrain)
# 10^8 draws, so in the release build.
samerun_test(test_odds_return LABEL system)
