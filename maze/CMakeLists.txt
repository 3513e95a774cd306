mazemark_library(maze *.cpp formats/*.cpp)
target_link_libraries(mazemark_maze PUBLIC fmt::fmt PRIVATE PNG::PNG)
