add_executable(rewrite EXCLUDE_FROM_ALL rewrite.c)
target_link_libraries(rewrite PRIVATE app_wasm)
add_dependencies(tests-system rewrite)
samerun_node_test(rewrite)
samerun_fuzz(fuzz_rewrite LIBRARIES app_wasm SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/stored)

foreach(game depth globals meddler nan-sign)
  samerun_add_modules(game-${game} ${game} EXCLUDE_FROM_ALL)
  add_dependencies(tests-system game-${game})
endforeach()
add_dependencies(tests-matrix game-nan-sign)

samerun_test(test_tracked LABEL system LIBRARIES app_loader PkgConfig::SECCOMP
             SOURCES test_tracked.c ${samerun_SOURCE_DIR}/app/sandbox/keeper/confine.c)
add_dependencies(test_tracked game-globals game-meddler)

samerun_node_test(tracked)
samerun_node_test(one_result LABEL wide)
samerun_node_test(one_result_aarch64 LABEL matrix)
samerun_node_test(box2d LABEL matrix)
