# Packs the starter songs, sounds, sprites and translations into the exe. File N of embedded_names.inc is RCDATA N.
enable_language(RC)
set(KOOLKEY_GENERATED ${PROJECT_BINARY_DIR}/generated)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    maps/* resources/sounds/* resources/sprites/* resources/clips/* resources/languages/*)
# English is compiled in.
list(FILTER embedded EXCLUDE REGEX "^resources/languages/en\\.txt")
set(id 0)
set(names "")
set(embedded_entries "")
foreach(name IN LISTS embedded)
    math(EXPR id "${id} + 1")
    string(APPEND names "\"${name}\",\n")
    string(APPEND embedded_entries "${id} RCDATA \"${PROJECT_SOURCE_DIR}/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${KOOLKEY_GENERATED}/embedded_names.inc CONTENT "${names}")
configure_file(resources/koolkey.rc.in ${KOOLKEY_GENERATED}/koolkey.rc @ONLY)

# Each exe that links this compiles the script itself, which every generator supports.
add_library(resources INTERFACE)
target_sources(resources INTERFACE ${KOOLKEY_GENERATED}/koolkey.rc)

list(APPEND embedded resources/koolkey.ico resources/koolkey.manifest)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
# Source properties belong to one directory, so each directory with such an exe calls this.
function(koolkey_watch_resources)
    set_source_files_properties(${KOOLKEY_GENERATED}/koolkey.rc PROPERTIES OBJECT_DEPENDS "${embedded}")
endfunction()
koolkey_watch_resources()
