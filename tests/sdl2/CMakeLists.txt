if(NOT SAMERUN_PROGRAMS OR NOT SAMERUN_SDL2)
  return()
endif()

samerun_node_test(sdl2_drivers)
samerun_node_test(sdl2_libraries LABEL wide)
samerun_node_test(sdl2_page LABEL wide)

# `make test-games` runs these.
samerun_node_test(game_sopwith LABEL wide)
samerun_node_test(game_starfighter LABEL long)
samerun_node_test(game_doom LABEL long)
samerun_node_test(game_doom_demos LABEL long)
set_tests_properties(game_doom game_doom_demos PROPERTIES RESOURCE_LOCK doom_build)
