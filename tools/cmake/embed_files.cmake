# Writes every file under `folder` that matches `pattern` into `output`, as the function
# embedded_<folder>(), so that nothing is read from disk at run time. Editing or adding a file runs
# this again.
function(histocl_embed_files folder pattern output)
  set(root ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE names RELATIVE ${root} CONFIGURE_DEPENDS ${root}/${pattern})
  list(LENGTH names count)
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${name})
    file(READ ${root}/${name} text)
    string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_files.ipp.in
    ${PROJECT_BINARY_DIR}/include/${output} @ONLY)
endfunction()
