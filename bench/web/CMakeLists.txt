foreach(name frames crowd)
  add_test(NAME browser_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
  set_tests_properties(browser_${name} PROPERTIES LABELS bench
                       ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
endforeach()
