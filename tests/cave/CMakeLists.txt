samerun_test_game(cave)

samerun_test(cave_rules_test DEV LIBRARIES cave-dev)
samerun_test(screens_test DEV LIBRARIES cave-dev)
# These two play millions of ticks, so they run without sanitizers.
samerun_test(cave_passable_test DEV LABEL system LIBRARIES cave-dev)
samerun_test(cave_fairness_test DEV LABEL system LIBRARIES cave-dev)
samerun_node_test(cave_devices LABEL wide)
