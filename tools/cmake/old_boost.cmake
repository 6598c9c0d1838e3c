# Before release 1.81, Boost's hash derives from a class that newer releases of libc++ have dropped.
function(histocl_check_old_boost)
  include(CheckIncludeFileCXX)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_REQUIRED_LIBRARIES Boost::headers)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_include_file_cxx(boost/container_hash/hash.hpp histocl_boost_compiles)
  if(NOT histocl_boost_compiles)
    unset(histocl_boost_compiles CACHE)
    message(FATAL_ERROR "Boost ${Boost_VERSION} needs std::unary_function, which this standard "
      "library lacks. Use Boost 1.81 or later, or add "
      "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION to CMAKE_CXX_FLAGS.")
  endif()
endfunction()
histocl_check_old_boost()
