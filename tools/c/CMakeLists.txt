add_library(histocl_c SHARED
  axis.cpp
  bin_lists.cpp
  columns.cpp
  container.cpp
  count_if.cpp
  dataset.cpp
  derived.cpp
  digitize.cpp
  expression.cpp
  grouping.cpp
  histogram.cpp
  libraries.cpp
  plan.cpp
  profile.cpp
  quantile.cpp
  range.cpp
  runtime.cpp
  scan.cpp
  sort.cpp
  sparse.cpp
  status.cpp)
add_library(histocl::c ALIAS histocl_c)
histocl_own_target(histocl_c 0)
set_target_properties(histocl_c PROPERTIES
  OUTPUT_NAME histocl EXPORT_NAME c SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(histocl_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(histocl_c PUBLIC OpenCL::OpenCL)
target_compile_definitions(histocl_c PRIVATE HISTOCL_VERSION="${PROJECT_VERSION}")
# The C API is the way out for a project that builds everything else with -ffast-math.
target_compile_options(histocl_c PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-fast-math>)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(histocl_c PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(histocl_c PROPERTIES LINK_DEPENDS ${exports})
elseif(APPLE)
  file(CONFIGURE OUTPUT exports.txt CONTENT "_histocl_*\n")
  target_link_options(histocl_c PRIVATE
    "LINKER:-exported_symbols_list,${CMAKE_CURRENT_BINARY_DIR}/exports.txt")
elseif(WIN32)
  # A DLL exports what this lists, so the headers need no dllexport.
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/histocl/c/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "EXPORTS\n")
  foreach(header IN LISTS headers)
    file(STRINGS ${header} declarations REGEX "^[a-z_* ]+ histocl_[a-z0-9_]+\\(")
    list(FILTER declarations EXCLUDE REGEX "^static ")
    string(REGEX MATCHALL "histocl_[a-z0-9_]+\\(" names "${declarations}")
    string(REPLACE "(" "\n" names "${names}")
    string(APPEND exports ${names})
  endforeach()
  file(CONFIGURE OUTPUT exports.def CONTENT ${exports})
  target_sources(histocl_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
endif()
