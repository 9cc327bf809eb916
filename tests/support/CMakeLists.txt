add_executable(forge EXCLUDE_FROM_ALL forge.c)
target_link_libraries(forge PRIVATE app_common)
add_dependencies(tests-system forge)
