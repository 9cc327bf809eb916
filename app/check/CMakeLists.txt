find_package(Threads REQUIRED)
samerun_app_library(check app_loader Threads::Threads)
