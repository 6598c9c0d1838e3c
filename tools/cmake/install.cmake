# Installs the components `cpp`, `compiled`, `c` and `cli`. No installed file names the prefix, so it can move.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/histocl)
set(generated ${PROJECT_BINARY_DIR}/package)

# Installs `target` for find_package as `component`, and for pkg-config as `module`. A further
# argument is added to the latter's compiler flags.
function(histocl_install_library target component module description libraries)
  install(TARGETS ${target} EXPORT histocl-${component}-targets COMPONENT ${component}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT histocl-${component}-targets NAMESPACE histocl::
    DESTINATION ${package_folder} COMPONENT ${component})
  install(FILES ${generated}/histocl-config.cmake ${generated}/histocl-config-version.cmake
    DESTINATION ${package_folder} COMPONENT ${component})

  foreach(folder INCLUDEDIR LIBDIR)
    file(RELATIVE_PATH relative_${folder}
      ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${folder}})
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.pc.in ${generated}/${module}.pc @ONLY)
  install(FILES ${generated}/${module}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT ${component})
endfunction()

configure_file(${CMAKE_CURRENT_LIST_DIR}/histocl-config.cmake.in
  ${generated}/histocl-config.cmake @ONLY)
write_basic_package_version_file(${generated}/histocl-config-version.cmake
  COMPATIBILITY AnyNewerVersion)

histocl_install_library(histocl cpp histocl "${PROJECT_DESCRIPTION} (C++20)" "-lOpenCL -pthread")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT cpp
  FILES_MATCHING PATTERN *.hpp PATTERN *.ipp PATTERN c EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT cpp)

if(TARGET histocl_c OR TARGET histocl-cli)
  histocl_install_library(histocl_compiled compiled histocl-compiled "${PROJECT_DESCRIPTION} (C++20)"
    "-L\${libdir} -lhistocl_compiled -lOpenCL -pthread" " -DHISTOCL_COMPILED")
endif()
if(TARGET histocl_c)
  histocl_install_library(histocl_c c histocl-c "${PROJECT_DESCRIPTION} (C99)"
    "-L\${libdir} -lhistocl -lOpenCL")
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/histocl/c
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/histocl COMPONENT c)
  install(FILES ${PROJECT_SOURCE_DIR}/include/histocl/histocl.h
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/histocl COMPONENT c)
endif()
if(TARGET histocl-cli)
  install(TARGETS histocl-cli COMPONENT cli)
endif()
