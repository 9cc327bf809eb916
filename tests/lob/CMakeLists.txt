samerun_test_game(lob)

samerun_test(test_lob_parts DEV LIBRARIES lob-dev)
samerun_test(test_lob_screen DEV LIBRARIES lob-dev)
# Whole rounds, so in the release build.
samerun_test(test_lob_rounds DEV LABEL system LIBRARIES lob-dev)
target_compile_definitions(test_lob_rounds PRIVATE ROUNDS=15000)
samerun_test(test_lob_rounds_long DEV LABEL long SOURCES test_lob_rounds.c LIBRARIES lob-dev)
target_compile_definitions(test_lob_rounds_long PRIVATE ROUNDS=100000)

samerun_node_test(lob_browser LABEL wide)
samerun_node_test(lob_sweep LABEL long)
