# What the libraries link to in the playground. Conda has no WebAssembly builds of them, so only
# their headers are used.
set(headers $ENV{CONDA_PREFIX}/include)
set(XXHASH_INCLUDE_DIR ${headers})
foreach(library fmt::fmt hwy::hwy Boost::headers nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${library} INTERFACE IMPORTED GLOBAL)
endforeach()
include_directories(SYSTEM ${headers})
add_compile_definitions(HWY_COMPILE_ONLY_STATIC)

# Its standard library has std::stop_token only as an experiment.
add_compile_options(-fwasm-exceptions -msimd128 -fexperimental-library -Wno-pass-failed)
add_link_options(-fwasm-exceptions)
