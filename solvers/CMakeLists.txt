mazemark_library(solvers *.cpp support/*.cpp)
target_link_libraries(mazemark_solvers PUBLIC mazemark::maze)
