mazemark_library(columns LEVEL 2 PUBLIC mazemark::engine PRIVATE ${xxhash})
