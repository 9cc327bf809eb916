samerun_test(copies_test DEV LABEL system ARGS sqlite
             SOURCES copies_test.c players.c cave_players.c horde_players.c snake.c copiers.c
             LIBRARIES cave-dev horde-dev server_rig)
add_test(NAME copies_test_postgres COMMAND copies_test postgres)
add_test(NAME copies_test_every_game COMMAND copies_test sqlite 7)
set_tests_properties(copies_test_postgres copies_test_every_game PROPERTIES LABELS long)
add_dependencies(tests-long copies_test)
