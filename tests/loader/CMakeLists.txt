samerun_test(test_process LIBRARIES app_common)

# The sandbox's limits cannot live with the sanitizers' shadow memory.
samerun_add_modules(game-unruly unruly EXCLUDE_FROM_ALL)
samerun_test(test_sandbox LABEL system LIBRARIES app_loader)
add_dependencies(test_sandbox game-unruly)
samerun_test(test_confine LABEL system LIBRARIES app_common PkgConfig::SECCOMP
             SOURCES test_confine.c ${samerun_SOURCE_DIR}/app/sandbox/confine.c)

samerun_node_test(build)
samerun_node_test(modules)

samerun_fuzz(fuzz_wasm_file LIBRARIES app_loader)
