file(GLOB cave_sources CONFIGURE_DEPENDS ${samerun_SOURCE_DIR}/games/cave/*.c)
add_library(cave-dev STATIC EXCLUDE_FROM_ALL ${cave_sources})
target_include_directories(cave-dev PUBLIC ${samerun_SOURCE_DIR}/games/cave)
target_link_libraries(cave-dev PUBLIC samerun-dev)
samerun_warnings(cave-dev)

samerun_test(cave_rules_test DEV LIBRARIES cave-dev)
samerun_test(screens_test DEV LIBRARIES cave-dev)
# These two play millions of ticks, so they run without sanitizers.
samerun_test(cave_passable_test DEV LABEL system LIBRARIES cave-dev)
samerun_test(cave_fairness_test DEV LABEL system LIBRARIES cave-dev)
samerun_node_test(cave_devices)
