# scripts/playground builds the page with these.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - python<3.14
  - cmake
  - ninja
  - fast_float
  - fmt=12
  - libboost-headers
  - libhwy
  - nlohmann_json
  - xxhash
