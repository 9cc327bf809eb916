cmake_minimum_required(VERSION 3.21)
project(dodge C CXX)

find_package(samerun REQUIRED)
find_package(SDL2 REQUIRED)

# The rules twice: built by this project's compiler for the program, and as dodge.wasm for a board.
samerun_add_game(dodge-rules dodge)
samerun_add_modules(dodge-modules dodge)

add_executable(dodge main.cpp)
target_link_libraries(dodge PRIVATE dodge-rules SDL2::SDL2)
