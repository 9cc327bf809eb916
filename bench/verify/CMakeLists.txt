samerun_bench(verify_bench LIBRARIES app_loader app_sandbox)
add_dependencies(verify_bench game-cave)

add_test(NAME first_verdict COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/first_verdict.mjs)
set_tests_properties(first_verdict PROPERTIES LABELS bench
                     ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
