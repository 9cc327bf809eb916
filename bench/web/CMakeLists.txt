add_test(NAME browser_frames COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/frames.mjs)
set_tests_properties(browser_frames PROPERTIES LABELS bench
                     ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
