find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mazemark-micro ${sources})
mazemark_compile_as_one(mazemark-micro)
target_link_libraries(mazemark-micro PRIVATE mazemark::options mazemark::store benchmark::benchmark)
