add_library(histocl_files STATIC
  image.cpp npy.cpp read.cpp repack.cpp storage.cpp text.cpp write.cpp)
histocl_own_target(histocl_files 0)

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(STB_INCLUDE_DIR)
  target_include_directories(histocl_files SYSTEM PRIVATE ${STB_INCLUDE_DIR})
  target_compile_definitions(histocl_files PRIVATE HISTOCL_HAS_STB)
else()
  message(WARNING "stb_image.h (libstb-dev) was not found, so the tools will not read images")
endif()
