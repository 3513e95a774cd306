mazemark_library(maze SUPPORTED PUBLIC fmt::fmt PRIVATE ${xxhash})
add_subdirectory(formats)
