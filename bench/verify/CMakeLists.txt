samerun_bench(verify_bench LIBRARIES app_loader)
add_dependencies(verify_bench game-cave)
