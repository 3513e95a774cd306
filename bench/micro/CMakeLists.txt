find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mazemark-micro ${sources})
target_link_libraries(mazemark-micro PRIVATE mazemark::cli mazemark::store benchmark::benchmark)
