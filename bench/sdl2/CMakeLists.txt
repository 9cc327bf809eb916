if(SAMERUN_SDL2)
  add_test(NAME sdl2_doom COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/doom.mjs)
  set_tests_properties(sdl2_doom PROPERTIES LABELS bench TIMEOUT 3600
                       ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
endif()
