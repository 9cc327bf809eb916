# Another project's use of Samerun: by FetchContent where SAMERUN_URL is set, else find_package.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(SAMERUN_URL)
  include(FetchContent)
  FetchContent_Declare(samerun GIT_REPOSITORY "${SAMERUN_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(samerun)
else()
  find_package(samerun 1.0 REQUIRED)
  add_executable(shared-user sine.c)
  target_link_libraries(shared-user PRIVATE samerun::shared)
endif()

samerun_add_game(pegs ../../../examples/heap)
samerun_add_game(note note)
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE pegs note)
