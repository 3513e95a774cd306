add_library(xxhash_inline INTERFACE)
target_include_directories(xxhash_inline SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(xxhash_inline INTERFACE XXH_INLINE_ALL)
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set(xxhash $<BUILD_INTERFACE:xxhash_inline>)

# Compiles a target's sources as one file, so that headers are read once and not once a source.
# Private names must therefore differ within a target. The sources that follow its name stay apart.
# CMake's own UNITY_BUILD would defeat a compiler cache when another project embeds this one.
function(mazemark_compile_as_one target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(REMOVE_ITEM sources ${ARGN})
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN sources "" includes)
  set(whole ${CMAKE_BINARY_DIR}/mazemark-sources/${target}.cpp)
  file(CONFIGURE OUTPUT ${whole} CONTENT "@includes@" @ONLY)
  set_target_properties(${target} PROPERTIES SOURCES "${whole};${ARGN}")
endfunction()

# Makes mazemark::NAME of this folder's sources and those of FOLDERS. Other targets see only its
# include/, which is installed if the library is SUPPORTED. A release is optimised at LEVEL, which
# is lower where little time is spent. The sources in APART are compiled one by one.
function(mazemark_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library SUPPORTED LEVEL "FOLDERS;APART;PUBLIC;PRIVATE")
  list(TRANSFORM library_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${library_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(mazemark_${name} STATIC ${sources})
  add_library(mazemark::${name} ALIAS mazemark_${name})
  set(apart "")
  if(library_APART)
    file(GLOB apart ${library_APART})
  endif()
  mazemark_compile_as_one(mazemark_${name} ${apart})
  if(library_LEVEL)
    target_compile_options(mazemark_${name} PRIVATE $<$<CONFIG:Release>:-O${library_LEVEL}>)
  endif()
  target_compile_features(mazemark_${name} PUBLIC cxx_std_20)
  target_include_directories(mazemark_${name} PUBLIC
                             $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(mazemark_${name} PUBLIC ${library_PUBLIC} PRIVATE ${library_PRIVATE})
  set_target_properties(mazemark_${name} PROPERTIES EXPORT_NAME ${name})
  if(mazemark_is_installed)
    install(TARGETS mazemark_${name} EXPORT mazemark-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    if(library_SUPPORTED)
      install(DIRECTORY include/ TYPE INCLUDE)
    endif()
  endif()
endfunction()
