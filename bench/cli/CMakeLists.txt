mazemark_library(cli SUPPORTED LEVEL 1 PUBLIC mazemark::engine
                 PRIVATE mazemark::corpus mazemark::evolve mazemark::external mazemark::grade
                         mazemark::picture mazemark::options mazemark::player mazemark::store
                         Boost::headers spdlog::spdlog Threads::Threads ${json})

add_executable(mazemark main.cpp)
target_link_libraries(mazemark PRIVATE mazemark::cli)
