# For tools/check_hosts.sh. Packages of headers alone name /usr/include, which must not reach a
# compiler for another host. CMake leaves out the folders that it takes to be searched anyway.
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
list(APPEND CMAKE_RC_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
