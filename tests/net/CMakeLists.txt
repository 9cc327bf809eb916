samerun_test(net_referee SOURCES test_referee.c table.c tapper.c)
samerun_test(net_play SOURCES test_play.c table.c tapper.c)
samerun_test(net_simulation SOURCES test_simulation.c tapper.c)
target_compile_definitions(net_simulation PRIVATE MATCHES=100)
samerun_test(net_simulation_wide LABEL long SOURCES test_simulation.c tapper.c)
target_compile_definitions(net_simulation_wide PRIVATE MATCHES=10000)

samerun_fuzz(fuzz_messages SOURCES fuzz_messages.c table.c tapper.c)
samerun_fuzz(fuzz_message_parts SOURCES fuzz_message_parts.c tapper.c)
samerun_fuzz(fuzz_websocket LIBRARIES app_websocket)

samerun_test(net_rating SOURCES test_rating.c LIBRARIES app_server LABEL system)
samerun_test(net_sockets SOURCES test_sockets.c LIBRARIES app_server LABEL system)
samerun_node_test(matches)
samerun_node_test(match_service LABEL wide)
samerun_node_test(match_screens LABEL wide)
# Two browsers and a window play in real time.
set_tests_properties(match_screens PROPERTIES RUN_SERIAL ON)
samerun_node_test(match_builds LABEL wide)
