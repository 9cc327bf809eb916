pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
samerun_app_library(bake app_common PkgConfig::PNG)
