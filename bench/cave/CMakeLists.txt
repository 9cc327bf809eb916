samerun_bench(cave_bench LIBRARIES app_loader)
add_dependencies(cave_bench game-cave)
