# find_package(samerun): the targets samerun::samerun (static), samerun::shared, samerun::dev and,
# where the program is installed, samerun::cli; and the functions of SamerunGame.cmake.
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/samerun-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SamerunGame.cmake")
