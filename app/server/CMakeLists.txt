pkg_check_modules(SERVER_LIBRARIES REQUIRED IMPORTED_TARGET
                  libevent libevent_pthreads libmicrohttpd>=0.9.75 libseccomp libsodium libutf8proc sqlite3>=3.38 libpng libpq)
samerun_app_library(server app_common app_loader app_sandbox app_websocket PkgConfig::SERVER_LIBRARIES)
