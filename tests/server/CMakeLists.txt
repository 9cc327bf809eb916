# A simulation that is no sr_game, and its verifier program.
add_library(tally STATIC EXCLUDE_FROM_ALL tally.c)
target_link_libraries(tally PUBLIC samerun)
add_executable(tally_verifier EXCLUDE_FROM_ALL tally_verifier.c)
target_link_libraries(tally_verifier PRIVATE tally app_common)

add_library(server_rig STATIC EXCLUDE_FROM_ALL rig.c postgres.c)
target_include_directories(server_rig PUBLIC ${samerun_SOURCE_DIR}/tests)
target_compile_definitions(server_rig PRIVATE SOURCE_DIR="${samerun_SOURCE_DIR}"
                                      PUBLIC VERIFIER="$<TARGET_FILE:tally_verifier>")
target_link_libraries(server_rig PUBLIC app_server tally)
add_dependencies(server_rig tally_verifier)

# One suite, for both databases. Its ranking has tiny blocks, so that a few entries make many.
file(GLOB suite CONFIGURE_DEPENDS suite/*.c)
samerun_test(service_suite SOURCES ${suite} ${samerun_SOURCE_DIR}/app/server/store/ranking.c
             LIBRARIES server_rig ARGS sqlite)
target_compile_definitions(service_suite PRIVATE RANKING_BLOCK_ENTRIES=8)
add_test(NAME service_suite_postgres COMMAND service_suite postgres)
set_tests_properties(service_suite_postgres PROPERTIES LABELS wide)

# The real client and routes on a simulated network, which takes the place of client/transport.c.
set(on_world LIBRARIES server_rig app_client m)
samerun_test(timing_cases SOURCES timing_cases.c world.c ${on_world} ARGS sqlite)
add_test(NAME timing_cases_postgres COMMAND timing_cases postgres)
set_tests_properties(timing_cases_postgres PROPERTIES LABELS system)
add_dependencies(tests-system timing_cases)
add_dependencies(tests-wide service_suite)
samerun_test(timing_simulation LABEL wide SOURCES timing_simulation.c world.c ${on_world} ARGS 3000)
add_test(NAME timing_simulation_long COMMAND timing_simulation 10000)
set_tests_properties(timing_simulation_long PROPERTIES LABELS long)
add_dependencies(tests-long timing_simulation)

samerun_test(service_parts LIBRARIES app_server tally)

samerun_node_test(service_boards LABEL wide)
samerun_node_test(service_cost LABEL wide)
samerun_node_test(service_http)
samerun_node_test(service_timing LABEL wide)
samerun_node_test(service_openapi)
samerun_node_test(service_verifier)
samerun_node_test(service_confinement)
samerun_node_test(service_durability LABEL wide)
samerun_node_test(service_durability_long LABEL long)
samerun_node_test(service_samples)
samerun_node_test(service_operations LABEL wide)
