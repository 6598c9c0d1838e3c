# Writes every .cl file under `folder` into the header `output`, so that nothing is read from disk
# at run time. Editing or adding a kernel runs this again.
function(histocl_embed_kernels folder output)
  file(GLOB_RECURSE names RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.cl)
  list(LENGTH names count)
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    string(APPEND entries "    {\"${name}\", R\"opencl(${text})opencl\"},\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_kernels.hpp.in ${output} @ONLY)
endfunction()
