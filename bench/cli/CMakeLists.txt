mazemark_library(cli *.cpp)
target_link_libraries(mazemark_cli PUBLIC mazemark::bench
                      PRIVATE Boost::program_options spdlog::spdlog)

add_executable(mazemark main.cpp)
target_link_libraries(mazemark PRIVATE mazemark::cli)
