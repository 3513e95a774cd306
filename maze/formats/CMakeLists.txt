mazemark_library(formats SUPPORTED PUBLIC mazemark::maze PRIVATE PNG::PNG ${json})
