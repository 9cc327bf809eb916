# The player is a program of its own, so that a server needs neither SDL nor cairo.
pkg_check_modules(DESKTOP REQUIRED IMPORTED_TARGET GLOBAL sdl2 cairo)
find_library(STB_LIBRARY stb)
if(NOT STB_LIBRARY) # conda-forge has none
  samerun_debian_source(folder bookworm libstb)
  configure_file(${folder}/stb_vorbis.c include/stb/stb_vorbis.h COPYONLY)
  add_library(stb STATIC ${folder}/stb_vorbis.c)
  set_target_properties(stb PROPERTIES C_EXTENSIONS ON)
  target_include_directories(stb SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
  set(STB_LIBRARY stb)
endif()

add_executable(samerun-desktop main.c)
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(app_desktop STATIC ${sources})
target_link_libraries(app_desktop PUBLIC app_client app_loader PkgConfig::DESKTOP ${STB_LIBRARY})
# SDL.h would bring in every intrinsic, which takes longer to read than our code.
target_compile_definitions(app_desktop PUBLIC SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(samerun-desktop PRIVATE app_desktop)
set_target_properties(samerun-desktop PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${SAMERUN_SDK_DIR}/lib/native)
samerun_warnings(app_desktop)
samerun_warnings(samerun-desktop)
