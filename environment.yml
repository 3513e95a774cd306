# Everything that the build and the tests need, without root:
#   conda env create -f environment.yml && conda activate mazemark && scripts/test
name: mazemark
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - ccache
  - cmake
  - ninja
  - pkg-config
  - git
  - benchmark
  - fmt
  - font-ttf-dejavu
  - freetype
  - giflib
  - gtest
  - libboost-devel
  - libhwy
  - libjpeg-turbo
  - libpng
  - nlohmann_json
  - spdlog>=1.15
  - xxhash
  - yaml-cpp
  - zlib
  # scripts/bootstrap installs the Python libraries into .venv. Not all have wheels for the newest Python.
  - python>=3.10,<3.14
  - pip
