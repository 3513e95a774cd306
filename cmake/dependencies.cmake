# What the libraries link to. The build and the installed package both read this.
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(PNG REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(leptonica REQUIRED IMPORTED_TARGET lept)
