samerun_add_game(horde-linked ${samerun_SOURCE_DIR}/games/horde)
set_target_properties(horde-linked PROPERTIES EXCLUDE_FROM_ALL ON)
samerun_bench(horde_bench LIBRARIES horde-linked app_loader app_sandbox)
add_dependencies(horde_bench game-horde)
